#include "harness/expect_reading.h"

void expect_reading(struct span bytes, struct reading reading, const char *expected,
                    const char *file, int line) {
    static const size_t steps[] = {1, 2, 3, 41, WHOLE};
    bool holds = true;
    for (size_t i = 0; holds && i < COUNT_OF(steps); i++) {
        reading.step = steps[i];
        struct buffer found = transcript_of(bytes, reading);
        holds = test_expect_text(buffer_text(&found), expected, false, file, line);
        buffer_free(&found);
    }
}

/* The default comparison. The first byte chooses its flags, and a NUL parts answer from output. */
#include "contest/jury/checking.h"
#include "fuzz/compare.h"

static struct buffer compared(struct comparison comparison, struct span answer, struct span output,
                              size_t step) {
    struct buffer message = {0};
    struct reader texts[2];
    struct error error;
    reader_open(&texts[0], trickle_open(answer, step), false);
    reader_open(&texts[1], trickle_open(output, step), false);
    require(compare_tokens(&comparison, &texts[0], &texts[1], &message, &error));
    reader_close(&texts[0]);
    reader_close(&texts[1]);
    return message;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size == 0)
        return 0;
    struct comparison comparison = {.is_case_sensitive = data[0] & 1,
                                    .is_space_sensitive = data[0] & 2,
                                    .absolute_tolerance = data[0] & 4 ? 0.5 : -1,
                                    .relative_tolerance = data[0] & 8 ? 0.25 : -1};
    struct comparison loosest = {.absolute_tolerance = 0.5, .relative_tolerance = 0.25};
    struct span output = {(const char *)data + 1, size - 1};
    struct span answer = span_cut(&output, '\0');
    struct buffer messages[] = {
        compared(comparison, answer, output, 1), compared(comparison, answer, output, WHOLE),
        compared(loosest, answer, output, WHOLE), compared(comparison, output, output, WHOLE)};
    require(span_equals(buffer_span(&messages[0]), buffer_span(&messages[1])));
    require(messages[1].size > 0 || messages[2].size == 0);
    require(messages[3].size == 0);
    for (size_t i = 0; i < COUNT_OF(messages); i++)
        buffer_free(&messages[i]);
    return 0;
}

/* The oracle of the fuzzers: reads of one byte, which take the scalar paths, against the fast ones.
 */
#ifndef FUZZ_COMPARE_H
#define FUZZ_COMPARE_H

#include <stdlib.h>

#include "harness/reading.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static inline void require(bool holds) {
    if (!holds)
        abort();
}

static inline void require_same_reading(struct span bytes, struct reading reading) {
    reading.step = 1;
    struct buffer scalar = transcript_of(bytes, reading);
    reading.step = WHOLE;
    struct buffer fast = transcript_of(bytes, reading);
    require(span_equals(buffer_span(&scalar), buffer_span(&fast)));
    buffer_free(&scalar);
    buffer_free(&fast);
}

#endif

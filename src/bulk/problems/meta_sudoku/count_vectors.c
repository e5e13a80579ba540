/* The portable kernel, in the compiler's vector extensions: SSE2 on x86-64, NEON on AArch64. */
#include "bulk/problems/meta_sudoku/count.h"

typedef int8_t bytes __attribute__((vector_size(16), may_alias));
typedef uint32_t words __attribute__((vector_size(16)));
typedef uint64_t halves __attribute__((vector_size(16)));

/* Word i of the result is word i^flip of `lanes`. */
static inline bytes flip_words(bytes lanes, int flip) {
    words in = (words)lanes;
    return (bytes)(words){in[flip], in[1 ^ flip], in[2 ^ flip], in[3 ^ flip]};
}

static inline unsigned sum_bytes(bytes lanes) {
    const uint64_t low_bytes = UINT64_C(0x00FF00FF00FF00FF);
    uint64_t eight = ((halves)lanes)[0] + ((halves)lanes)[1];
    uint64_t four = (eight & low_bytes) + (eight >> 8 & low_bytes);
    return (unsigned)(four * UINT64_C(0x0001000100010001) >> 48);
}

void count_with_vectors(struct sudoku_case *cases, size_t count) {
    const struct band_table *table = band_table();
    for (struct sudoku_case *one = cases; one < cases + count; one++) {
        const bytes *misses[PAIRS];
#pragma GCC unroll 8
        for (unsigned pair = 0; pair < PAIRS; pair++)
            misses[pair] = (const bytes *)band_misses(table, &one->puzzle, pair);

        bytes budget = (bytes){0} + (int8_t)budget_of(one);
        bytes too_far = {0}; /* a true comparison is -1 */
#pragma GCC unroll 6
        for (size_t v = 0; v < BANDS / sizeof(bytes); v++) {
            bytes left = budget - (misses[0][v] + misses[1][v] + misses[2][v] + misses[3][v]);
            bytes bottom = misses[4][v] + misses[5][v] + misses[6][v] + misses[7][v];
            too_far -= (bytes)(bottom > left) + (bytes)(flip_words(bottom, 1) > left);
            if (v < WIDE_BANDS / sizeof(bytes))
                too_far -=
                    (bytes)(flip_words(bottom, 2) > left) + (bytes)(flip_words(bottom, 3) > left);
        }
        one->answer = (uint16_t)(GRID_COUNT - sum_bytes(too_far));
    }
}

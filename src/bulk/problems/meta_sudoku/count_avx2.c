/* The method of count_vectors.c, 32 lanes at a time: nine comparisons cover the 288 grids. */
#include "bulk/problems/meta_sudoku/count.h"

#ifdef HAVE_AVX2_KERNEL
#include <immintrin.h>

enum {
    VECTORS = BANDS / sizeof(__m256i),
    FLIP_1 = _MM_SHUFFLE(2, 3, 0, 1),
    FLIP_2 = _MM_SHUFFLE(1, 0, 3, 2),
    FLIP_3 = _MM_SHUFFLE(0, 1, 2, 3),
};

static inline void look_up(const struct band_table *table, const struct board *puzzle,
                           const __m256i **misses) {
#pragma GCC unroll 8
    for (unsigned pair = 0; pair < PAIRS; pair++)
        misses[pair] = (const __m256i *)band_misses(table, puzzle, pair);
}

AVX2 static inline __m256i sum_pairs(const __m256i *const *pairs, size_t v) {
    return _mm256_add_epi8(_mm256_add_epi8(pairs[0][v], pairs[1][v]),
                           _mm256_add_epi8(pairs[2][v], pairs[3][v]));
}

AVX2 static inline __m256i tally(__m256i too_far, __m256i bottom, __m256i left) {
    return _mm256_sub_epi8(too_far, _mm256_cmpgt_epi8(bottom, left));
}

AVX2 static inline unsigned sum_bytes(__m256i lanes) {
    __m128i half = _mm_add_epi8(_mm256_castsi256_si128(lanes), _mm256_extracti128_si256(lanes, 1));
    __m128i eight = _mm_add_epi8(half, _mm_unpackhi_epi64(half, half));
    return (unsigned)_mm_cvtsi128_si32(_mm_sad_epu8(eight, _mm_setzero_si128()));
}

AVX2 void count_with_avx2(struct sudoku_case *cases, size_t count) {
    const struct band_table *table = band_table();
    const __m256i low_twice = _mm256_setr_epi32(0, 1, 2, 3, 0, 1, 2, 3);
    const __m256i low_flipped = _mm256_setr_epi32(2, 3, 0, 1, 3, 2, 1, 0);
    for (struct sudoku_case *one = cases; one < cases + count; one++) {
        const __m256i *misses[PAIRS];
        look_up(table, &one->puzzle, misses);

        __m256i budget = _mm256_set1_epi8((char)budget_of(one));
        __m256i too_far = _mm256_setzero_si256();
        __m256i left[VECTORS];
        __m256i bottom[VECTORS];
#pragma GCC unroll 3
        for (size_t v = 0; v < VECTORS; v++) {
            left[v] = _mm256_sub_epi8(budget, sum_pairs(misses, v));
            bottom[v] = sum_pairs(misses + PAIRS_IN_BAND, v);
            too_far = tally(too_far, bottom[v], left[v]);
            too_far = tally(too_far, _mm256_shuffle_epi32(bottom[v], FLIP_1), left[v]);
        }
        too_far = tally(too_far, _mm256_shuffle_epi32(bottom[0], FLIP_2), left[0]);
        too_far = tally(too_far, _mm256_shuffle_epi32(bottom[0], FLIP_3), left[0]);
        /* Only the low half of the second vector is wide, so both its flips fit in one. */
        too_far = tally(too_far, _mm256_permutevar8x32_epi32(bottom[1], low_flipped),
                        _mm256_permutevar8x32_epi32(left[1], low_twice));
        one->answer = (uint16_t)(GRID_COUNT - sum_bytes(too_far));
    }
}

/* A lane's score is four times a distance, plus the rank of a bottom: the least is the nearest, and
 * of those the first. This widens the scores to keys that have a grid's index in place of
 * the rank. */
enum { RANK_BITS = 2, INDEX_BITS = 9 };

AVX2 static inline __m256i least_keys(__m256i scores, const uint16_t *first_grids) {
    __m256i ranks = _mm256_and_si256(scores, _mm256_set1_epi8((1 << RANK_BITS) - 1));
    __m256i distances =
        _mm256_srli_epi16(_mm256_xor_si256(scores, ranks), RANK_BITS + 8 - INDEX_BITS);
    const __m128i *first = (const __m128i *)first_grids;
    return _mm256_min_epu16(_mm256_add_epi16(_mm256_unpacklo_epi8(ranks, distances),
                                             _mm256_loadu2_m128i(first + 2, first)),
                            _mm256_add_epi16(_mm256_unpackhi_epi8(ranks, distances),
                                             _mm256_loadu2_m128i(first + 3, first + 1)));
}

AVX2 void find_nearest_with_avx2(const struct sudoku_case *cases, size_t count,
                                 struct board *nearest) {
    const struct band_table *table = band_table();
    const struct board *grids = all_grids();
    const __m256i wide_flips[] = {_mm256_setr_epi32(2, 3, 0, 1, 6, 7, 4, 5),
                                  _mm256_setr_epi32(2, 3, 0, 1, 4, 5, 6, 7)};
    for (size_t i = 0; i < count; i++) {
        const __m256i *misses[PAIRS];
        look_up(table, &cases[i].puzzle, misses);
        __m256i keys = _mm256_set1_epi8(-1);
#pragma GCC unroll 3
        for (size_t v = 0; v < VECTORS; v++) {
            __m256i bottom =
                _mm256_add_epi8(_mm256_slli_epi16(sum_pairs(misses + PAIRS_IN_BAND, v), RANK_BITS),
                                _mm256_loadu_si256((const __m256i *)table->rank + v));
            bottom = _mm256_min_epu8(bottom, _mm256_shuffle_epi32(bottom, FLIP_1));
            if (v < sizeof wide_flips / sizeof *wide_flips)
                bottom =
                    _mm256_min_epu8(bottom, _mm256_permutevar8x32_epi32(bottom, wide_flips[v]));
            __m256i scores =
                _mm256_add_epi8(_mm256_slli_epi16(sum_pairs(misses, v), RANK_BITS), bottom);
            keys =
                _mm256_min_epu16(keys, least_keys(scores, table->first_grid + v * sizeof scores));
        }
        __m128i half =
            _mm_min_epu16(_mm256_castsi256_si128(keys), _mm256_extracti128_si256(keys, 1));
        nearest[i] = grids[_mm_cvtsi128_si32(_mm_minpos_epu16(half)) & ((1 << INDEX_BITS) - 1)];
    }
}
#endif

#include "bulk/problems/meta_sudoku/count.h"

#include <pthread.h>

#ifdef HAVE_AVX2_KERNEL
#include <immintrin.h>
#endif

void pack_grids(const struct board boards[GRID_COUNT], struct packed_grids *packed) {
    for (size_t i = 0; i < GRID_COUNT; i++) {
        struct planes planes = planes_of(boards[i]);
        packed->low[i] = planes.low;
        packed->high[i] = planes.high;
        packed->boards[i] = boards[i];
    }
}

static struct packed_grids packed_grids;

static void pack_all_grids(void) {
    pack_grids(all_grids(), &packed_grids);
}

const struct packed_grids *all_packed_grids(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, pack_all_grids);
    return &packed_grids;
}

/* The scalar loop, which is the reference. */

static inline void count_scalar(const struct packed_grids *grids, struct sudoku_case *cases,
                                size_t count) {
    for (struct sudoku_case *one = cases; one < cases + count; one++) {
        unsigned within = 0;
        for (size_t i = 0; i < GRID_COUNT; i++)
            within += distance(grids->boards[i], one->puzzle) <= one->k;
        one->answer = (uint16_t)within;
    }
}

static inline void measure_scalar(const struct packed_grids *grids, struct board puzzle,
                                  uint8_t *distances) {
    for (size_t i = 0; i < GRID_COUNT; i++)
        distances[i] = (uint8_t)distance(grids->boards[i], puzzle);
}

#ifdef __x86_64__
/* The first x86-64 processors lack the instruction, so the compiler may not assume it. */
#define POPCNT __attribute__((target("popcnt"), flatten))

POPCNT static void count_popcnt(const struct packed_grids *grids, struct sudoku_case *cases,
                                size_t count) {
    count_scalar(grids, cases, count);
}

POPCNT static void measure_popcnt(const struct packed_grids *grids, struct board puzzle,
                                  uint8_t *distances) {
    measure_scalar(grids, puzzle, distances);
}
#endif

#ifdef HAVE_AVX2_KERNEL
enum { STEP = 32 }; /* grids at a time, in both vector loops */

/* AVX2 has no popcount, so a shuffle looks up that of each nibble. */

/* The distances of the 16 grids from `first` on, in 16 bits each. */
AVX2 ALWAYS_INLINE __m256i half_step_avx2(const struct packed_grids *grids, size_t first,
                                          struct planes puzzle) {
    const __m256i bits_in_nibble =
        _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
    __m256i low = _mm256_load_si256((const __m256i *)&grids->low[first]);
    __m256i high = _mm256_load_si256((const __m256i *)&grids->high[first]);
    __m256i differ = (low ^ _mm256_set1_epi16((short)puzzle.low)) |
                     (high ^ _mm256_set1_epi16((short)puzzle.high));
    __m256i even = differ & _mm256_set1_epi16((short)(puzzle.clues & 0x0F0F));
    __m256i odd =
        _mm256_srli_epi16(differ, 4) & _mm256_set1_epi16((short)(puzzle.clues >> 4 & 0x0F0F));
    __m256i of_bytes = _mm256_add_epi8(_mm256_shuffle_epi8(bits_in_nibble, even),
                                       _mm256_shuffle_epi8(bits_in_nibble, odd));
    return _mm256_maddubs_epi16(of_bytes, _mm256_set1_epi8(1));
}

/* The distances of 32 grids as bytes, with the two middle quarters swapped. */
AVX2 ALWAYS_INLINE __m256i step_avx2(const struct packed_grids *grids, size_t first,
                                     struct planes puzzle) {
    return _mm256_packus_epi16(half_step_avx2(grids, first, puzzle),
                               half_step_avx2(grids, first + STEP / 2, puzzle));
}

AVX2 static void count_avx2(const struct packed_grids *grids, struct sudoku_case *cases,
                            size_t count) {
    for (struct sudoku_case *one = cases; one < cases + count; one++) {
        struct planes puzzle = planes_of(one->puzzle);
        __m256i budget = _mm256_set1_epi8((char)budget_of(one));
        __m256i too_far = _mm256_setzero_si256(); /* a true comparison is -1 */
        for (size_t i = 0; i < GRID_COUNT; i += STEP)
            too_far =
                _mm256_sub_epi8(too_far, _mm256_cmpgt_epi8(step_avx2(grids, i, puzzle), budget));
        __m256i sums = _mm256_sad_epu8(too_far, _mm256_setzero_si256());
        one->answer = (uint16_t)(GRID_COUNT - (sums[0] + sums[1] + sums[2] + sums[3]));
    }
}

AVX2 static void measure_avx2(const struct packed_grids *grids, struct board puzzle,
                              uint8_t *distances) {
    struct planes planes = planes_of(puzzle);
    for (size_t i = 0; i < GRID_COUNT; i += STEP)
        _mm256_storeu_si256(
            (__m256i *)&distances[i],
            _mm256_permute4x64_epi64(step_avx2(grids, i, planes), _MM_SHUFFLE(3, 1, 2, 0)));
}

/* The distances of 32 grids, in 16 bits each. */
AVX512 ALWAYS_INLINE __m512i step_avx512(const struct packed_grids *grids, size_t first,
                                         struct planes puzzle) {
    __m512i differ =
        (_mm512_load_si512(&grids->low[first]) ^ _mm512_set1_epi16((short)puzzle.low)) |
        (_mm512_load_si512(&grids->high[first]) ^ _mm512_set1_epi16((short)puzzle.high));
    return _mm512_popcnt_epi16(differ & _mm512_set1_epi16((short)puzzle.clues));
}

AVX512 static void count_avx512(const struct packed_grids *grids, struct sudoku_case *cases,
                                size_t count) {
    for (struct sudoku_case *one = cases; one < cases + count; one++) {
        struct planes puzzle = planes_of(one->puzzle);
        __m512i budget = _mm512_set1_epi16((short)one->k);
        int within = 0;
#pragma GCC unroll 9
        for (size_t i = 0; i < GRID_COUNT; i += STEP)
            within +=
                __builtin_popcount(_mm512_cmple_epu16_mask(step_avx512(grids, i, puzzle), budget));
        one->answer = (uint16_t)within;
    }
}

AVX512 static void measure_avx512(const struct packed_grids *grids, struct board puzzle,
                                  uint8_t *distances) {
    struct planes planes = planes_of(puzzle);
#pragma GCC unroll 9
    for (size_t i = 0; i < GRID_COUNT; i += STEP)
        _mm256_storeu_si256((__m256i *)&distances[i],
                            _mm512_cvtepi16_epi8(step_avx512(grids, i, planes)));
}
#endif

struct loops {
    void (*count)(const struct packed_grids *grids, struct sudoku_case *cases, size_t count);
    void (*measure)(const struct packed_grids *grids, struct board puzzle, uint8_t *distances);
};

static struct loops loops_of(__attribute__((unused)) enum kernel kernel) {
#ifdef HAVE_AVX2_KERNEL
    if (kernel == KERNEL_POPCOUNT_AVX512)
        return (struct loops){count_avx512, measure_avx512};
    if (kernel == KERNEL_POPCOUNT_AVX2)
        return (struct loops){count_avx2, measure_avx2};
#endif
#ifdef __x86_64__
    if (__builtin_cpu_supports("popcnt"))
        return (struct loops){count_popcnt, measure_popcnt};
#endif
    return (struct loops){count_scalar, measure_scalar};
}

void count_with_popcount(struct sudoku_case *cases, size_t count, enum kernel kernel) {
    loops_of(kernel).count(all_packed_grids(), cases, count);
}

void measure_distances(const struct packed_grids *grids, struct board puzzle, enum kernel kernel,
                       uint8_t distances[GRID_COUNT]) {
    loops_of(kernel).measure(grids, puzzle, distances);
}

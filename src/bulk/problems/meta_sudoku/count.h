/* Counting the grids within k clues of a puzzle. */
#ifndef BULK_PROBLEMS_META_SUDOKU_COUNT_H
#define BULK_PROBLEMS_META_SUDOKU_COUNT_H

#include <stddef.h>

#include "bulk/problems/kernel.h"
#include "bulk/problems/meta_sudoku/board.h"

enum { MOST_CASES = 5000, LEGAL_K = 16, LARGEST_K = 999 };

struct sudoku_case {
    struct board puzzle;
    uint16_t k;
    uint16_t answer;
};

/* No distance is above 16, so every larger k acts like that one. */
static inline unsigned budget_of(const struct sudoku_case *one) {
    return one->k < CELLS ? one->k : CELLS;
}

/* Sets the answer of each struct sudoku_case. */
void count_grids(void *cases, size_t count, enum kernel kernel);

/* The answer to one case, on the fastest kernel. */
unsigned count_within(struct board puzzle, unsigned k);

void count_with_vectors(struct sudoku_case *cases, size_t count);
void count_with_avx2(struct sudoku_case *cases, size_t count);

/* The first grid, in lexicographic order, of those that contradict the fewest clues. */
struct board nearest_grid(struct board puzzle);

/* The same for each case, on the fastest kernel. */
void find_nearest_grids(const struct sudoku_case *cases, size_t count, struct board *nearest);
void find_nearest_with_avx2(const struct sudoku_case *cases, size_t count, struct board *nearest);

/* --- count_popcount.c --- */

/*
 * The popcount kernel: XOR a puzzle with each of 288 grids, and count the clues that differ.
 *
 * The scalar loop works on boards. For the vector loops a digit is two bits, and a grid is two
 * 16-bit planes: the low bit of each cell, and the high bit. A 512-bit XOR then covers 32 grids.
 */

struct planes {
    uint16_t low;
    uint16_t high;
    uint16_t clues; /* the cells that are not blank */
};

/* One bit from each nibble. The cells change their order, in the same way for every board. */
static inline uint16_t plane_of(uint64_t nibbles) {
    nibbles &= UINT64_MAX / 0xF;
    nibbles |= nibbles >> 31;
    return (uint16_t)(nibbles | nibbles >> 14);
}

static inline struct planes planes_of(struct board board) {
    uint64_t bits = board_bits(board);
    uint64_t alternate = bits | bits >> 2; /* in each nibble: the digit 1 or 3, then 2 or 4 */
    uint64_t adjacent = bits | bits >> 1;  /* bit 2 of each nibble: the digit 3 or 4 */
    return (struct planes){plane_of(alternate >> 1), plane_of(adjacent >> 2),
                           plane_of(alternate | alternate >> 1)};
}

/* Any 288 full boards, in both forms. */
struct packed_grids {
    _Alignas(64) uint16_t low[GRID_COUNT];
    uint16_t high[GRID_COUNT];
    struct board boards[GRID_COUNT];
};

void pack_grids(const struct board boards[GRID_COUNT], struct packed_grids *packed);

/* Those of all_grids(). Built once, shared by all threads. */
const struct packed_grids *all_packed_grids(void);

/* In both functions, `kernel` is a usable one of the three that widest_popcount() chooses from. */
void count_with_popcount(struct sudoku_case *cases, size_t count, enum kernel kernel);
void measure_distances(const struct packed_grids *grids, struct board puzzle, enum kernel kernel,
                       uint8_t distances[GRID_COUNT]);

/* --- band_table.c --- */

/*
 * What the vector kernels look up, derived from the 288 grids.
 *
 * A grid's distance is that of its top band plus that of its bottom band, and there are only 96
 * bands. Tops that put the same digits in each column form a family, and fit exactly the same
 * bottoms: 12 wide families of 4 tops and 4 bottoms, and 24 narrow ones of 2 and 2, for 12*16 +
 * 24*4 = 288.
 *
 * Each band has one byte lane. Four families lie side by side in a 32-bit word, and their members
 * in 4 or 2 consecutive words; the wide families come first. Word i of the tops thus meets every
 * one of its bottoms in words i^0 to i^3, or i^0 and i^1: shuffles that every vector unit has.
 *
 * For each pair of cells and each of its 25 values, the table holds the clues that each band
 * contradicts there. That is 19 KiB in use, which stays in the first-level cache.
 */

/* The padding makes finding an entry a shift. */
enum { BANDS = 96, BANDS_PADDED = 128, WIDE_BANDS = 48, PAIRS_IN_BAND = PAIRS / 2 };

struct band_table {
    _Alignas(64) int8_t misses[PAIRS][PAIR_VALUES][BANDS_PADDED];
    /* The grids with one top are consecutive in all_grids(), in the order of their bottoms. */
    uint16_t first_grid[BANDS]; /* with the top of this lane */
    int8_t rank[BANDS];         /* of the bottom of this lane in its family */
};

/* Built once, shared by all threads, never written. */
const struct band_table *band_table(void);

/* The entry for one pair of cells. The pair's own offset is added last, as part of each load. */
static inline const int8_t *band_misses(const struct band_table *table, const struct board *puzzle,
                                        unsigned pair) {
    const int8_t *entry = (const int8_t *)table + board_pair(puzzle, pair) * BANDS_PADDED;
    __asm__("" : "+r"(entry)); /* or the compiler adds it first, in one more instruction */
    return entry + pair * sizeof table->misses[0];
}

#endif

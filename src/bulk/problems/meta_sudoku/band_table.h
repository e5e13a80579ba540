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
#ifndef BULK_PROBLEMS_META_SUDOKU_BAND_TABLE_H
#define BULK_PROBLEMS_META_SUDOKU_BAND_TABLE_H

#include "bulk/problems/meta_sudoku/board.h"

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

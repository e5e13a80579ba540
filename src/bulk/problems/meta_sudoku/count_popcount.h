/*
 * The popcount kernel: XOR a puzzle with each of 288 grids, and count the clues that differ.
 *
 * The scalar loop works on boards. For the vector loops a digit is two bits, and a grid is two
 * 16-bit planes: the low bit of each cell, and the high bit. A 512-bit XOR then covers 32 grids.
 */
#ifndef BULK_PROBLEMS_META_SUDOKU_COUNT_POPCOUNT_H
#define BULK_PROBLEMS_META_SUDOKU_COUNT_POPCOUNT_H

#include "bulk/problems/meta_sudoku/count.h"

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

#endif

/*
 * A 4x4 board is two 32-bit words, one for each band of two rows. A cell is a nibble, the first
 * cell the lowest: bit d-1 is set for the digit d, and none for a blank.
 */
#ifndef BULK_PROBLEMS_META_SUDOKU_BOARD_H
#define BULK_PROBLEMS_META_SUDOKU_BOARD_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { SIDE = 4, CELLS = 16, GRID_COUNT = 288 };

struct board {
    uint32_t bands[2];
};

/* The digit 1 in every cell. */
#define ALL_ONES UINT64_C(0x1111111111111111)

/* Both bands in one register. */
static inline uint64_t board_bits(struct board board) {
    return (uint64_t)board.bands[1] << 32 | board.bands[0];
}

static inline struct board board_of(uint64_t bits) {
    return (struct board){{(uint32_t)bits, (uint32_t)(bits >> 32)}};
}

/* From 1 to 4, or 0 for a blank. */
static inline unsigned board_digit(struct board board, unsigned cell) {
    return (unsigned)__builtin_ffs((int)(board_bits(board) >> 4 * cell & 0xF));
}

static inline struct board board_with(struct board board, unsigned cell, unsigned digit) {
    uint64_t nibble = 1U << digit >> 1;
    return board_of((board_bits(board) & ~(UINT64_C(0xF) << 4 * cell)) | nibble << 4 * cell);
}

/* Cells 2*pair and 2*pair+1, which the lookup tables take as one index. */
enum { PAIRS = CELLS / 2, PAIR_VALUES = 0x88 + 1 };
static inline size_t board_pair(const struct board *board, unsigned pair) {
    /* One load, where shifting would take three instructions. */
    return (
        (const uint8_t *)board->bands)[__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? pair ^ 3 : pair];
}

static inline unsigned clue_count(struct board board) {
    return (unsigned)__builtin_popcountll(board_bits(board));
}

/* The clues of `puzzle` that `grid` contradicts. */
static inline unsigned distance(struct board grid, struct board puzzle) {
    uint64_t clues = board_bits(puzzle);
    return (unsigned)__builtin_popcountll((board_bits(grid) ^ clues) & clues);
}

/* The nibbles of each row, then each column, then each box. */
enum unit_kind { UNIT_ROW, UNIT_COLUMN, UNIT_BOX, UNIT_KINDS };
extern const uint64_t unit_masks[UNIT_KINDS][SIDE];

/* The nibbles of the cells that share a row, a column or a box with `cell`. */
static inline uint64_t peers_of(unsigned cell) {
    unsigned row = cell / SIDE;
    unsigned column = cell % SIDE;
    return (unit_masks[UNIT_ROW][row] | unit_masks[UNIT_COLUMN][column] |
            unit_masks[UNIT_BOX][row / 2 * 2 + column / 2]) &
           ~(UINT64_C(0xF) << 4 * cell);
}

/* The first unit of this kind that holds a digit twice, or SIDE. */
unsigned board_clash(struct board board, enum unit_kind kind);
bool board_has_clash(struct board board);

/* The 288 complete grids in lexicographic order. All threads share them. */
const struct board *all_grids(void);

#endif

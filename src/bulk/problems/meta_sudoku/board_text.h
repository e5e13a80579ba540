/* Boards as text, two cells at a lookup. */
#ifndef BULK_PROBLEMS_META_SUDOKU_BOARD_TEXT_H
#define BULK_PROBLEMS_META_SUDOKU_BOARD_TEXT_H

#include "bulk/problems/meta_sudoku/board.h"
#include "support/base/error.h"
#include "support/base/span.h"

#define CELL_ALPHABET "1234."
enum { NOT_A_CELL = -1, BOARD_TEXT_SIZE = CELLS + SIDE - 1 };

/* Both characters are cells; both are also in CELL_ALPHABET. */
enum pair_mark { PAIR_IS_VALID = 0x100, PAIR_IS_EXACT = 0x200 };

struct pair_tables {
    /* By two characters: their board_pair() plus their marks. Few pages are ever touched. */
    uint16_t values[1 << 16];
    char texts[PAIR_VALUES][2];
};

const struct pair_tables *pair_tables(void);

/* From 1 to 4, 0 for any of the ways to write a blank, or NOT_A_CELL. */
int digit_of_character(char c);

/* Reads four rows that start `stride` bytes apart. False if any pair lacks the mark. */
static inline bool board_scan_as(const struct pair_tables *tables, const char *text, size_t stride,
                                 enum pair_mark mark, struct board *board) {
    uint64_t bits = 0;
    unsigned valid = mark;
#pragma GCC unroll 8
    for (size_t pair = 0; pair < PAIRS; pair++) {
        uint16_t characters;
        memcpy(&characters, text + pair / 2 * stride + pair % 2 * 2, sizeof characters);
        unsigned value = tables->values[characters];
        valid &= value;
        bits |= (uint64_t)(uint8_t)value << 8 * pair;
    }
    *board = board_of(bits);
    return valid != 0;
}

static inline bool board_scan(const struct pair_tables *tables, const char *text, size_t stride,
                              struct board *board) {
    return board_scan_as(tables, text, stride, PAIR_IS_VALID, board);
}

/* The same for cells at any offsets. */
static inline bool board_gather(const struct pair_tables *tables, const char *text,
                                const uint8_t offsets[CELLS], struct board *board) {
    enum { FIRST_SHIFT = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? 8 : 0 };
    uint64_t bits = 0;
    unsigned valid = PAIR_IS_VALID;
#pragma GCC unroll 8
    for (size_t pair = 0; pair < PAIRS; pair++) {
        unsigned value = tables->values[(uint8_t)text[offsets[2 * pair]] << FIRST_SHIFT |
                                        (uint8_t)text[offsets[2 * pair + 1]] << (8 - FIRST_SHIFT)];
        valid &= value;
        bits |= (uint64_t)(uint8_t)value << 8 * pair;
    }
    *board = board_of(bits);
    return valid != 0;
}

/* Writes BOARD_TEXT_SIZE bytes, with `mark` between the rows, and returns their end. */
static inline char *board_write(const struct pair_tables *tables, const struct board *board,
                                char mark, char *out) {
#pragma GCC unroll 4
    for (unsigned row = 0; row < SIDE; row++, out += SIDE) {
        if (row > 0)
            *out++ = mark;
        memcpy(out, tables->texts[board_pair(board, 2 * row)], 2);
        memcpy(out + 2, tables->texts[board_pair(board, 2 * row + 1)], 2);
    }
    return out;
}

/* Reads a board from a table cell. A fault names its cause, but no place. */
bool board_read(struct span cell, struct board *board, struct error *error);

/* Whether a spreadsheet seems to have taken a board for a number. */
bool is_mangled_number(struct span cell);

#endif

/* The 3,072 symmetries: 128 ways to move the cells, times 24 to relabel the digits. */
#ifndef BULK_PROBLEMS_META_SUDOKU_SYMMETRY_H
#define BULK_PROBLEMS_META_SUDOKU_SYMMETRY_H

#include "bulk/problems/meta_sudoku/board.h"
#include "support/base/random.h"

static inline uint64_t in_every_cell(uint64_t nibble) {
    return (nibble & 0xF) * ALL_ONES;
}

/* The lowest bit of each nibble that holds a clue. */
static inline uint64_t clue_places(struct board board) {
    uint64_t bits = board_bits(board);
    return (bits | bits >> 1 | bits >> 2 | bits >> 3) & ALL_ONES;
}

struct board transposed(struct board board);
struct board random_image(struct board board, struct random *random);

/* 48 bits that are equal exactly for equal boards, or for boards that are images of each other. */
enum { BOARD_KEY_BITS = 48 };
uint64_t board_key(struct board board);
uint64_t class_key(struct board board);

static inline uint64_t key_with_k(uint64_t key, unsigned k) {
    return key | (uint64_t)k << BOARD_KEY_BITS;
}

#endif

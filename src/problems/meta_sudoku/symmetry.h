/* The 3,072 symmetries: 128 ways to move the cells, times 24 to relabel the digits. */
#ifndef PROBLEMS_META_SUDOKU_SYMMETRY_H
#define PROBLEMS_META_SUDOKU_SYMMETRY_H

#include "base/random.h"
#include "problems/meta_sudoku/board.h"

struct board transposed(struct board board);
struct board random_image(struct board board, struct random *random);

/* 48 bits that are equal exactly for equal boards, or for boards that are images of each other. */
enum { BOARD_KEY_BITS = 48 };
uint64_t board_key(struct board board);
uint64_t class_key(struct board board);

#endif

/* Random puzzles and cases of many kinds, which the profiles are built from. */
#ifndef BULK_PROBLEMS_META_SUDOKU_DRAW_H
#define BULK_PROBLEMS_META_SUDOKU_DRAW_H

#include "bulk/problems/meta_sudoku/count.h"
#include "support/base/random.h"

#define CELLS_IN_ORDER                                                                             \
    { 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15 }

static inline struct sudoku_case case_of(struct board puzzle, unsigned k) {
    return (struct sudoku_case){puzzle, (uint16_t)k, 0};
}

/* The cells whose bits are set in `cells` stay, and the others become blank. */
struct board board_keeping(struct board board, unsigned cells);

/* From 16 characters over "1234.". */
struct board board_spelled(const char *cells);

struct board any_grid(struct random *random);

/* Each cell, or one cell, gets a digit from `least` to 4, where 0 is a blank. */
struct board any_board(struct random *random, unsigned least);
struct board with_any_cell(struct board board, unsigned least, struct random *random);

/* Keeps `clues` of the cells, each set of them as likely as any other. */
struct board thinned(struct board board, unsigned clues, struct random *random);

/* No two clues clash, and yet there is no completion. */
struct board hidden_conflict(struct random *random);

/* A full board that is as near to one grid as to another. */
struct board between_two_grids(struct random *random);

/* One completion, and no clue to spare. It shuffles `order`, and tries to erase the cells in it. */
struct board minimal_puzzle(struct random *random, uint8_t order[CELLS]);

/* The least k with an answer above 0. */
unsigned least_erasures(struct board puzzle);

/* From a valid grid to a board that is as far from one as can be, with no blank or with any. */
struct board draw_full_board(struct random *random);
struct board draw_puzzle(struct random *random);

/* Most often a k at which the answer changes, or at which a shortcut would start. */
struct sudoku_case with_telling_k(struct board puzzle, struct random *random);

/* Two cases that a cache with a poor key takes for one. Most often their answers differ. */
void draw_lookalikes(struct random *random, struct sudoku_case pair[2]);

/* The same for every two values of k, every two values of each cell, every collision and every way
 * to join k to the puzzle. Here the answers always differ. False if there is no such pair. */
bool listed_lookalikes(unsigned index, struct random *random, struct sudoku_case pair[2]);

/* Two puzzles that are equal, modulo `modulus`, as numbers in `base`. That holds whatever values
 * stand for a blank and for the digit 1, and with any cell in place of a "." in both. */
struct collision {
    unsigned base;
    uint64_t modulus;
    char puzzles[2][CELLS + 1];
};

extern const struct collision collisions[];
extern const size_t collision_count;

/* The generator's make_hard_input(): unsolvable puzzles that fool a simple deduction. */
size_t make_near_misses(struct random *random, void *cases);

/* The contest profile's make_test(). */
size_t make_contest_test(uint64_t seed, uint64_t number, void *cases);

/* --- corners.c --- */

/* The cases that break wrong solutions, which the default profile starts with. */

enum { CORNER_COUNT = 93 };

/* Returns false if there is no such case. The simplest come first. They are just
 * as good after a symmetry, if it is the same symmetry for all. */
bool corner_case(uint64_t index, struct sudoku_case *one);

#endif

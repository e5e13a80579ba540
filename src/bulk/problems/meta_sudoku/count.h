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

#endif

/* Answers by solvers that have the wrong set of grids. */
#ifndef PROBLEMS_META_SUDOKU_WRONG_RULES_H
#define PROBLEMS_META_SUDOKU_WRONG_RULES_H

#include "problems/meta_sudoku/count.h"

enum grid_set {
    LATIN_SQUARES,
    DIAGONAL_GRIDS,
    REGULAR_GRIDS, /* the symmetric images of the first grid */
    FIRST_256_GRIDS,
    ALL_BUT_LAST_GRID,
    FIRST_ROW_IN_ORDER,
    GRID_SETS,
};

unsigned count_among_set(enum grid_set set, struct board puzzle, unsigned k);
unsigned count_without_column_rule(struct board puzzle, unsigned k);

#endif

/* The answers for every k, and those of solvers that have the wrong set of grids or measure the
 * distance to one wrongly. */
#ifndef BULK_PROBLEMS_META_SUDOKU_WRONG_RULES_H
#define BULK_PROBLEMS_META_SUDOKU_WRONG_RULES_H

#include "bulk/problems/meta_sudoku/count.h"

enum wrong_rule {
    DIAGONAL_GRIDS,
    REGULAR_GRIDS, /* the symmetric images of the first grid */
    FIRST_256_GRIDS,
    ALL_BUT_FIRST_GRID,
    ALL_BUT_LAST_GRID,
    FIRST_ROW_IN_ORDER,
    GRID_SUBSETS,

    NO_BOX_RULE = GRID_SUBSETS,
    NO_ROW_RULE,
    NO_COLUMN_RULE,
    ONE_MISS_A_ROW, /* all the disagreements in a row count as one */
    WRONG_RULES,
};

struct other_answers {
    int by_k[CELLS + 1];
    int by_wrong_rule[WRONG_RULES];
};

/* `k` is at most 16. */
void find_other_answers(struct board puzzle, unsigned k, struct other_answers *answers);

/* The 288 grids, and then the Latin squares that break the rule of the boxes. */
enum { LATIN_COUNT = 576 };
const struct board *all_latin_squares(void);

#endif

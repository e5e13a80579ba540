/* The cases that break wrong solutions, which the default profile starts with. */
#ifndef BULK_PROBLEMS_META_SUDOKU_CORNERS_H
#define BULK_PROBLEMS_META_SUDOKU_CORNERS_H

#include "bulk/problems/meta_sudoku/count.h"

enum { CORNER_COUNT = 93 };

/* Returns false if there is no such case. The simplest come first. They are just
 * as good after a symmetry, if it is the same symmetry for all. */
bool corner_case(uint64_t index, struct sudoku_case *one);

#endif

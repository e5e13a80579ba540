/* The cases that break wrong solutions, which the default profile starts with. */
#ifndef PROBLEMS_META_SUDOKU_CORNERS_H
#define PROBLEMS_META_SUDOKU_CORNERS_H

#include "problems/meta_sudoku/count.h"

/* False past the last. There are at most 100, the plainest first. What they show holds for each of
 * their symmetric images too, as long as all take the same symmetry. */
bool corner_case(uint64_t index, struct sudoku_case *one);

#endif

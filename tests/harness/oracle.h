/* Both problems done the naive way, cell by cell, sharing nothing with the product. */
#ifndef HARNESS_ORACLE_H
#define HARNESS_ORACLE_H

#include <stdbool.h>

/* Grids and puzzles are 16 characters over "1234.". The grids are in lexicographic order. */
int oracle_grid_count(void);
const char *oracle_grid(int index);
int oracle_distance(const char *grid, const char *puzzle);
int oracle_count(const char *puzzle, int k);

/* Whether two equal digits share a row, a column or a box. */
bool oracle_has_clash(const char *puzzle);

/* Whether `grid`, of n^4 symbols, completes `box`, of n^2. */
bool oracle_is_completion(int n, const char *box, const char *grid);

#endif

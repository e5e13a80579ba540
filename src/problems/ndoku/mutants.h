/* Solvers of N-doku with one mistake each. */
#ifndef PROBLEMS_NDOKU_MUTANTS_H
#define PROBLEMS_NDOKU_MUTANTS_H

#include "problems/auditor.h"
#include "problems/ndoku/grid.h"

size_t ndoku_mutant_count(void);
struct trait ndoku_mutant(size_t index);

/* Runs the mutant, and judges its grid as any other. */
bool ndoku_kills(const struct ndoku_case *box, size_t index);

#endif

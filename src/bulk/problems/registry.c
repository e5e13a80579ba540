#include "bulk/problems/problem.h"

/* To add a problem, name its table here. Detection tries them in this order. */
#define EACH_PROBLEM(X) X(ndoku) X(meta_sudoku)

#define DECLARE(table) extern const struct problem table;
#define ADDRESS(table) &(table),

EACH_PROBLEM(DECLARE)
const struct problem *const problems[] = {EACH_PROBLEM(ADDRESS)};
const size_t problem_count = COUNT_OF(problems);

const struct problem *problem_named(struct span name) {
    for (size_t i = 0; i < problem_count; i++)
        if (span_equals_any_case(name, span_of(problems[i]->name)))
            return problems[i];
    return NULL;
}

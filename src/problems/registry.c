#include "problems/problem.h"

extern const struct problem ndoku, meta_sudoku;

const struct problem *const problems[] = {&ndoku, &meta_sudoku};
const size_t problem_count = COUNT_OF(problems);

const struct problem *problem_named(struct span name) {
    for (size_t i = 0; i < problem_count; i++)
        if (span_equals_any_case(name, span_of(problems[i]->name)))
            return problems[i];
    return NULL;
}

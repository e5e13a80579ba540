/* The built-in jury as a contest system's checker: three files, and one verdict. */
#ifndef BULK_CASES_OWN_CHECKER_H
#define BULK_CASES_OWN_CHECKER_H

#include "bulk/problems/problem.h"
#include "files/outcome.h"

struct checked_files {
    const char *input;
    const char *answer;
    const char *output;
};

/* False if there is no verdict, as when the input or the answer is wrong. `problem` is NULL to
 * detect it. */
bool check_files(const struct checked_files *files, const struct problem *problem, struct io *io,
                 struct outcome *outcome, struct error *error);

#endif

/* One test at a time, as a contest system asks for it. */
#ifndef JURY_CHECKER_H
#define JURY_CHECKER_H

#include "cases/outcome.h"
#include "io/read/reader.h"
#include "problems/problem.h"

struct checked_files {
    const char *input;
    const char *answer; /* the jury's */
    const char *output; /* the contestant's */
};

/* False if the jury's files or the checker are at fault: then there is no verdict. `problem` is
 * NULL to detect it. */
bool check_one(const struct checked_files *files, const struct problem *problem, struct io *io,
               struct outcome *outcome, struct error *error);

/* Validates standard input, as it is. False with a fault if it is not legal. */
bool validate_one(const struct problem *problem, struct io *io, struct error *error);

#endif

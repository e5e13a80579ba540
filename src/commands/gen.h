#ifndef COMMANDS_GEN_H
#define COMMANDS_GEN_H

#include "package/bundle.h"
#include "pipeline/job.h"
#include "problems/generator.h"

struct order {
    const struct problem *problem;
    struct recipe recipe;
    uint64_t cases; /* in each file; for a whole set, the most in one */
    uint64_t files;
    bool is_table;
    struct bundle *bundle; /* NULL to write one file to the job's output */
    struct words avoided;  /* the paths of tests whose cases are not to be made */
};

/* Sets the recipe's profile, the default if `name` is NULL, and its clues unless `clues` is NULL.
 * It refuses what cannot be made. */
bool order_choose(struct order *order, const char *name, const uint64_t *clues,
                  struct error *error);

bool gen_tests(struct job *job, const struct order *order, struct error *error);

#endif

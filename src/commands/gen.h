#ifndef COMMANDS_GEN_H
#define COMMANDS_GEN_H

#include "bulk/bundle/bundle.h"
#include "bulk/pipeline/job.h"
#include "bulk/problems/generator.h"

/* What the user has asked gen to make. */
struct order {
    const struct problem *problem;
    struct recipe recipe;
    uint64_t
        cases; /* in each file; only an upper bound if the profile makes a whole set of tests */
    uint64_t files;
    bool is_table;
    struct bundle *bundle; /* NULL to write one file to the job's output */
    struct words avoided;  /* the paths of tests whose cases are not to be made */
};

/* Puts the profile `name` and the number of `clues` into the recipe. NULL for either means the
 * default. An unknown profile or an impossible number is an error. */
bool order_choose(struct order *order, const char *name, const uint64_t *clues,
                  struct error *error);

bool gen_tests(struct job *job, const struct order *order, struct error *error);

#endif

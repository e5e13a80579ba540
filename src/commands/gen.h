#ifndef COMMANDS_GEN_H
#define COMMANDS_GEN_H

#include "bulk/bundle/bundle.h"
#include "bulk/pipeline/job.h"
#include "bulk/problems/generator.h"
#include "support/base/key_set.h"

/* What the user has asked gen to make. */
struct order {
    const struct problem *problem;
    struct recipe recipe;
    uint64_t cases; /* in each file; only an upper bound if the profile makes a whole set */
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

/* --- case_filter.c --- */

/* For gen --distinct and --avoid: drops each case that is like an avoided or an earlier one. */

struct case_filter {
    const struct problem *problem;
    /* The order's recipe, with the avoided cases mixed into its seed. They were often made from the
     * same seed, which would draw them all again. */
    struct recipe recipe;
    const atomic_bool *cancel;
    struct key_set taken; /* the avoided cases and, with --distinct, those made so far */
    struct position next; /* of the next draw; the caller sets it at the start of each file */
    uint64_t kept;
    uint64_t dropped;
    uint64_t list_cursor; /* in the profile's list of all its cases */
};

/* Reads the avoided tests. Call filter_close() whatever it returns. */
bool filter_open(struct case_filter *filter, const struct job *job, const struct order *order,
                 struct error *error);

/* Makes a case that is new. It is an error if there seems to be none. */
bool filter_make(struct case_filter *filter, void *one, struct error *error);

/* Keeps the case if it is new, and otherwise makes one in its place. */
bool filter_keep_or_replace(struct case_filter *filter, void *one, struct error *error);

void filter_close(struct case_filter *filter);

#endif

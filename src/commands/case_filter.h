/* For gen --distinct and --avoid: drops each case that is like an avoided or an earlier one. */
#ifndef COMMANDS_CASE_FILTER_H
#define COMMANDS_CASE_FILTER_H

#include "commands/gen.h"
#include "support/base/key_set.h"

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

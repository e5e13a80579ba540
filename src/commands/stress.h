/* Searches for the smallest input that breaks one program. */
#ifndef COMMANDS_STRESS_H
#define COMMANDS_STRESS_H

#include "bulk/pipeline/job.h"
#include "contest/search/search.h"

struct stress_options {
    struct program *solution; /* a source file is not yet built */
    const char *from;         /* or NULL */
    struct rounds rounds;
    bool keeps_streams;
};

/* The job's paths, if it has any, are a package or the tests of an external problem. `contest` has
 * its toolchain and its jury's options. Free it and `result` whatever this returns. */
bool stress(struct contest *contest, struct job *job, const struct stress_options *options,
            struct search_result *result, struct error *error);

#endif

/* Searches for the smallest input that breaks one program. */
#ifndef COMMANDS_STRESS_H
#define COMMANDS_STRESS_H

#include "bulk/pipeline/job.h"
#include "contest/search/search.h"

/* The job's paths, if it has any, are a package or the tests of an external problem. `contest` has
 * its toolchain and its jury's options, and `search` has `from`, `rounds` and `keeps_streams`. A
 * `solution` that is a source file is not yet built. Free the first two whatever this returns. */
bool stress(struct contest *contest, struct search *search, struct job *job,
            struct program *solution, struct search_report *report, struct error *error);

#endif

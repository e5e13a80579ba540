/* Says which files on disk a confined solution must not read. */
#ifndef COMMANDS_LOAD_HIDE_TESTS_H
#define COMMANDS_LOAD_HIDE_TESTS_H

#include "bulk/pipeline/job.h"
#include "support/proc/hiding.h"

/* For a job that has found its packages. No solution may be running. */
bool hide_tests(struct hiding *hiding, const struct job *job, struct error *error);

#endif

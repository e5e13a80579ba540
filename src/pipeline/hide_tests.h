/* Says which files on disk a confined solution must not read. */
#ifndef PIPELINE_HIDE_TESTS_H
#define PIPELINE_HIDE_TESTS_H

#include "pipeline/job.h"
#include "proc/hiding.h"

/* For a job that has found its packages. No solution may be running. */
bool hide_tests(struct hiding *hiding, const struct job *job, struct error *error);

#endif

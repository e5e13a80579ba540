/*
 * Whether a package is built in: of one of our own problems.
 *
 * It is if it has the title of one. It also is if most of its inputs open with one of our cases,
 * unless it has programs of its own and most of its answers are neither empty nor in our form.
 */
#ifndef BULK_PIPELINE_RECOGNISE_H
#define BULK_PIPELINE_RECOGNISE_H

#include "bulk/pipeline/job.h"

#define OF_ANOTHER_PROBLEM "skipped, since it is the package of another problem: "

/* Sets `is_built_in` for each root that is not passed over. The job's -p decides for all. */
bool recognise_packages(const struct job *job, struct container *container, struct error *error);

#endif

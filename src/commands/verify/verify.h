/* Checks every part of each package, by the table of checks in verify.c. */
#ifndef COMMANDS_VERIFY_VERIFY_H
#define COMMANDS_VERIFY_VERIFY_H

#include "bulk/pipeline/job.h"
#include "contest/judging/schedule.h"
#include "report/verify_rows.h"

/* The contest in `verification` has its toolchain and its jury's options. Call verification_free()
 * whatever this returns. */
bool verify_packages(struct verification *verification, struct job *job,
                     struct saved_failures *saved, struct loop_progress *progress,
                     struct error *error);

#endif

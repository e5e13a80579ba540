/* Shows the user what a solution wrote to standard error before it crashed. */
#ifndef REPORT_CRASHES_H
#define REPORT_CRASHES_H

#include "bulk/pipeline/job.h"
#include "contest/judging/evidence.h"

/* Shows nothing once `*shown` has counted a few crashes: the later ones are mostly the same again.
 */
void show_crash(const struct job *job, const char *name, const struct evidence *evidence,
                unsigned *shown);

#endif

/* Gives a problem its solutions: those of its package, or those that the command line names. */
#ifndef PIPELINE_LOAD_SOLUTIONS_H
#define PIPELINE_LOAD_SOLUTIONS_H

#include "pipeline/load_contest.h"

bool load_solutions(struct contest *contest, struct judged_problem *problem, struct job *job,
                    const struct contest_plan *plan, struct error *error);

#endif

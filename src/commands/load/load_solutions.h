/* Gives a problem its solutions: those of its package, or those that the command line names. */
#ifndef COMMANDS_LOAD_LOAD_SOLUTIONS_H
#define COMMANDS_LOAD_LOAD_SOLUTIONS_H

#include "commands/load/load_contest.h"

bool load_solutions(struct contest *contest, struct judged_problem *problem, struct job *job,
                    const struct contest_plan *plan, struct error *error);

#endif

#ifndef COMMANDS_SOLVE_H
#define COMMANDS_SOLVE_H

#include "bulk/pipeline/job.h"

enum solve_format { SOLVE_CSV, SOLVE_JUDGE, SOLVE_FILES };

bool solve_suite(struct job *job, enum solve_format format, bool has_details, struct error *error);

#endif

#ifndef COMMANDS_RUN_H
#define COMMANDS_RUN_H

#include "judging/kept_files.h"
#include "report/report.h"

struct run_options {
    const struct jury *jury;
    const struct program *solution;
    struct launcher *launchers; /* one for each of the job's threads */
    struct kept_files *kept;
    bool is_raw;
};

bool run_suite(struct report *report, const struct run_options *options, struct error *error);

#endif

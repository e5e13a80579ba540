/* Runs one program on the tests as they are read, and then on each external package among them. */
#ifndef COMMANDS_RUN_H
#define COMMANDS_RUN_H

#include "contest/judging/saved_failures.h"
#include "report/report.h"

struct run_options {
    const struct toolchain *toolchain;
    const struct jury_options *jury_options;
    struct program *solution; /* a command, or a source file that is still to be built */
    struct saved_failures *kept;
    struct loop_progress *progress;
    struct buffer *notes; /* gets lines for the summary */
    bool is_raw;
};

bool run_suite(struct report *report, const struct run_options *options, struct error *error);

#endif

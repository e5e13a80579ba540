/* Runs one program on the loose tests as they are read, and then on each package among them. */
#ifndef COMMANDS_RUN_H
#define COMMANDS_RUN_H

#include "contest/judging/schedule.h"
#include "report/report.h"

struct run_options {
    struct program *solution; /* a command, or a source file that is still to be built */
    struct saved_failures *saved;
    struct loop_progress *progress;
    struct buffer *notes; /* gets lines for the summary */
    bool is_raw;
};

/* `contest` is empty. */
bool run_suite(struct contest *contest, struct report *report, const struct run_options *options,
               struct error *error);

#endif

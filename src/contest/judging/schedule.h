/*
 * Builds the programs of a contest, and runs each solution on each test, all on one pool. Whatever
 * the number of threads, the rows come in one order: by problem, solution and test.
 */
#ifndef CONTEST_JUDGING_SCHEDULE_H
#define CONTEST_JUDGING_SCHEDULE_H

#include "contest/judging/contest.h"
#include "contest/judging/saved_failures.h"
#include "support/pool/loop.h"

struct contest_row {
    const struct judged_problem *problem;
    const struct solution *solution;
    const struct judged_test *test; /* NULL in the one row of a solution that cannot be started */
    const struct outcome *outcome;
    const struct file_usage *usage;
    const struct evidence *evidence;
    bool is_expected;
    bool is_new_verdict; /* for this solution */
};

struct schedule {
    struct loop_progress *progress;
    struct saved_failures *kept;
    bool builds_validators;
    bool derives_limits;
    bool stops_at_first_failure;
    bool needs_every_mark; /* so a solution whose rows have ended runs on */
    bool measures_margin;  /* a solution that must be slow may go on to its margin past the limit */

    void *context;
    bool (*take_row)(void *context, const struct contest_row *row,
                     struct error *error); /* or NULL */
    uint64_t cpu_ns;                       /* of the solutions, summed */
};

/* Builds a list of pointers to programs. `notes` gets lines about their tools. */
bool build_listed(const struct toolchain *toolchain, const struct buffer *list,
                  struct loop_progress *progress, struct buffer *notes, struct error *error);

bool contest_build(struct contest *contest, const struct schedule *schedule, struct error *error);
bool contest_run(struct contest *contest, struct schedule *schedule, struct error *error);

#endif

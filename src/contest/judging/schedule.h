/*
 * Runs the solutions of a contest on its tests, all on one pool, in four steps:
 *
 *   contest_build()        builds the programs
 *   derive_time_limits()   times the accepted solutions, where nothing states a limit
 *   contest_run()          starts each solution on each test, and holds it to its expectation
 *   contest_score()        grades the groups, in scoring.c
 *
 * Starts run in parallel, but those of a solution are counted in the order of its tests, and rows
 * come by problem and solution. So nothing depends on the number of threads.
 */
#ifndef CONTEST_JUDGING_SCHEDULE_H
#define CONTEST_JUDGING_SCHEDULE_H

#include "contest/judging/contest.h"
#include "contest/judging/saved_failures.h"
#include "support/pool/loop.h"

/* A solution, with the problem that it is for. */
struct entrant {
    struct judged_problem *problem;
    struct solution *solution;
};

/* One solution on one test. */
struct contest_row {
    const struct judged_problem *problem;
    const struct solution *solution;
    struct span test;         /* empty in the one row of a solution that cannot be started */
    const char *problem_name; /* for the column `problem` */
    uint64_t cases;
    uint64_t digest;
    const struct outcome *outcome;
    const struct file_usage *usage;
    const struct evidence *evidence;
    bool is_expected;
    bool is_new_verdict; /* for this solution */
};

struct schedule {
    struct loop_progress *progress; /* these two may be NULL */
    struct saved_failures *saved;
    enum solution_state once_settled; /* what becomes of a solution whose expectation is settled */
    /* A failure alone then settles nothing, and a solution that must be slow may go on to its
     * margin past the limit. */
    bool is_verifying;
    bool lists_wrong_cases;
    bool shows_evidence; /* a kept result has none */

    /* Either may be NULL. A row follows the parts of its test. */
    void *context;
    bool (*take_part)(void *context, const struct test_part *part, const struct result *result,
                      struct error *error);
    bool (*take_row)(void *context, const struct contest_row *row, struct error *error);

    uint64_t cpu_ns; /* of the solutions, summed */
};

/* What contest_build() builds, beside the solutions and all that judges their outputs. */
enum extra_builds { NO_EXTRAS, WITH_VALIDATORS, WITH_INPUT_MAKERS /* and the validators */ };

/* It passes over what an earlier call has built, and adds to the contest's notes. */
bool contest_build(struct contest *contest, enum extra_builds extras,
                   struct loop_progress *progress, struct error *error);

/* Why the solution cannot be started on any test; or ok. */
struct outcome obstacle_to(const struct judged_problem *problem, const struct solution *solution);

/* The time limit, if that is the slowest start that it must allow. */
double derived_seconds(const struct package *package, uint64_t slowest_ns);

bool derive_time_limits(struct contest *contest, struct loop_progress *progress,
                        struct error *error);
bool contest_run(struct contest *contest, struct schedule *schedule, struct error *error);
bool contest_score(struct contest *contest, struct error *error);

#endif

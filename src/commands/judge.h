/* Builds the solutions of one problem or of many packages, and runs each on its tests. */
#ifndef COMMANDS_JUDGE_H
#define COMMANDS_JUDGE_H

#include "commands/destination.h"
#include "contest/search/strengthen.h"
#include "report/contest_rows.h"

struct judge_options {
    struct words solutions; /* none, for those of each package */
    struct saved_failures *saved;
    struct loop_progress *progress;
    bool stops_at_first_failure;
    struct destination *strengthened; /* these two may be NULL */
    struct bundle *minimized;
    struct rounds rounds;
    struct search_report *searches; /* gets what --strengthen has to say beside its tests */
};

/* `contest` has its toolchain and its jury's options. Call contest_free() whatever this returns. */
bool judge_contest(struct contest *contest, struct report *report,
                   const struct judge_options *options, struct error *error);

#endif

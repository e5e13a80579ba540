/* Finds new tests that break the solutions which passed all the old ones. */
#ifndef JUDGING_STRENGTHEN_H
#define JUDGING_STRENGTHEN_H

#include "judging/contest.h"
#include "judging/search_report.h"
#include "package/bundle.h"

struct strengthening {
    struct search_options search; /* its panel, rounds, launchers, threads, io and kernel */
    struct bundle *bundle;
    struct kept_files *kept;
    struct search_report *report;
    struct loop_progress *progress;
    uint64_t cpu_ns; /* of the solutions, summed */
};

bool strengthen(struct judged_problem *problem, struct strengthening *strengthening,
                struct error *error);

#endif

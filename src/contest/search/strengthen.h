/* Finds new tests that break the solutions which passed all the old ones. */
#ifndef CONTEST_SEARCH_STRENGTHEN_H
#define CONTEST_SEARCH_STRENGTHEN_H

#include "contest/search/new_tests.h"
#include "contest/search/search_report.h"

struct strengthening {
    struct search_options search; /* its panel, rounds, launchers, threads, io and kernel */
    struct new_tests *found;
    struct saved_failures *kept;
    struct search_report *report;
    struct loop_progress *progress;
    uint64_t cpu_ns; /* of the solutions, summed */
};

bool strengthen(struct judged_problem *problem, struct strengthening *strengthening,
                struct error *error);

/* Once the tests are written: gives each broken solution the name of its test, and reports the
 * input of each that was left out. */
bool note_written_tests(struct judged_problem *problem, const struct strengthening *strengthening,
                        struct error *error);

#endif

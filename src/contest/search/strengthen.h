/* Finds new tests that break the solutions which passed all the old ones. */
#ifndef CONTEST_SEARCH_STRENGTHEN_H
#define CONTEST_SEARCH_STRENGTHEN_H

#include "contest/search/search.h"

struct strengthening {
    struct judged_problem *problem;
    struct search search; /* with no target yet. The caller frees it. */
    struct search_report *report;

    struct new_tests found; /* the caller frees them */
    uint64_t cpu_ns;        /* of the solutions, summed */
};

bool strengthen(struct strengthening *strengthening, struct error *error);

/* Once the tests are written, it gives each broken solution the name of its test, and reports the
 * input of each test that was left out. */
bool note_written_tests(struct strengthening *strengthening, struct error *error);

#endif

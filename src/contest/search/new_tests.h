/* New inputs, and the tests that they become. No test is written before all are known. */
#ifndef CONTEST_SEARCH_NEW_TESTS_H
#define CONTEST_SEARCH_NEW_TESTS_H

#include "contest/judging/contest.h"

struct new_input {
    struct buffer text;
    const struct package_test *settings; /* the test whose arguments and files it has, or NULL */
    const char *problem;                 /* the name of a built-in one, or NULL */
    uint64_t case_count;                 /* 0 if the jury cannot tell cases apart */
};

struct new_test {
    struct buffer name; /* the one that it should get */
    struct new_input input;
    struct buffer answer;
    const struct program *broken; /* the solution that it was made for, or NULL */

    /* The destination sets these. */
    bool is_refused;
    struct buffer written; /* the name under which it has the test; empty if that was left out */
};

/* A zeroed one is empty. */
struct new_tests {
    struct buffer items;
    bool are_in_doubt; /* solutions that should be right have failed on an input that is legal */
};

DEFINE_LIST(new_test, new_tests, items, new_test)

void new_tests_free(struct new_tests *tests);

/* It is named after the program, and then `ending`. The caller gives it its answer. */
struct new_test *add_breaking_test(struct new_tests *tests, const struct new_input *input,
                                   const struct program *broken, const char *ending);

struct new_input copy_input(const struct new_input *input);

/* Each result points into the spools, which own nothing. Only the second has an answer. */
struct jury_test view_input(const struct new_input *input, struct spool *view);
struct jury_test view_new_test(const struct new_test *test, const struct package_test *settings,
                               struct spool views[2]);

static inline bool is_failure(const struct outcome *outcome) {
    return VERDICT_BIT(outcome->verdict) & SOLUTION_FAILURES;
}

/* The same limits, with at most this CPU time unless it is 0. */
struct limits limits_within(struct limits limits, uint64_t most_ns);

/* The program of --reference gets more than the others. */
struct limits limits_for_solution(const struct jury *jury, const struct program *solution);

/* Runs a solution once under those, or in the CPU time that `run` has. It keeps no streams. */
bool run_solution(const struct contest *contest, struct test_run run, struct failure *ending,
                  struct error *error);

#endif

/* The tests that a search or an audit has found. None is written before all are known. */
#ifndef CONTEST_SEARCH_NEW_TESTS_H
#define CONTEST_SEARCH_NEW_TESTS_H

#include "bulk/problems/problem.h"
#include "contest/judging/contest.h"

struct new_test {
    struct buffer name; /* the one that it should get */
    struct buffer input;
    struct buffer answer;
    const char *problem; /* the name of a built-in one, or "" */
    uint64_t case_count;
    const struct program *broken; /* the solution that it was made for, or NULL */

    struct buffer
        written; /* the name under which the destination has it; empty if it was left out */
};

/* A zeroed one is empty. */
struct new_tests {
    struct buffer items;
    bool are_in_doubt; /* solutions that should be right have failed on an input that is legal */
};

DEFINE_LIST(new_test, new_tests, items, new_test)

/* Returns the new one, which lasts until the next is added, or NULL. With a `problem`, `data` is
 * solved cases, and the test gets their answers. Otherwise it is the input. */
struct new_test *new_tests_add(struct new_tests *tests, struct span name,
                               const struct problem *problem, struct span data);

/* Its input and its answer point into `views`. */
struct new_test_views {
    struct spool input, answer;
};
struct jury_test view_new_test(const struct new_test *test, const struct package_test *settings,
                               struct new_test_views *views);

void new_tests_free(struct new_tests *tests);

#endif

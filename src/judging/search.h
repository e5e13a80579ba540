/* Searches for an input that a solution fails on, and shrinks it. */
#ifndef JUDGING_SEARCH_H
#define JUDGING_SEARCH_H

#include "judging/runner.h"

/* Shrinking stops at whichever comes first: about as long as a person will wait for it. */
enum { SHRINK_STARTS = 20000, SHRINK_SECONDS = 120 };

struct rounds {
    uint64_t seed;
    uint64_t count;
    uint64_t ns; /* 0 for no limit */
};

struct search_options {
    const struct jury *jury;
    const struct program *solution;
    struct format_choice format; /* its problem may be NULL, to take that of `from` */
    const char *from;            /* a file to try instead of the rounds, or NULL */
    struct rounds rounds;
    struct launcher *launchers;
    unsigned threads; /* as many as there are launchers */
    struct io *io;
    enum kernel kernel;
    bool keeps_streams;
    bool makes_test; /* so the input must fail again, and pass a limit by a clear margin */
};

/* Over the rounds and the shrinking. */
struct search_totals {
    uint64_t starts;
    uint64_t failed_starts;
    uint64_t cases;
    uint64_t cases_right;
    uint64_t cpu_ns;
};

struct search_result {
    const struct problem *problem;
    struct result failure; /* its verdict is ok if nothing was found */
    struct buffer cases;   /* the smallest failing input, solved */
    uint64_t rounds_run;
    uint64_t first_count; /* of the cases before shrinking */
    uint64_t shrink_starts;
    bool is_over_budget;
    struct search_totals totals;
};

/* The result is the same for any number of threads. Call search_free() whatever this returns. */
bool search_for_failure(const struct search_options *options, struct search_result *result,
                        struct error *error);

static inline size_t found_case_count(const struct search_result *result) {
    return result->cases.size / result->problem->case_size;
}

void search_free(struct search_result *result);

#endif

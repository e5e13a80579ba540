/* Searches for an input that a solution fails on, and shrinks it. */
#ifndef CONTEST_SEARCH_SEARCH_H
#define CONTEST_SEARCH_SEARCH_H

#include "bulk/cases/case_file.h"
#include "contest/search/poll.h"

/* Shrinking stops at whichever comes first: about as long as a person will wait for it. */
enum { SHRINK_STARTS = 20000, SHRINK_SECONDS = 120 };

struct rounds {
    uint64_t seed;
    uint64_t count;
    uint64_t ns; /* 0 for no limit */
};

struct search_options {
    const struct jury *jury;
    struct panel *panel; /* of an external problem */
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
    bool is_reference_searched; /* too, so that this search can pass over its failures */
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
    const struct problem *problem; /* NULL if it is external */
    struct result failure;         /* see search_has_failure() */
    struct buffer input;           /* the smallest that fails: solved cases, or text */
    uint64_t rounds_run;
    uint64_t rounds_ns;
    uint64_t first_size; /* of `input`, before shrinking */
    uint64_t shrink_starts;
    bool is_over_budget;
    struct search_totals totals;

    /* The rest is for an external problem. */
    struct poll poll;      /* on `input`. With a majority, that may become a test. */
    struct buffer finding; /* a line on what is wrong, though not with the solution; or empty */
    struct buffer finding_input;
    bool has_dissent;                /* in any poll, also one on an input that was then dropped */
    struct outcome passed_over;      /* the first failure of the reference that ended no search, */
    struct buffer passed_over_input; /* and its input */
    uint32_t generator_seed;         /* of the last round, or 0 */
    uint64_t rejected_count;         /* of the rounds, by the validators */
    struct outcome first_rejection;
    const char *why_unedited; /* or NULL */
    const char *warning;      /* about the generator, or NULL */
};

/* For a built-in problem, and for an external one. The result is the same for any number of
 * threads. Call search_free() whatever these return. */
bool search_cases(const struct search_options *options, struct search_result *result,
                  struct error *error);
bool search_text(const struct search_options *options, struct search_result *result,
                 struct error *error);

static inline bool search_has_failure(const struct search_result *result) {
    return VERDICT_BIT(result->failure.outcome.verdict) & SOLUTION_FAILURES;
}

/* Appends `input` as a solution reads it. */
void add_found_input(struct buffer *out, const struct search_result *result);

void search_free(struct search_result *result);

#endif

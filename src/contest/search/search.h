/* Searches for an input that a solution fails on, and shrinks it. search.c says how. */
#ifndef CONTEST_SEARCH_SEARCH_H
#define CONTEST_SEARCH_SEARCH_H

#include "contest/judging/saved_failures.h"
#include "contest/search/accepted.h"

/* Shrinking stops at whichever comes first: about as long as a person will wait for it. */
enum { SHRINK_ATTEMPTS = 20000, SHRINK_SECONDS = 120 };

struct rounds {
    uint64_t seed;
    uint64_t count;
    uint64_t ns; /* 0 for no limit */
};

/* --- A jury that knows its answers brings its own inputs --- */

struct search;

enum attempt {
    ATTEMPT_PASSES, /* or, while shrinking, it fails in another way */
    ATTEMPT_FAILS,  /* it is now the search's failing input */
    ATTEMPT_STOP,   /* it was not tried, since the budget of the shrinking is spent */
    ATTEMPT_ERROR,
};

/* Runs the solution on `input`, whose text it takes. */
enum attempt search_attempt(struct search *search, struct new_input input, struct error *error);

struct input_source {
    /* Makes the input of a round. Threads call it together. */
    bool (*draw)(const struct input_source *source, uint64_t seed, uint64_t round,
                 struct new_input *input, struct error *error);

    /* These call search_attempt(): on each input in a file until one fails, and on smaller ones. */
    bool (*try_file)(const struct input_source *source, const char *path, struct search *search,
                     struct error *error);
    bool (*shrink)(const struct new_input *failing, struct search *search, struct error *error);

    bool (*add_answer)(const struct new_input *input, struct buffer *out, struct error *error);
};

/* --- The search --- */

/* Something that is wrong, though not with the solution. There is none if `line` is empty. */
struct jury_finding {
    struct buffer line;
    struct buffer input;
};

struct search_options {
    const struct contest *contest;
    const struct jury *jury;
    const struct input_source *source; /* is used if the jury knows its answers */
    struct accepted *accepted;         /* is used if it does not */
    const struct program *solution;
    const char *from; /* a file to try instead of the rounds, or NULL */
    struct io *io;    /* for that file */
    struct rounds rounds;
    unsigned first_worker; /* the search has the launchers from this one on */
    unsigned threads;
    bool keeps_streams;
    bool makes_test; /* the input must then fail again, or exceed a limit by a clear margin */

    /* Unless this is NULL, the search goes on where the reference fails, and notes the first such
     * failure here. That is for when the reference gets a search of its own. */
    struct jury_finding *reference_failure;
};

/* These are summed over the rounds and the shrinking. */
struct search_totals {
    uint64_t starts;
    uint64_t failed_starts;
    uint64_t cases;
    uint64_t cases_right;
    uint64_t cpu_ns;
};

struct search_result {
    struct result failure;        /* see search_has_failure() */
    struct new_input input;       /* the smallest that fails */
    struct new_input first_input; /* as it was found */
    uint64_t rounds_run;
    uint64_t rounds_ns;
    uint64_t shrink_attempts;
    bool is_over_budget;
    bool counts_cases; /* the inputs came from a `source` */
    struct search_totals totals;
    struct jury_finding finding;
    struct buffer note; /* a line in place of that, for a missing tool under --skip-missing */

    /* The rest is for an external problem. */
    struct agreement agreement; /* on `input`. With a majority, that may become a test. */
    bool has_disagreement;      /* on any input, also on one that was then dropped */
    uint32_t generator_seed;    /* of the last round, or 0 */
    uint64_t rejected_count;    /* of the rounds, by the validators */
    struct outcome first_rejection;
    bool has_skipped_program; /* for a missing tool, and --skip-missing is not given */
    const char *why_unedited; /* or NULL */
    const char *warning;      /* about the generator, or NULL */
};

/* Unless the clock ends it, the result is the same for any number of threads. Call search_free()
 * whatever this returns. */
bool search_run(const struct search_options *options, struct search_result *result,
                struct error *error);
void search_free(struct search_result *result);

static inline bool search_has_failure(const struct search_result *result) {
    return VERDICT_BIT(result->failure.outcome.verdict) & SOLUTION_FAILURES;
}

static inline bool search_found_nothing(const struct search_result *result) {
    return !search_has_failure(result) && result->finding.line.size == 0 && result->note.size == 0;
}

/* --- search_report.c: what searches have to say, beside the failures that they found --- */

/* A zeroed one is ready once it has `saved`. What several searches find is said once. */
struct search_report {
    struct saved_failures *saved; /* gets the input of each finding */
    struct names headlines;       /* of the findings */
    struct buffer findings;       /* each with its input */
    struct buffer notes;
    const char *warning; /* about the generator, or NULL */
    bool has_said_why_unedited;
};

/* `solution` is NULL if there is only one, which then needs no name. */
bool search_report_add(struct search_report *report, const struct program *solution,
                       const struct search_result *result, struct error *error);

/* `seed` is that with which the generator made the input, or 0. */
bool search_report_add_finding(struct search_report *report, const struct jury_finding *finding,
                               uint32_t seed, struct error *error);

void search_report_free(struct search_report *report);

#endif

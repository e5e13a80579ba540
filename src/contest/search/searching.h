/* What search.c shares with its two kinds of input: the cases of a built-in problem, and text. */
#ifndef CONTEST_SEARCH_SEARCHING_H
#define CONTEST_SEARCH_SEARCHING_H

#include "contest/search/breeder.h"
#include "contest/search/search.h"

/* One input, and what became of it. */
struct round {
    struct buffer input;
    size_t count; /* of its cases; 0 if the solution was not started */
    struct result result;

    /* Only for text. */
    const struct package_test *settings;
    bool is_rejected; /* by a validator */
    bool is_legal;
    struct outcome passed_over; /* the reference's failure, if the search goes on without it */
    uint64_t answer;            /* its hash */
    struct pedigree pedigree;
};

struct search {
    const struct search_kind *kind;
    void *state; /* of that kind */
    const struct search_options *options;
    struct search_result *result;
    struct limits limits;
    uint64_t deadline_ns;      /* of the rounds, and then of the shrinking */
    struct buffer first_input; /* before the shrinking */

    /* Only for text. */
    const struct package_test *settings; /* of new inputs, or of the stored test that failed */
    bool is_legal; /* the validators accepted the input that ended the rounds */
};

struct search_kind {
    bool (*find)(struct search *search, struct error *error);
    /* Runs the solution on the round's input. */
    bool (*try_input)(const struct search *search, unsigned worker, struct round *round,
                      struct error *error);
    bool (*shrink)(struct search *search, struct error *error);
};

/* Rounds that are played on all workers, and ended in order. */
struct series {
    uint64_t first;
    uint64_t count;
    bool (*play)(const struct search *search, uint64_t number, unsigned worker, struct round *round,
                 struct error *error);
    /* Sets `*is_last` to end the series. It is not called for any later round. */
    bool (*end)(struct search *search, struct round *round, bool *is_last, struct error *error);
    enum verdict wanted; /* the failure that is looked for; ok for any */
};

/* It also ends at the deadline. */
bool search_play(struct search *search, const struct series *series, struct error *error);

/* These count the round, and take its input if it fails: in any way, or as the last one did. */
bool search_end_round(struct search *search, struct round *round);
bool search_end_attempt(struct search *search, struct round *round);

bool search_is_over_budget(struct search *search);
void round_free(void *round);

/* Finds, shrinks, and for a test makes sure that it fails again. */
bool search_run(struct search *search, struct error *error);

#endif

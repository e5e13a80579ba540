/* A round is one input, and what became of it. Only search.c and round.c include this. */
#ifndef CONTEST_SEARCH_ROUND_H
#define CONTEST_SEARCH_ROUND_H

#include "contest/search/edits/edits.h"
#include "contest/search/search.h"

enum round_state {
    ROUND_EMPTY,       /* no new input came of it, so it does not count */
    ROUND_UNVALIDATED, /* the validators were not asked, or the jury gave no verdict */
    ROUND_REJECTED,    /* by a validator. Its verdict is ok, and its message says why. */
    ROUND_LEGAL,
};

struct round {
    enum round_state state;
    struct new_input input;
    struct result result;
    bool has_started;                 /* the solution has been run on it */
    struct outcome reference_failure; /* ok unless the round was skipped because of it */
    uint64_t answer_hash;
    struct edit_steps steps;
};

struct search {
    const struct search_options *options;
    struct search_result *result;
    struct limits limits;
    uint64_t deadline_ns; /* of the rounds, and then of the shrinking */
    uint64_t legal_rounds;
    struct outcome first_outcome; /* is ok until a round fails; shrinking must keep its verdict */
    bool was_first_validated;     /* the validators were asked about that input, and accepted it */
};

enum origin {
    FROM_SOURCE,
    FROM_GENERATOR,
    FROM_STORED_TESTS,
    FROM_EDITOR,
    FROM_SHRINKER,
};

/* Rounds whose inputs depend only on their numbers, so that all workers can play them at once. */
struct series {
    enum origin origin;
    uint64_t first;
    uint64_t count;
    struct editor *editor; /* each of these two is NULL but for its origin */
    struct shrinker *shrinker;

    /* play_series() sets these. */
    uint64_t before_failure; /* how many rounds; all that were played if none failed */
    bool has_failed;
};

/* Counts the rounds in order, up to the first that fails, which becomes the result's failure. It
 * also ends at the deadline, and when the rounds or the budget are used up. */
bool play_series(struct search *search, struct series *series, struct error *error);

/* Validates the round's input, answers it, and runs the solution on it. */
bool try_round(const struct search *search, unsigned worker, struct round *round,
               struct error *error);

/* Takes only the last of those steps. */
bool start_solution(const struct search *search, unsigned worker, struct round *round,
                    struct content answer, struct error *error);

/* Counts and frees a round that is in no series. Returns whether it is now the result's failure. */
bool end_round(struct search *search, struct round *round);

uint32_t generator_seed(const struct search *search, uint64_t round);

/* Sets `out` to what the generator prints in that round. If it fails, that is a jury-error. */
bool generate_input(const struct search *search, uint64_t round, unsigned worker,
                    struct buffer *out, struct outcome *outcome, struct error *error);
bool load_stored(const struct search *search, size_t number, struct buffer *out,
                 struct error *error);
bool check_budget_spent(struct search *search);
void round_free(void *round);

#endif

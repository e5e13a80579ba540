/* A round is one input, and what became of it. Only the files of the search include this. */
#ifndef CONTEST_SEARCH_ROUND_H
#define CONTEST_SEARCH_ROUND_H

#include "contest/search/edits/edits.h"
#include "contest/search/search.h"

enum origin {
    FROM_SOURCE,
    FROM_GENERATOR,
    FROM_STORED_TESTS,
    FROM_EDITOR,
    FROM_SHRINKER,
};

/* Rounds whose inputs depend only on their numbers, so that all workers can play them at once. */
struct series {
    struct search *search;
    struct target *targets; /* all of the search's, or the one whose input is being shrunk */
    size_t target_count;
    struct limits limits;
    uint64_t deadline_ns;
    unsigned worker; /* for rounds that are tried one by one */
    bool is_shrinking;

    enum origin origin;
    uint64_t first;
    uint64_t count;
    struct shrinker *shrinker; /* or NULL */
    size_t size_to_beat;       /* while shrinking by seeds */

    /* play_series() sets these. */
    unsigned sample_stride; /* one input in so many is validated before any program gets it */
    uint64_t played;        /* how many rounds, up to the one that has closed the last target */
};

/* What one target has made of a round's input. */
struct reaction {
    bool has_started;
    struct result result;
};

struct round {
    uint64_t number;
    unsigned worker;
    struct new_input input;
    struct edit_steps steps;
    bool is_tried;  /* false if no new input came of it, so that it does not count */
    bool is_sample; /* it is validated first */
    bool is_legal;  /* the validators were asked, and have accepted it */

    /* A bad-input if a validator rejects it, and a jury-error or not-judged if some program but a
     * target gives no verdict. No target then gets the input. */
    struct outcome outcome;
    struct outcome reference_failure; /* ok unless the other targets skip it because of that */
    struct spool answer;
    uint64_t answer_hash;
    struct buffer reactions; /* by target */
};

DEFINE_LIST(reaction, round, reactions, reaction)

/* --- round.c --- */

/* Makes the round's input, and tries it. */
bool play_round(const struct series *series, struct round *round, struct error *error);

/* Has the input answered, and gives it to each target that is due. */
bool try_round(const struct series *series, struct round *round, struct error *error);

/* Runs one target on an input whose answer is known. */
bool start_target(const struct series *series, const struct target *target,
                  const struct new_input *input, struct content answer, struct result *result,
                  struct error *error);

/* Sets `out` to what the generator prints in that round. If it fails, that is a jury-error. */
bool generate_input(const struct search *search, uint64_t round, unsigned worker,
                    struct buffer *out, struct outcome *outcome, struct error *error);

/* It counts from 1 for the default --seed, and fits an int. */
uint32_t generator_seed(const struct search *search, uint64_t round);

/* Whether the verdict stops a target. While shrinking, only its first one does. */
bool is_wanted(const struct series *series, enum verdict verdict);

/* Whether it starts quickly. The user's own command may be anything, and mostly is compiled. */
bool is_quick(const struct program *program);

void round_free(void *round);

/* --- series.c --- */

/* With all the search's targets, under the jury's limits. */
struct series series_of(struct search *search, enum origin origin);

/* Counts the rounds in order, and stops each target at its first failure. It also ends at the
 * deadline, and when the rounds or the budget are used up. */
bool play_series(struct series *series, struct error *error);

/* Tries one input that is in no series, on every target. It counts nothing. */
bool try_alone(struct series *series, struct round *round, struct error *error);

/* Counts such a round. */
void count_round(struct series *series, struct round *round);

bool check_budget_spent(const struct series *series);

/* --- settle.c --- */

/* Shrinks the input that has stopped the target, and makes sure that the target is to blame. */
bool settle(struct search *search, struct target *target, unsigned worker, struct error *error);

#endif

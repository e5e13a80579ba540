/* Tries smaller inputs on all workers. The first of them in order that fails alike is taken. */
#include "contest/search/shrink_text.h"
#include "contest/search/text_round.h"

enum { MORE_SEEDS = 200 }; /* are tried for a smaller failure, where no input may be edited */

struct shrinking {
    struct text_shrinker shrinker;
    struct buffer shrunk; /* a copy of the failing input, for the workers to read */
    struct key_set tried; /* the hashes of inputs */

    /* Of this series. */
    struct buffer newly_tried;
    uint64_t attempt_count;
    bool has_shrunk;
};

static struct shrinking *state_of(const struct search *search) {
    return search->state;
}

static bool play_smaller(const struct search *search, uint64_t number, unsigned worker,
                         struct round *round, struct error *error) {
    const struct shrinking *self = state_of(search);
    shrinker_propose(&self->shrinker, number, &round->input);
    if (key_set_get(&self->tried, hash_more(0, buffer_span(&round->input))) > 0)
        round->input.size = 0;
    return round->input.size == 0 || text_try(search, worker, round, error);
}

/* Workers read `tried`, so it grows only between two series. */
static bool end_smaller(struct search *search, struct round *round, bool *is_last,
                        struct error *error) {
    (void)error;
    struct shrinking *self = state_of(search);
    uint64_t hash = hash_more(0, buffer_span(&round->input));
    if (round->input.size > 0) {
        buffer_append(&self->newly_tried, &hash, sizeof hash);
        self->has_shrunk = search_end_attempt(search, round);
    }
    self->attempt_count += !self->has_shrunk;
    *is_last = self->has_shrunk || search_is_over_budget(search);
    return true;
}

static void take_smaller(struct search *search) {
    struct shrinking *self = state_of(search);
    self->shrunk.size = 0;
    buffer_add(&self->shrunk, buffer_span(&search->result->input));
    shrinker_take(&self->shrinker, buffer_span(&self->shrunk));
}

static bool shrink_by_edits(struct search *search, struct error *error) {
    struct shrinking *self = state_of(search);
    struct text_shrinker *shrinker = &self->shrinker;
    struct series series = {.play = play_smaller,
                            .end = end_smaller,
                            .wanted = search->result->failure.outcome.verdict};
    take_smaller(search);
    bool ok = true;
    while (ok && !search_is_over_budget(search) &&
           (shrinker_edits_left(shrinker) > 0 || (ok = DONE_(shrinker_go_on(shrinker)))) &&
           (series.count = shrinker_edits_left(shrinker)) > 0) {
        self->attempt_count = self->newly_tried.size = 0;
        self->has_shrunk = false;
        ok = search_play(search, &series, error);
        for (size_t i = 0; ok && i < BUFFER_COUNT(&self->newly_tried, uint64_t); i++)
            key_set_put(&self->tried, BUFFER_ITEMS(&self->newly_tried, uint64_t)[i], 1);
        shrinker->next += self->attempt_count;
        ok = ok && (!self->has_shrunk || DONE_(take_smaller(search)));
    }
    return ok;
}

static bool play_later_seed(const struct search *search, uint64_t number, unsigned worker,
                            struct round *round, struct error *error) {
    return text_generate(search, number, worker, round, error) &&
           (round->result.outcome.verdict != VERDICT_OK ||
            round->input.size >= state_of(search)->shrunk.size ||
            text_try(search, worker, round, error));
}

static bool end_later_seed(struct search *search, struct round *round, bool *is_last,
                           struct error *error) {
    (void)error;
    struct shrinking *self = state_of(search);
    self->attempt_count++;
    *is_last = self->has_shrunk = search_end_attempt(search, round);
    return true;
}

static bool shrink_by_seeds(struct search *search, struct error *error) {
    struct shrinking *self = state_of(search);
    struct search_result *result = search->result;
    uint64_t end = smaller(result->rounds_run + MORE_SEEDS, search->options->rounds.count);
    struct series series = {.first = result->rounds_run,
                            .play = play_later_seed,
                            .end = end_later_seed,
                            .wanted = result->failure.outcome.verdict};
    bool ok = true;
    while (ok && series.first < end && !search_is_over_budget(search)) {
        series.count = end - series.first;
        self->attempt_count = 0;
        take_smaller(search);
        ok = search_play(search, &series, error);
        series.first += self->attempt_count;
    }
    return ok;
}

bool text_shrink(struct search *search, struct error *error) {
    struct shrinking self = {0};
    search->state = &self;
    bool ok = search->result->why_unedited
                  ? search->result->generator_seed == 0 || shrink_by_seeds(search, error)
                  : shrink_by_edits(search, error);
    search->state = NULL;
    shrinker_free(&self.shrinker);
    buffer_free(&self.shrunk);
    key_set_free(&self.tried);
    buffer_free(&self.newly_tried);
    return ok;
}

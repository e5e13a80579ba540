#include "contest/search/searching.h"
#include "support/base/clock.h"
#include "support/pool/loop.h"

/* A failure that comes by chance one time in two gets past this many repeats one time in 32. */
enum { REPEATS = 5 };

void round_free(void *round) {
    struct round *self = round;
    buffer_free(&self->input);
    result_free(&self->result);
}

static void count_start(struct search_result *found, const struct round *round) {
    struct search_totals *totals = &found->totals;
    if (round->passed_over.verdict != VERDICT_OK && found->passed_over.verdict == VERDICT_OK) {
        found->passed_over = round->passed_over;
        buffer_add(&found->passed_over_input, buffer_span(&round->input));
    }
    if (round->count == 0)
        return;
    totals->starts++;
    totals->failed_starts += round->result.outcome.verdict != VERDICT_OK;
    totals->cases += round->count;
    totals->cases_right += round->result.outcome.right;
    totals->cpu_ns += round->result.usage.largest.cpu_ns;
}

/* The round gets what was there, and frees it. */
static void take_failure(struct search_result *found, struct round *round) {
    struct result failure = found->failure;
    struct buffer input = found->input;
    found->failure = round->result;
    found->input = round->input;
    round->result = failure;
    round->input = input;
}

bool search_end_round(struct search *search, struct round *round) {
    struct search_result *found = search->result;
    bool fails = round->result.outcome.verdict != VERDICT_OK;
    count_start(found, round);
    found->rounds_run++;
    if (fails) {
        found->first_size = round->input.size;
        take_failure(found, round);
    }
    return fails;
}

bool search_end_attempt(struct search *search, struct round *round) {
    struct search_result *found = search->result;
    bool fails_alike = round->result.outcome.verdict == found->failure.outcome.verdict;
    count_start(found, round);
    found->shrink_starts++;
    if (fails_alike)
        take_failure(found, round);
    return fails_alike;
}

bool search_is_over_budget(struct search *search) {
    struct search_result *found = search->result;
    found->is_over_budget =
        found->shrink_starts >= SHRINK_STARTS || wall_ns() > search->deadline_ns;
    return found->is_over_budget;
}

struct player {
    struct search *search;
    const struct series *series;
    atomic_uint_least64_t last; /* no round after this one can count */
    atomic_bool is_enough;
    bool has_ended;
};

static bool play_round(void *state, struct iteration iteration, struct error *error) {
    struct player *self = state;
    const struct series *series = self->series;
    struct round *round = iteration.result;
    if (iteration.number > self->last)
        return true;
    if (!series->play(self->search, series->first + iteration.number, iteration.worker, round,
                      error))
        return false;
    enum verdict verdict = round->result.outcome.verdict;
    bool has_failed =
        series->wanted == VERDICT_OK ? verdict != VERDICT_OK : verdict == series->wanted;
    if (has_failed) /* A race here is harmless: at worst we run a round that does not count. */
        self->last = smaller(iteration.number, self->last);
    if (has_failed || wall_ns() > self->search->deadline_ns)
        self->is_enough = true;
    return true;
}

/* Rounds after the last one may have run too, on other workers. They do not count. */
static bool emit_round(void *state, struct iteration iteration, struct error *error) {
    struct player *self = state;
    bool ok = self->has_ended ||
              self->series->end(self->search, iteration.result, &self->has_ended, error);
    if (self->has_ended)
        self->is_enough = true;
    return ok;
}

bool search_play(struct search *search, const struct series *series, struct error *error) {
    struct player player = {.search = search, .series = series, .last = UINT64_MAX};
    return loop_run(&(struct loop){.state = &player,
                                   .count = series->count,
                                   .threads = search->options->threads,
                                   .cancel = search->options->io->cancel,
                                   .result_size = sizeof(struct round),
                                   .work = play_round,
                                   .emit = emit_round,
                                   .free_result = round_free,
                                   .is_enough = &player.is_enough},
                    error);
}

static bool fails_every_time(const struct search *search, bool *fails, struct error *error) {
    bool ok = true;
    *fails = true;
    for (int i = 0; ok && *fails && i < REPEATS; i++) {
        struct round round = {.input = search->result->input};
        ok = search->kind->try_input(search, 0, &round, error);
        *fails = VERDICT_BIT(round.result.outcome.verdict) & SOLUTION_FAILURES;
        result_free(&round.result);
    }
    return ok;
}

/*
 * Shrinking ends where a failure is about to vanish: just past a limit, or where a bug that depends
 * on chance was lucky once. So for a test the limit is raised by half meanwhile, and the input that
 * was found comes back if the small one does not fail every time.
 */
static bool shrink_to_test(struct search *search, struct error *error) {
    struct search_result *result = search->result;
    struct limits *limits = &search->limits;
    struct outcome first_outcome = result->failure.outcome;
    bool is_slow = first_outcome.verdict == VERDICT_TIME_LIMIT;
    bool is_large = first_outcome.verdict == VERDICT_MEMORY_LIMIT;
    bool fails = true;
    limits->cpu_ns += is_slow ? limits->cpu_ns / 2 : 0;
    limits->wall_ns += is_slow ? limits->wall_ns / 2 : 0;
    limits->memory_kib += is_large ? limits->memory_kib / 2 : 0;
    bool ok = search->kind->shrink(search, error) &&
              (is_slow || is_large || fails_every_time(search, &fails, error));
    *limits = search->options->jury->limits;
    if (is_slow || is_large || !fails)
        result->failure.outcome = first_outcome; /* its message names the real limit */
    if (!fails) {
        result->input.size = 0;
        buffer_add(&result->input, buffer_span(&search->first_input));
    }
    return ok;
}

bool search_run(struct search *search, struct error *error) {
    const struct search_options *options = search->options;
    uint64_t start_ns = wall_ns();
    search->deadline_ns = options->rounds.ns > 0 ? start_ns + options->rounds.ns : UINT64_MAX;
    if (!search->kind->find(search, error))
        return false;
    search->result->rounds_ns = wall_ns() - start_ns;
    if (!search_has_failure(search->result))
        return true;
    search->deadline_ns = wall_ns() + (uint64_t)SHRINK_SECONDS * NS_PER_SECOND;
    buffer_add(&search->first_input, buffer_span(&search->result->input));
    return (options->makes_test ? shrink_to_test : search->kind->shrink)(search, error);
}

void search_free(struct search_result *result) {
    buffer_free(&result->input);
    result_free(&result->failure);
    poll_free(&result->poll);
    buffer_free(&result->finding);
    buffer_free(&result->finding_input);
    buffer_free(&result->passed_over_input);
}

void add_found_input(struct buffer *out, const struct search_result *result) {
    if (result->problem)
        add_input(out, result->problem, result->input.data,
                  result->input.size / result->problem->case_size);
    else
        buffer_add(out, buffer_span(&result->input));
}

/* Makes the input of a round, tries it and counts it; and plays a series of rounds on the pool. */
#include "contest/search/round.h"

#include <stdio.h>
#include <unistd.h>

#include "contest/jury/jury.h"
#include "support/base/clock.h"

enum { SEEDS_APART = 1000 * 1000 }; /* the generator's seeds, for each --seed */

static bool is_shrinking(const struct search *search) {
    return search->first_outcome.verdict != VERDICT_OK;
}

void round_free(void *round) {
    struct round *self = round;
    buffer_free(&self->input.text);
    result_free(&self->result);
}

/* --- Trying an input --- */

bool start_solution(const struct search *search, unsigned worker, struct round *round,
                    struct content answer, struct error *error) {
    const struct search_options *options = search->options;
    struct jury_test test = view_input(&round->input, &(struct spool){0});
    test.answer = answer;
    test.has_answer = !jury_knows_answers(options->jury);
    struct launcher *launcher = launcher_of(options->contest, options->first_worker + worker);
    struct test_run run = {.jury = options->jury,
                           .solution = options->solution,
                           .test = &test,
                           .launcher = launcher,
                           .limits = search->limits,
                           .keeps_streams = options->keeps_streams};
    round->has_started = true;
    bool ok = options->contest->run_test(&run, &round->result, error);
    name_if_unjudged(options->solution, &round->result.outcome);
    return ok;
}

/* Makes the round a jury-error that names the program: "the ROLE NAME DEED: MESSAGE". */
static void blame(struct round *round, const char *role, const struct program *program,
                  const char *deed, const char *reason) {
    AUTO_FREE(buffer) message = {0};
    escaped_printf(&message, "the %s %s %s: %s", role, program->sources->name, deed, reason);
    round->result.outcome = (struct outcome){0};
    outcome_note(&round->result.outcome, VERDICT_JURY_ERROR, 0, buffer_span(&message));
}

bool try_round(const struct search *search, unsigned worker, struct round *round,
               struct error *error) {
    const struct search_options *options = search->options;
    round->state = ROUND_UNVALIDATED;
    if (jury_knows_answers(options->jury))
        return start_solution(search, worker, round, (struct content){0}, error);

    round->input.settings = search->result->input.settings;
    struct jury_test test = view_input(&round->input, &(struct spool){0});
    struct outcome answering = {0};
    AUTO_FREE(spool) answer = {0};
    if (!accepted_answer(options->accepted, &test, worker, &answering, &answer, error))
        return false;
    /* The editor favours new answers. Where there are none, each input counts as one. */
    struct content hashed = jury_needs_answers(options->jury) ? content_of(&answer) : test.input;
    if (!external_digest(&(struct jury_test){.input = hashed}, &round->answer_hash, error))
        return false;

    const struct program *reference = accepted_at(options->accepted, 0);
    struct outcome *outcome = &round->result.outcome;
    round->state = ROUND_LEGAL;
    if (answering.verdict == VERDICT_OK)
        return start_solution(search, worker, round, content_of(&answer), error);

    if (answering.verdict == VERDICT_BAD_INPUT) {
        round->state = ROUND_REJECTED;
        outcome_set_message(outcome, span_of(answering.message));
    } else if (answering.verdict >= VERDICT_JURY_ERROR) {
        round->state = ROUND_UNVALIDATED;
        *outcome = answering;
    } else if (reference == options->solution) {
        if (!start_solution(search, worker, round, content_of(&answer), error))
            return false;
        if (outcome->verdict != answering.verdict && !outcome->lacks_tool)
            *outcome = (struct outcome){0}; /* it failed by chance, and left no answer */
    } else if (options->reference_failure) {
        round->reference_failure = answering;
    } else {
        bool is_wrong = answering.verdict == VERDICT_WRONG_ANSWER;
        blame(round, "reference", reference,
              is_wrong ? "is rejected by the checker" : "gave no answer", answering.message);
    }
    return true;
}

/* --- Making one --- */

/* It counts from 1 for the default --seed, and fits an int. */
uint32_t generator_seed(const struct search *search, uint64_t round) {
    return (uint32_t)(((search->options->rounds.seed - 1) * SEEDS_APART + round) % INT32_MAX) + 1;
}

bool generate_input(const struct search *search, uint64_t round, unsigned worker,
                    struct buffer *out, struct outcome *outcome, struct error *error) {
    const struct jury *jury = search->options->jury;
    struct launcher *launcher = launcher_of(search->options->contest, worker);
    AUTO_FREE(buffer) words = {0};
    for (struct span rest = jury->options->generator_arguments; rest.size > 0;) {
        bool is_seed = span_starts_with(rest, SEED_WORD);
        if (is_seed)
            buffer_printf(&words, "%u", generator_seed(search, round));
        else
            buffer_putc(&words, *rest.data);
        rest = span_after(rest, is_seed ? strlen(SEED_WORD) : 1);
    }
    struct generation generation = {jury->generators.items, buffer_span(&words),
                                    .limits = input_maker_limits(jury)};
    out->size = 0;
    return external_generate(jury, generation, launcher, outcome, error) &&
           (outcome->verdict != VERDICT_OK ||
            content_load(launcher_stream(launcher, STDOUT_FILENO), SIZE_MAX, out, error));
}

static bool play_generated(const struct search *search, uint64_t number, unsigned worker,
                           struct round *round, struct error *error) {
    const struct jury *jury = search->options->jury;
    struct outcome *outcome = &round->result.outcome;
    round->state = ROUND_UNVALIDATED;
    if (!generate_input(search, number, worker, &round->input.text, outcome, error))
        return false;
    bool is_no_smaller = round->input.text.size >= search->result->input.text.size;
    if (outcome->verdict != VERDICT_OK || (is_shrinking(search) && is_no_smaller))
        return true;
    if (!try_round(search, worker, round, error))
        return false;
    if (round->state == ROUND_REJECTED)
        blame(round, "generator", &jury->generators.items->program, "printed an illegal input",
              outcome->message);
    return true;
}

bool load_stored(const struct search *search, size_t number, struct buffer *out,
                 struct error *error) {
    const struct test_part *part = stored_at(search->options->accepted, number);
    out->size = 0;
    return content_load(part->test.input, SIZE_MAX, out, error) ||
           error_escalate(error, part->name.data);
}

static bool play_round(const struct search *search, const struct series *series, uint64_t number,
                       unsigned worker, struct round *round, struct error *error) {
    const struct search_options *options = search->options;
    struct buffer *text = &round->input.text;
    switch (series->origin) {
    case FROM_GENERATOR:
        return play_generated(search, number, worker, round, error);
    case FROM_STORED_TESTS: {
        const struct jury_test *test = &stored_at(options->accepted, number)->test;
        round->state = ROUND_UNVALIDATED;
        round->input.settings = test->settings;
        return load_stored(search, number, text, error) &&
               start_solution(search, worker, round, test->answer, error);
    }
    case FROM_SOURCE:
        if (!options->source->draw(options->source, options->rounds.seed, number, &round->input,
                                   error))
            return false;
        break;
    case FROM_EDITOR:
        editor_draw(series->editor, random_sequence(options->rounds.seed, number), text,
                    &round->steps);
        break;
    case FROM_SHRINKER:
        shrinker_propose(series->shrinker, number, text);
        break;
    }
    return text->size == 0 || try_round(search, worker, round, error);
}

/* --- Counting it --- */

static bool is_wanted_failure(const struct search *search, const struct round *round) {
    enum verdict verdict = round->result.outcome.verdict;
    return is_shrinking(search) ? verdict == search->first_outcome.verdict : verdict != VERDICT_OK;
}

static void count_round(struct search *search, const struct round *round) {
    struct search_result *result = search->result;
    struct jury_finding *skipped = search->options->reference_failure;
    const struct outcome *outcome = &round->result.outcome;
    if (round->reference_failure.verdict != VERDICT_OK && skipped->line.size == 0) {
        escaped_printf(
            &skipped->line,
            "an accepted solution fails on a new input: %s gets %s (%s)" MAY_ALLOW_TOO_MUCH,
            accepted_at(search->options->accepted, 0)->sources->name,
            verdict_name(round->reference_failure.verdict), round->reference_failure.message);
        buffer_add(&skipped->input, buffer_span(&round->input.text));
    }
    if (round->has_started) {
        result->totals.starts++;
        result->totals.failed_starts += outcome->verdict != VERDICT_OK;
        result->totals.cases += larger(round->input.case_count, 1);
        result->totals.cases_right += outcome->right;
        result->totals.cpu_ns += round->result.usage.largest.cpu_ns;
    }
    if (is_shrinking(search)) {
        result->shrink_attempts++;
        return;
    }
    result->rounds_run++;
    search->legal_rounds += round->state == ROUND_LEGAL;
    if (round->state == ROUND_REJECTED && result->rejected_count++ == 0)
        result->first_rejection = *outcome;
}

/* The result then owns what the round did. */
static void take_failure(struct search *search, const struct round *round) {
    struct search_result *result = search->result;
    buffer_free(&result->input.text);
    result_free(&result->failure);
    result->input = round->input;
    result->failure = round->result;
    if (!is_shrinking(search)) {
        result->first_input = copy_input(&round->input);
        search->first_outcome = round->result.outcome;
        search->was_first_validated = round->state == ROUND_LEGAL;
    }
}

bool end_round(struct search *search, struct round *round) {
    bool fails = is_wanted_failure(search, round);
    count_round(search, round);
    if (fails)
        take_failure(search, round);
    else
        round_free(round);
    return fails;
}

bool check_budget_spent(struct search *search) {
    struct search_result *result = search->result;
    result->is_over_budget =
        result->shrink_attempts >= SHRINK_ATTEMPTS || wall_ns() > search->deadline_ns;
    return result->is_over_budget;
}

enum attempt search_attempt(struct search *search, struct new_input input, struct error *error) {
    struct round round = {.input = input};
    bool must_stop = is_shrinking(search) && check_budget_spent(search);
    if (!must_stop && try_round(search, 0, &round, error))
        return end_round(search, &round) ? ATTEMPT_FAILS : ATTEMPT_PASSES;
    round_free(&round);
    return must_stop ? ATTEMPT_STOP : ATTEMPT_ERROR;
}

/* --- A series --- */

struct player {
    struct search *search;
    struct series *series;
    atomic_uint_least64_t last; /* no round after this one can count */
    atomic_bool is_enough;      /* no more rounds need begin */
    bool has_ended;             /* no more rounds count */
    struct round failure;       /* waits here, since the workers read the result's input */
};

static bool work_on_round(void *state, struct iteration iteration, struct error *error) {
    struct player *self = state;
    if (iteration.number > self->last)
        return true;
    if (!play_round(self->search, self->series, self->series->first + iteration.number,
                    iteration.worker, iteration.result, error))
        return false;
    bool fails = is_wanted_failure(self->search, iteration.result);
    if (fails) /* A race here is harmless: at worst we run a round that does not count. */
        self->last = smaller(iteration.number, self->last);
    if (fails || wall_ns() > self->search->deadline_ns)
        self->is_enough = true;
    return true;
}

/* Rounds after the last one may have run too, on other workers. They do not count. */
static bool emit_round(void *state, struct iteration iteration, struct error *error) {
    (void)error;
    struct player *self = state;
    struct search *search = self->search;
    struct series *series = self->series;
    struct round *round = iteration.result;
    if (self->has_ended)
        return true;
    if (round->state != ROUND_EMPTY) {
        count_round(search, round);
        if (series->shrinker)
            shrinker_note(series->shrinker, buffer_span(&round->input.text));
        if (series->editor)
            editor_note(series->editor, buffer_span(&round->input.text), &round->steps,
                        round->state == ROUND_LEGAL, round->answer_hash);
    }
    series->has_failed = is_wanted_failure(search, round);
    if (series->has_failed) {
        self->failure = *round;
        *round = (struct round){0};
    } else {
        series->before_failure++;
    }
    bool is_used_up = is_shrinking(search) ? check_budget_spent(search)
                                           : search->legal_rounds == search->options->rounds.count;
    if (series->has_failed || is_used_up)
        self->is_enough = self->has_ended = true;
    return true;
}

bool play_series(struct search *search, struct series *series, struct error *error) {
    struct player player = {.search = search, .series = series, .last = UINT64_MAX};
    series->before_failure = 0;
    series->has_failed = false;
    bool ok = loop_run(&(struct loop){.state = &player,
                                      .count = series->count,
                                      .threads = search->options->threads,
                                      .cancel = search->options->contest->toolchain->cancel,
                                      .result_size = sizeof(struct round),
                                      .work = work_on_round,
                                      .emit = emit_round,
                                      .free_result = round_free,
                                      .is_enough = &player.is_enough},
                       error);
    if (series->has_failed)
        take_failure(search, &player.failure);
    return ok;
}

/*
 * Settles what an input that has stopped a target shows, in two steps:
 *
 *   shrink()   tries smaller inputs, and takes each that gets the same verdict.
 *   confirm()  makes sure that the target is to blame. Most of the accepted solutions must agree on
 *              the answer. An input that is to become a test must also fail REPEATS more times.
 */
#include "contest/search/round.h"
#include "support/base/clock.h"

enum {
    MORE_SEEDS = 200,  /* are tried for a smaller failure, where no input may be edited */
    SHRINK_SHARE = 16, /* of a fixed time, each shrinking gets this part of what is left */
};

/* --- Shrink --- */

static bool play_again(struct series *series, struct error *error) {
    series->targets->state = TARGET_OPEN;
    return play_series(series, error);
}

static bool shrink_by_edits(struct series series, struct error *error) {
    const struct target *target = series.targets;
    AUTO_FREE(buffer) failing = {0}; /* the workers read it while a smaller one is taken */
    AUTO_FREE(shrinker) shrinker = {0};
    series.origin = FROM_SHRINKER;
    series.shrinker = &shrinker;
    while (!check_budget_spent(&series)) {
        if (target->state == TARGET_STOPPED) {
            failing.size = 0;
            buffer_add(&failing, buffer_span(&target->result.input.text));
            shrinker_take(&shrinker, buffer_span(&failing));
        }
        series.count = shrinker_prepare(&shrinker);
        if (series.count == 0)
            break;
        if (!play_again(&series, error))
            return false;
        shrinker.next += series.played - (target->state == TARGET_STOPPED);
    }
    return true;
}

static bool shrink_by_seeds(struct series series, struct error *error) {
    const struct search_result *result = &series.targets->result;
    series.origin = FROM_GENERATOR;
    series.first = result->first_number + 1;
    uint64_t end = smaller(series.first + MORE_SEEDS, series.search->rounds.count);
    for (; series.first < end && !check_budget_spent(&series); series.first += series.played) {
        series.count = end - series.first;
        series.size_to_beat = result->input.text.size;
        if (!play_again(&series, error))
            return false;
    }
    return true;
}

static bool is_past_limit(enum verdict verdict) {
    return verdict == VERDICT_TIME_LIMIT || verdict == VERDICT_MEMORY_LIMIT;
}

/* Shrinking ends where a failure is about to vanish, such as just past a limit. A test must fail
 * whenever it is judged, so for one that limit is raised by half meanwhile. */
static bool shrink(struct series series, struct error *error) {
    const struct search *search = series.search;
    struct search_result *result = &series.targets->result;
    enum verdict verdict = result->first_outcome.verdict;
    uint64_t now_ns = wall_ns();
    series.is_shrinking = true;
    series.deadline_ns =
        now_ns + (search->is_time_fixed
                      ? (larger(search->deadline_ns, now_ns) - now_ns) / SHRINK_SHARE
                      : (uint64_t)SHRINK_SECONDS * NS_PER_SECOND);
    if (search->makes_test && verdict == VERDICT_TIME_LIMIT) {
        series.limits.cpu_ns += series.limits.cpu_ns / 2;
        series.limits.wall_ns += series.limits.wall_ns / 2;
    } else if (search->makes_test && verdict == VERDICT_MEMORY_LIMIT) {
        series.limits.memory_kib += series.limits.memory_kib / 2;
    }

    bool ok = true;
    if (jury_knows_answers(search->jury))
        ok = search->source->shrink(&result->first_input, &series, error);
    else if (!search->summary.why_unedited)
        ok = shrink_by_edits(series, error);
    else if (result->generator_seed > 0)
        ok = shrink_by_seeds(series, error);

    if (search->makes_test && is_past_limit(verdict))
        result->failure.outcome = result->first_outcome; /* its message names the real limit */
    return ok;
}

/* --- Confirm --- */

/* Says what is wrong beside the target. Only the first such reason is kept. */
static void note_trouble(const struct series *series, struct span reason, bool lacks_tool,
                         const struct new_input *input) {
    struct search_result *result = &series->targets->result;
    bool is_finding = !lacks_tool || !series->search->contest->toolchain->skips_missing;
    struct buffer *line = is_finding ? &result->finding.line : &result->note;
    if (line->size > 0 || reason.size == 0)
        return;
    buffer_puts(line, lacks_tool ? "the search ended without a verdict: " : "");
    buffer_add(line, reason);
    if (is_finding)
        buffer_add(&result->finding.input, buffer_span(&input->text));
}

static void go_back_to_first_input(struct search_result *result) {
    buffer_free(&result->input.text);
    result->input = copy_input(&result->first_input);
}

/* Shrinking may also end where a bug that depends on chance was lucky once. */
static bool check_repeats(struct series *series, struct error *error) {
    struct search_result *result = &series->targets->result;
    series->targets->state = TARGET_OPEN;
    for (int i = 0; i < REPEATS; i++) {
        struct round round = {.input = copy_input(&result->input), .is_legal = true};
        bool ok = try_alone(series, &round, error);
        bool fails = is_failure(&reaction_at(&round, 0)->result.outcome);
        round_free(&round);
        if (!ok || !fails) {
            go_back_to_first_input(result);
            result->failure.outcome = result->first_outcome;
            return ok;
        }
    }
    return true;
}

/* Asks every accepted solution about `input`. If they all agree, a `failure` stands. Otherwise the
 * target is judged anew by the answer of most of them, and without such an answer it passes. */
static bool judge_by_majority(const struct series *series, const struct new_input *input,
                              struct agreement *agreement, struct result *failure,
                              struct error *error) {
    struct search *search = series->search;
    struct jury_test test = view_input(input, &(struct spool){0});
    if (!accepted_compare(search->accepted, &test, agreement, error))
        return false;
    search->summary.has_disagreement |= agreement->failed.size > 0;
    /* The reference that gave the first answer may have been left out since. */
    bool may_differ =
        search->accepted->has_new_reference && failure->outcome.verdict == VERDICT_WRONG_ANSWER;
    if (agreement->trouble.size == 0 && failure->outcome.verdict != VERDICT_OK && !may_differ)
        return true;
    note_trouble(series, buffer_span(&agreement->trouble), agreement->lacks_tool, input);
    result_free(failure);
    *failure = (struct result){0};
    return !agreement->has_majority || start_target(series, series->targets, input,
                                                    content_of(&agreement->answer), failure, error);
}

/* Shrinking may lead to a corner in which the accepted solutions disagree. The input that was found
 * may still be a good one. */
static bool judge_first_input(const struct series *series, struct error *error) {
    struct search_result *result = &series->targets->result;
    AUTO_FREE(agreement) agreement = {0};
    struct result failure = {0};
    if (span_equals(buffer_span(&result->input.text), buffer_span(&result->first_input.text)))
        return true;
    bool ok = judge_by_majority(series, &result->first_input, &agreement, &failure, error);
    if (!ok || !is_failure(&failure.outcome)) {
        result_free(&failure);
        return ok;
    }
    agreement_free(&result->agreement);
    result_free(&result->failure);
    result->agreement = agreement;
    result->failure = failure;
    agreement = (struct agreement){0};
    go_back_to_first_input(result);
    return true;
}

/* A mutant is shrunk while it is stopped early. That suits one that hangs, but one that is only
 * very slow comes down to just past that time, and then needs its first input. */
static bool check_hangs(const struct series *series, struct error *error) {
    struct search_result *result = &series->targets->result;
    struct target patient = {series->targets->program, .stop_ns = 4 * series->targets->stop_ns};
    AUTO_FREE(result) ending = {0};
    bool ok = start_target(series, &patient, &result->input,
                           (struct content){.spool = &(struct spool){0}}, &ending, error);
    if (ending.outcome.verdict != VERDICT_TIME_LIMIT)
        go_back_to_first_input(result);
    return ok;
}

static bool confirm(struct series *series, struct error *error) {
    const struct search *search = series->search;
    struct search_result *result = &series->targets->result;
    const struct outcome *first = &result->first_outcome;
    if (!search_has_failure(result)) {
        /* The target is not at fault. If the reference is, other accepted solutions say more. */
        if (result->was_first_validated && !first->lacks_tool &&
            accepted_count(search->accepted) > search->jury->references.count &&
            !judge_by_majority(series, &result->input, &result->agreement, &result->failure, error))
            return false;
        note_trouble(series, span_of(first->message), first->lacks_tool, &result->input);
        return true;
    }
    if (search->makes_test && !is_past_limit(first->verdict) && !check_repeats(series, error))
        return false;
    if (series->targets->program->original && first->verdict == VERDICT_TIME_LIMIT &&
        !check_hangs(series, error))
        return false;

    /* For an external problem, only stored tests fail without validation. */
    bool is_stored_test =
        !result->was_first_validated &&
        span_equals(buffer_span(&result->input.text), buffer_span(&result->first_input.text));
    if (jury_knows_answers(search->jury) || is_stored_test)
        return true; /* its answer is not in question */
    return judge_by_majority(series, &result->input, &result->agreement, &result->failure, error) &&
           (search_has_failure(result) || judge_first_input(series, error));
}

static struct series series_for(struct search *search, struct target *target, unsigned worker) {
    return (struct series){search, target, 1, search->jury->limits, .worker = worker};
}

bool settle(struct search *search, struct target *target, unsigned worker, struct error *error) {
    struct series series = series_for(search, target, worker);
    bool ok =
        (!search_has_failure(&target->result) || shrink(series, error)) && confirm(&series, error);
    target->state = TARGET_SETTLED;
    return ok;
}

bool search_repeat(struct search *search, struct target *target, const struct search_result *other,
                   unsigned worker, struct outcome *outcome, struct error *error) {
    struct series series = series_for(search, target, worker);
    for (int i = 0; i < REPEATS; i++) {
        AUTO_FREE(result) result = {0};
        if (!start_target(&series, target, &other->input, content_of(&other->agreement.answer),
                          &result, error))
            return false;
        *outcome = result.outcome;
        if (outcome->verdict == VERDICT_OK || is_past_limit(outcome->verdict))
            break;
    }
    return true;
}

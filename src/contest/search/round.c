/* Makes the input of a round, tries it and counts it; and plays a series of rounds on the pool. */
#include "contest/search/round.h"

#include <unistd.h>

#include "contest/jury/jury.h"
#include "support/base/clock.h"

enum {
    SEEDS_APART = 1000 * 1000, /* the generator's seeds, for each --seed */

    /* An illegal input may make a program hang, so until it is validated each gets only this. */
    UNVALIDATED_MS = 200,

    /* What a start costs, roughly, in starts of a compiled program. The sample does not rest
     * on measured times, since the order of the inputs must not depend on the clock. */
    SLOW_START = 32,
    STARTS_A_VALIDATION = 128,
    MS_A_COST = 5, /* where a start is measured after all: coarse, so that chance plays no part */
    COSTLY_TIMES = 8,
    SAMPLE_BURST = 8, /* so many in a row are validated, by several workers at once */
};

static const struct package_test *settings_of(const struct search *search) {
    const struct package *package = search->jury->package;
    return package && !jury_knows_answers(search->jury) ? package_model_test(package) : NULL;
}

/* The user's own command may be anything, and mostly is compiled. */
static bool is_quick(const struct program *program) {
    return !program || !program->sources || program_starts_quickly(program);
}

static void clear_reactions(struct round *round) {
    for (size_t i = 0; i < reaction_count(round); i++)
        result_free(&reaction_at(round, i)->result);
    buffer_free(&round->reactions);
}

void round_free(void *round) {
    struct round *self = round;
    clear_reactions(self);
    buffer_free(&self->input.text);
    spool_free(&self->answer);
}

/* --- Trying an input --- */

static bool run_target(const struct series *series, const struct target *target,
                       struct test_run run, struct result *result, struct error *error) {
    const struct search *search = series->search;
    run.jury = search->jury;
    run.solution = target->program;
    run.limits = limits_within(run.limits, target->stop_ns);
    run.keeps_streams = search->keeps_streams;
    run.kept_verdicts = is_quick(target->program) ? 0 : PASSED; /* a quick one is not worth it */
    bool ok = search->contest->run_test(&run, result, error);
    name_if_unjudged(target->program, &result->outcome);
    return ok;
}

bool start_target(const struct series *series, const struct target *target,
                  const struct new_input *input, struct content answer, struct result *result,
                  struct error *error) {
    struct jury_test test = view_input(input, &(struct spool){0});
    test.answer = answer;
    test.has_answer = !jury_knows_answers(series->search->jury);
    struct test_run run = {.test = &test,
                           .launcher = launcher_of(series->search->contest, series->worker),
                           .limits = series->limits};
    return run_target(series, target, run, result, error);
}

/* Makes the round a jury-error that names the program: "the ROLE NAME DEED: MESSAGE". */
static void blame(struct round *round, const char *role, const struct program *program,
                  const char *deed, const char *reason) {
    AUTO_FREE(buffer) message = {0};
    escaped_printf(&message, "the %s %s %s: %s", role, program->sources->name, deed, reason);
    round->outcome = (struct outcome){0};
    outcome_note(&round->outcome, VERDICT_JURY_ERROR, 0, buffer_span(&message));
}

static bool validate(const struct search *search, struct round *round, struct error *error) {
    struct jury_test test = view_input(&round->input, &(struct spool){0});
    struct check check = {&test, .launcher = launcher_of(search->contest, round->worker),
                          .outcome = &round->outcome};
    if (!search->has_quick_validators)
        check.kept_verdicts = PASSED | VERDICT_BIT(VERDICT_BAD_INPUT);
    bool ok = round->is_legal || jury_validate(search->jury, &check, error);
    round->is_legal = round->outcome.verdict == VERDICT_OK;
    return ok;
}

/* Without a target, the reference fills the round's answer. `most_ns` is 0 for the usual limit. */
static bool start_once(const struct series *series, struct round *round,
                       const struct target *target, uint64_t most_ns, struct result *result,
                       struct error *error) {
    const struct search *search = series->search;
    struct jury_test test = view_input(&round->input, &(struct spool){0});
    if (!target) {
        spool_free(&round->answer);
        return accepted_answer(search->accepted, &test, round->worker, most_ns, &result->outcome,
                               &round->answer, error);
    }
    test.answer = content_of(&round->answer);
    test.has_answer = !jury_knows_answers(search->jury);
    struct test_run run = {.test = &test,
                           .launcher = launcher_of(search->contest, round->worker),
                           .limits = limits_within(series->limits, most_ns)};
    return run_target(series, target, run, result, error);
}

static bool is_wanted(const struct series *series, enum verdict verdict) {
    return series->is_shrinking ? verdict == series->targets->result.first_outcome.verdict
                                : verdict != VERDICT_OK;
}

/* A failure counts only on a legal input, so it is here that the validators are asked. */
static bool start(const struct series *series, struct round *round, const struct target *target,
                  struct result *result, struct error *error) {
    if (round->is_legal || jury_knows_answers(series->search->jury))
        return start_once(series, round, target, 0, result, error);
    if (!start_once(series, round, target, (uint64_t)UNVALIDATED_MS * NS_PER_MS, result, error))
        return false;
    bool was_stopped = result->outcome.verdict == VERDICT_TIME_LIMIT || result->outcome.lacks_tool;
    bool matters = was_stopped || is_wanted(series, result->outcome.verdict) ||
                   (!target && result->outcome.verdict != VERDICT_OK && series->search->makes_test);
    if (matters && round->outcome.verdict == VERDICT_OK && !validate(series->search, round, error))
        return false;
    if (!was_stopped || !round->is_legal)
        return true;
    result_free(result);
    *result = (struct result){0};
    return start_once(series, round, target, 0, result, error);
}

static bool is_due(const struct target *target, uint64_t number) {
    return target->stride > 0 && number <= target->last && number % target->stride == 0;
}

/* The reference has left no answer, so only itself can be tried. */
static bool try_without_answer(const struct series *series, struct round *round,
                               const struct outcome *answering, struct error *error) {
    const struct program *reference = accepted_at(series->search->accepted, 0);
    for (size_t i = 0; i < target_count(series->search); i++)
        if (target_at(series->search, i)->program == reference)
            round->reference_failure = *answering;
    for (size_t i = 0; i < series->target_count; i++) {
        struct reaction *reaction = reaction_at(round, i);
        struct outcome *outcome = &reaction->result.outcome;
        if (series->targets[i].program != reference)
            continue;
        reaction->has_started = series->targets[i].stride > 0;
        if (reaction->has_started &&
            !start(series, round, &series->targets[i], &reaction->result, error))
            return false;
        if (outcome->verdict != answering->verdict && !outcome->lacks_tool)
            *outcome = (struct outcome){0}; /* it has failed by chance */
        return true;
    }
    bool is_wrong = answering->verdict == VERDICT_WRONG_ANSWER;
    blame(round, "reference", reference, is_wrong ? "is rejected by the checker" : "gave no answer",
          answering->message);
    return true;
}

/* A failure that a mutant shares with its original is not the slip's, so it goes to the original.
 */
static bool pass_on_if_shared(const struct series *series, struct round *round, size_t index,
                              struct error *error) {
    const struct target *mutant = &series->targets[index];
    struct result *failure = &reaction_at(round, index)->result;
    struct target original = {mutant->program->original, .stop_ns = mutant->stop_ns};
    AUTO_FREE(result) own = {0};
    if (!original.program || original.program == accepted_at(series->search->accepted, 0) ||
        !is_failure(&failure->outcome) || !round->is_legal)
        return true;
    if (!start_once(series, round, &original, 0, &own, error))
        return false;
    if (own.outcome.verdict == VERDICT_OK)
        return true;
    failure->outcome = (struct outcome){0};
    for (size_t i = 0; i < index; i++)
        if (series->targets[i].program == original.program && !reaction_at(round, i)->has_started)
            *reaction_at(round, i) = (struct reaction){true, {.outcome = own.outcome}};
    return true;
}

/* An input on which the reference takes many times its usual time costs that for each mutant. Such
 * inputs are needed too, and get half of a fixed time. */
static bool is_affordable(struct search *search, uint64_t answer_ns) {
    if (search->least_answer_ns == 0 || answer_ns < search->least_answer_ns)
        search->least_answer_ns = answer_ns;
    bool is_costly = answer_ns > COSTLY_TIMES * search->least_answer_ns;
    if (is_costly && search->costly_ns + answer_ns > search->cheap_ns)
        return false;
    *(is_costly ? &search->costly_ns : &search->cheap_ns) += answer_ns;
    return true;
}

static bool try_round(const struct series *series, struct round *round, struct error *error) {
    const struct search *search = series->search;
    round->is_tried = true;
    buffer_push(&round->reactions, series->target_count * sizeof(struct reaction));
    if (!jury_knows_answers(search->jury)) {
        AUTO_FREE(result) answering = {0};
        round->input.settings = settings_of(search);
        if (round->is_sample && !validate(search, round, error))
            return false;
        uint64_t start_ns = wall_ns();
        if (round->outcome.verdict == VERDICT_OK && !start(series, round, NULL, &answering, error))
            return false;
        if (search->is_time_fixed && series->origin == FROM_EDITOR &&
            round->outcome.verdict == VERDICT_OK && answering.outcome.verdict == VERDICT_OK &&
            jury_needs_answers(search->jury) &&
            !is_affordable(series->search, wall_ns() - start_ns))
            return true;
        if (round->is_legal && answering.outcome.verdict >= VERDICT_JURY_ERROR)
            round->outcome = answering.outcome;
        else if (answering.outcome.verdict != VERDICT_OK)
            return !round->is_legal || try_without_answer(series, round, &answering.outcome, error);
    }
    if (round->outcome.verdict != VERDICT_OK)
        return true;
    /* The others go on after a rejection, for forget_if_unasked(), unless the clock decides anyway.
     */
    for (size_t i = 0; i < series->target_count &&
                       (round->outcome.verdict == VERDICT_OK || !search->is_time_fixed);
         i++) {
        struct target *target = &series->targets[i];
        struct reaction *reaction = reaction_at(round, i);
        reaction->has_started = is_due(target, round->number);
        if (reaction->has_started && !(start(series, round, target, &reaction->result, error) &&
                                       pass_on_if_shared(series, round, i, error)))
            return false;
        /* A race here is harmless: at worst we run a round that does not count. */
        if (round->outcome.verdict == VERDICT_OK &&
            is_wanted(series, reaction->result.outcome.verdict))
            target->last = smaller(round->number, target->last);
    }
    return true;
}

/* --- Making one --- */

/* It counts from 1 for the default --seed, and fits an int. */
static uint32_t generator_seed(const struct search *search, uint64_t round) {
    return (uint32_t)(((search->rounds.seed - 1) * SEEDS_APART + round) % INT32_MAX) + 1;
}

bool generate_input(const struct search *search, uint64_t round, unsigned worker,
                    struct buffer *out, struct outcome *outcome, struct error *error) {
    const struct jury *jury = search->jury;
    struct launcher *launcher = launcher_of(search->contest, worker);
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

static bool play_generated(const struct series *series, struct round *round, struct error *error) {
    const struct search *search = series->search;
    struct buffer *text = &round->input.text;
    round->is_tried = true;
    if (!generate_input(search, round->number, round->worker, text, &round->outcome, error))
        return false;
    if (round->outcome.verdict != VERDICT_OK ||
        (series->is_shrinking && text->size >= series->size_to_beat))
        return true;
    if (!try_round(series, round, error))
        return false;
    if (round->outcome.verdict == VERDICT_BAD_INPUT)
        blame(round, "generator", &search->jury->generators.items->program,
              "printed an illegal input", round->outcome.message);
    return true;
}

/* Only `stress` plays these, and it has one target. */
static bool play_stored(const struct series *series, struct round *round, struct error *error) {
    const struct accepted *accepted = series->search->accepted;
    const struct jury_test *test = &stored_at(accepted, round->number)->test;
    struct reaction *reaction = buffer_push(&round->reactions, sizeof *reaction);
    struct series own = {series->search, .limits = series->limits, .worker = round->worker};
    round->is_tried = reaction->has_started = true;
    round->input.settings = test->settings;
    return load_stored(accepted, round->number, round->worker, &round->input.text, error) &&
           start_target(&own, series->targets, &round->input, test->answer, &reaction->result,
                        error);
}

static bool play_round(const struct series *series, struct round *round, struct error *error) {
    const struct search *search = series->search;
    struct buffer *text = &round->input.text;
    switch (series->origin) {
    case FROM_GENERATOR:
        return play_generated(series, round, error);
    case FROM_STORED_TESTS:
        return play_stored(series, round, error);
    case FROM_SOURCE:
        if (!search->source->draw(search->source, search->rounds.seed, round->number, &round->input,
                                  error))
            return false;
        break;
    case FROM_EDITOR:
        editor_draw(search->editor, random_sequence(search->rounds.seed, round->number), text,
                    &round->steps);
        break;
    case FROM_SHRINKER:
        shrinker_propose(series->shrinker, round->number, text);
        break;
    }
    if (text->size > 0 && !try_round(series, round, error))
        return false;
    /* The editor favours new answers. Where there are none, each input counts as one. */
    struct content hashed = jury_needs_answers(search->jury)
                                ? content_of(&round->answer)
                                : view_input(&round->input, &(struct spool){0}).input;
    return series->origin != FROM_EDITOR || !round->is_sample ||
           content_hash(hashed, &round->answer_hash, error);
}

/* --- Counting it --- */

/* The target takes what `failure` owns. */
static void stop_target(const struct series *series, struct target *target,
                        const struct round *round, struct result *failure) {
    struct search_result *result = &target->result;
    buffer_free(&result->input.text);
    result_free(&result->failure);
    result->input = copy_input(&round->input);
    result->failure = *failure;
    *failure = (struct result){0};
    target->state = TARGET_STOPPED;
    target->last = round->number;
    if (series->is_shrinking)
        return;
    result->first_input = copy_input(&round->input);
    result->first_outcome = result->failure.outcome;
    result->was_first_validated = round->is_legal;
    result->first_number = round->number;
    result->round = series->search->summary.rounds_run;
    if (series->origin == FROM_GENERATOR)
        result->generator_seed = generator_seed(series->search, round->number);
}

static void add_to_summary(const struct series *series, const struct round *round) {
    struct search *search = series->search;
    struct search_summary *summary = &search->summary;
    bool is_new = series->origin == FROM_EDITOR || series->origin == FROM_GENERATOR;
    bool is_rejected = round->outcome.verdict == VERDICT_BAD_INPUT;
    search->vain_draws +=
        is_rejected || !round->is_tried || round->reference_failure.verdict != VERDICT_OK;
    if (!round->is_tried)
        return;
    summary->rounds_run++;
    summary->sample_count += is_new && round->is_sample;
    summary->sample_legal += is_new && round->is_sample && round->is_legal;
    summary->has_unvalidated |= is_new && !round->is_sample;
    if (is_rejected && summary->rejected_count++ == 0)
        summary->first_rejection = round->outcome;
}

static void note_reference_failure(struct search *search, const struct round *round) {
    struct jury_finding *skipped = &search->summary.reference_failure;
    if (round->reference_failure.verdict != VERDICT_OK && skipped->line.size == 0) {
        escaped_printf(
            &skipped->line,
            "an accepted solution fails on a new input: %s gets %s (%s)" MAY_ALLOW_TOO_MUCH,
            accepted_at(search->accepted, 0)->sources->name,
            verdict_name(round->reference_failure.verdict), round->reference_failure.message);
        buffer_add(&skipped->input, buffer_span(&round->input.text));
    }
}

static void add_to_totals(struct search_totals *totals, const struct round *round,
                          const struct result *result) {
    uint64_t cpu_ns = result->usage.largest.cpu_ns;
    totals->least_cpu_ns = totals->starts > 0 ? smaller(totals->least_cpu_ns, cpu_ns) : cpu_ns;
    totals->starts++;
    totals->failed_starts += result->outcome.verdict != VERDICT_OK;
    totals->cases += larger(round->input.case_count, 1);
    totals->cases_right += result->outcome.right;
    totals->cpu_ns += cpu_ns;
}

/* A worker may have run a target that an earlier round has closed. If only its failure has had the
 * validators asked, their word must not count, since one worker would not have heard it. */
static void forget_if_unasked(const struct series *series, struct round *round) {
    bool has_started = false;
    for (size_t i = 0; i < reaction_count(round); i++) {
        const struct reaction *reaction = reaction_at(round, i);
        if (series->targets[i].state == TARGET_OPEN &&
            reaction->result.outcome.verdict != VERDICT_OK)
            return;
        has_started |= reaction->has_started;
    }
    if (has_started)
        round->outcome = (struct outcome){0};
}

void count_round(struct series *series, struct round *round) {
    forget_if_unasked(series, round);
    note_reference_failure(series->search, round);
    if (series->is_shrinking)
        series->targets->result.shrink_attempts += round->is_tried;
    else
        add_to_summary(series, round);
    for (size_t i = 0; i < series->target_count; i++) {
        struct target *target = &series->targets[i];
        if (target->state != TARGET_OPEN)
            continue;
        /* One target is enough to tell of the jury's trouble, and the others go on. */
        if (round->outcome.verdict >= VERDICT_JURY_ERROR && !series->is_shrinking)
            stop_target(series, target, round, &(struct result){.outcome = round->outcome});
        if (round->outcome.verdict != VERDICT_OK || i >= reaction_count(round))
            return;
        struct reaction *reaction = reaction_at(round, i);
        if (!reaction->has_started)
            continue;
        add_to_totals(&target->totals, round, &reaction->result);
        if (is_wanted(series, reaction->result.outcome.verdict)) {
            stop_target(series, target, round, &reaction->result);
        } else if (!series->is_shrinking && series->origin != FROM_STORED_TESTS &&
                   !series->search->from && ++target->rounds == series->search->rounds.count) {
            target->state = TARGET_CLOSED;
            target->last = round->number;
            series->search->summary.end = OUT_OF_ROUNDS;
        }
    }
}

bool check_budget_spent(const struct series *series) {
    struct search_result *result = &series->targets->result;
    result->is_over_budget =
        result->shrink_attempts >= SHRINK_ATTEMPTS || wall_ns() > series->deadline_ns;
    return result->is_over_budget;
}

/* --- A series --- */

struct series series_of(struct search *search, enum origin origin) {
    return (struct series){search,
                           target_at(search, 0),
                           target_count(search),
                           search->jury->limits,
                           search->deadline_ns,
                           .origin = origin};
}

/* Where the clock ends the search anyway, its quickest start so far is the better guess. */
static unsigned cost_of(const struct series *series, const struct target *target) {
    if (series->search->is_time_fixed && target->totals.starts > 0)
        return 1 + (unsigned)whole_ms(target->totals.least_cpu_ns) / MS_A_COST;
    return is_quick(target->program) ? 1 : SLOW_START;
}

/* Each open target gets about the same time, so one that is slow to start gets only some of the
 * rounds while there are quicker ones. */
static void set_strides(const struct series *series, bool takes_all) {
    struct target *end = series->targets + series->target_count;
    size_t least = SIZE_MAX;
    for (struct target *target = series->targets; target < end; target++)
        if (target->state == TARGET_OPEN)
            least = smaller(least, (size_t)cost_of(series, target) * target->rarity);
    for (struct target *target = series->targets; target < end; target++) {
        target->last = UINT64_MAX;
        target->stride = target->state != TARGET_OPEN ? 0
                         : takes_all
                             ? 1
                             : (unsigned)((size_t)cost_of(series, target) * target->rarity / least);
    }
}

/* Slow validators get a sample, which thins out as the editor learns. They get every input if the
 * programs are slow too. */
static unsigned sample_stride(const struct series *series) {
    const struct search *search = series->search;
    bool has_quick_target = false;
    size_t starts = 1;
    for (size_t i = 0; i < series->target_count; i++) {
        bool is_open = series->targets[i].state == TARGET_OPEN;
        has_quick_target |= is_open && is_quick(series->targets[i].program);
        starts += is_open;
    }
    if (search->has_quick_validators || jury_knows_answers(search->jury) || !has_quick_target ||
        !is_quick(accepted_at(search->accepted, 0)) ||
        (series->origin == FROM_GENERATOR && !is_quick(&search->jury->generators.items->program)))
        return 1;
    if (series->is_shrinking)
        return 0;
    return 1 + (unsigned)smaller(series->first / SAMPLE_BURST / 2, STARTS_A_VALIDATION / starts);
}

bool try_alone(struct series *series, struct round *round, struct error *error) {
    set_strides(series, true);
    round->worker = series->worker;
    round->is_sample = true;
    return try_round(series, round, error);
}

enum attempt search_attempt(struct series *series, struct new_input input, struct error *error) {
    struct round round = {.input = input};
    enum attempt attempt = ATTEMPT_STOP;
    if (!series->is_shrinking || !check_budget_spent(series)) {
        series->targets->state = TARGET_OPEN;
        attempt = try_alone(series, &round, error) ? ATTEMPT_PASSES : ATTEMPT_ERROR;
    }
    if (attempt == ATTEMPT_PASSES)
        count_round(series, &round);
    round_free(&round);
    bool fails = attempt == ATTEMPT_PASSES && series->targets->state == TARGET_STOPPED;
    return fails ? ATTEMPT_FAILS : attempt;
}

struct player {
    struct series *series;
    atomic_bool is_enough; /* no more rounds need begin */
    bool has_ended;        /* no more rounds count */
};

static bool is_any_left(const struct series *series, uint64_t number) {
    for (size_t i = 0; i < series->target_count; i++)
        if (series->targets[i].stride > 0 && number <= series->targets[i].last)
            return true;
    return false;
}

static bool work_on_round(void *state, struct iteration iteration, struct error *error) {
    struct player *self = state;
    const struct series *series = self->series;
    struct round *round = iteration.result;
    round->number = series->first + iteration.number;
    round->worker = iteration.worker;
    round->is_sample =
        series->sample_stride > 0 && round->number / SAMPLE_BURST % series->sample_stride == 0;
    bool ok = !is_any_left(series, round->number) || play_round(series, round, error);
    if (!is_any_left(series, round->number + 1) || wall_ns() > series->deadline_ns)
        self->is_enough = true;
    return ok;
}

/* Rounds after the last one may have run too, on other workers. They do not count. */
static bool emit_round(void *state, struct iteration iteration, struct error *error) {
    (void)error;
    struct player *self = state;
    struct series *series = self->series;
    struct round *round = iteration.result;
    struct span input = buffer_span(&round->input.text);
    if (self->has_ended)
        return true;
    count_round(series, round);
    series->played++;
    if (round->is_tried && series->origin == FROM_SHRINKER)
        shrinker_note(series->shrinker, input);
    /* Whether another input is validated may be chance, so only the sample teaches the editor. */
    if (round->is_tried && series->origin == FROM_EDITOR)
        editor_note(series->search->editor, input, round->is_sample ? &round->steps : NULL,
                    round->is_legal, round->answer_hash);
    bool has_open = false;
    for (size_t i = 0; i < series->target_count; i++)
        has_open |= series->targets[i].state == TARGET_OPEN;
    if (!has_open || (series->is_shrinking && check_budget_spent(series)))
        self->is_enough = self->has_ended = true;
    return true;
}

bool play_series(struct series *series, struct error *error) {
    struct player player = {series, .has_ended = false};
    series->played = 0;
    series->sample_stride = sample_stride(series);
    set_strides(series, series->origin == FROM_SOURCE);
    return loop_run(&(struct loop){.state = &player,
                                   .count = series->count,
                                   .threads = series->search->threads,
                                   .cancel = series->search->contest->toolchain->cancel,
                                   .result_size = sizeof(struct round),
                                   .work = work_on_round,
                                   .emit = emit_round,
                                   .free_result = round_free,
                                   .is_enough = &player.is_enough},
                    error);
}

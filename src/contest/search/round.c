/* Makes the input of a round, and tries it on the targets. */
#include "contest/search/round.h"

#include <unistd.h>

#include "contest/jury/jury.h"
#include "support/base/clock.h"

enum {
    SEEDS_APART = 1000 * 1000, /* the generator's seeds, for each --seed */

    /* An illegal input may make a program hang, so until it is validated each gets only this. */
    UNVALIDATED_MS = 200,
    COSTLY_TIMES = 8, /* see is_affordable() */
};

static const struct package_test *settings_of(const struct search *search) {
    const struct package *package = search->jury->package;
    return package && !jury_knows_answers(search->jury) ? package_model_test(package) : NULL;
}

bool is_quick(const struct program *program) {
    return !program || !program->sources || program_starts_quickly(program);
}

void round_free(void *round) {
    struct round *self = round;
    for (size_t i = 0; i < reaction_count(self); i++)
        result_free(&reaction_at(self, i)->result);
    buffer_free(&self->reactions);
    buffer_free(&self->input.text);
    spool_free(&self->answer);
}

/* --- Trying an input --- */

static bool run_target(const struct search *search, const struct target *target,
                       const struct new_input *input, struct content answer, unsigned worker,
                       struct limits limits, struct result *result, struct error *error) {
    struct jury_test test = view_input(input, &(struct spool){0});
    test.answer = answer;
    test.has_answer = !jury_knows_answers(search->jury);
    struct test_run run = {.jury = search->jury,
                           .solution = target->program,
                           .test = &test,
                           .launcher = launcher_of(search->contest, worker),
                           .limits = limits_within(limits, target->stop_ns),
                           .keeps_streams = search->keeps_streams};
    run.kept_verdicts = is_quick(target->program) ? 0 : PASSED; /* a quick one is not worth it */
    bool ok = search->contest->run_test(&run, result, error);
    name_if_unjudged(target->program, &result->outcome);
    return ok;
}

bool start_target(const struct series *series, const struct target *target,
                  const struct new_input *input, struct content answer, struct result *result,
                  struct error *error) {
    return run_target(series->search, target, input, answer, series->worker, series->limits, result,
                      error);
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
    if (target)
        return run_target(search, target, &round->input, content_of(&round->answer), round->worker,
                          limits_within(series->limits, most_ns), result, error);
    struct jury_test test = view_input(&round->input, &(struct spool){0});
    spool_free(&round->answer);
    return accepted_answer(search->accepted, &test, round->worker, most_ns, &result->outcome,
                           &round->answer, error);
}

bool is_wanted(const struct series *series, enum verdict verdict) {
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

bool try_round(const struct series *series, struct round *round, struct error *error) {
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

uint32_t generator_seed(const struct search *search, uint64_t round) {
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
    round->is_tried = reaction->has_started = true;
    round->input.settings = test->settings;
    return load_stored(accepted, round->number, round->worker, &round->input.text, error) &&
           run_target(series->search, series->targets, &round->input, test->answer, round->worker,
                      series->limits, &reaction->result, error);
}

bool play_round(const struct series *series, struct round *round, struct error *error) {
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

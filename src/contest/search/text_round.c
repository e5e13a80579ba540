/* Tries one input of an external problem, and asks the panel about the one that fails. */
#include "contest/search/text_round.h"

#include "contest/jury/jury.h"

enum { SEEDS_APART = 1000 * 1000 }; /* the generator's seeds, for each --seed */

/* It counts from 1 for the default --seed, and fits an int. */
uint32_t generator_seed(const struct search *search, uint64_t number) {
    return (uint32_t)(((search->options->rounds.seed - 1) * SEEDS_APART + number) % INT32_MAX) + 1;
}

bool text_generate(const struct search *search, uint64_t number, unsigned worker,
                   struct round *round, struct error *error) {
    return external_generate(search->options->jury, generator_seed(search, number),
                             &search->options->launchers[worker], &round->input,
                             &round->result.outcome, error);
}

/* `view` must last as long as the test. */
static struct jury_test test_of(const struct buffer *input, const struct package_test *settings,
                                struct spool *view) {
    *view = (struct spool){.tail = *input};
    return (struct jury_test){
        .input = content_of(view), .settings = settings, .first_case = 1, .case_count = 1};
}

bool text_run(const struct search *search, unsigned worker, struct round *round,
              struct content answer, struct error *error) {
    const struct search_options *options = search->options;
    struct spool view;
    struct jury_test test = test_of(&round->input, round->settings, &view);
    test.answer = answer;
    test.has_answer = true;
    round->count = 1;
    return run_test(&(struct test_run){.jury = options->jury,
                                       .solution = options->solution,
                                       .test = &test,
                                       .launcher = &options->launchers[worker],
                                       .limits = search->limits,
                                       .keeps_streams = options->keeps_streams},
                    &round->result, error);
}

void text_blame(struct round *round, const char *role, const struct program *program,
                const char *deed, const struct outcome *outcome) {
    struct buffer message = {0};
    buffer_printf(&message, "the %s ", role);
    add_escaped(&message, span_of(program->sources->name), ESCAPE_CONTROLS);
    buffer_printf(&message, " %s: %s", deed, outcome->message);
    round->result.outcome = (struct outcome){0};
    outcome_note(&round->result.outcome, VERDICT_JURY_ERROR, 0, buffer_span(&message));
    buffer_free(&message);
}

bool text_try(const struct search *search, unsigned worker, struct round *round,
              struct error *error) {
    const struct search_options *options = search->options;
    const struct program *reference = panel_reference(options->panel);
    struct outcome *outcome = &round->result.outcome;
    struct outcome prepared = {0};
    struct spool answer = {0};
    struct spool view;
    round->settings = search->settings;
    struct jury_test test = test_of(&round->input, round->settings, &view);
    bool ok = panel_prepare(options->panel, &test, &options->launchers[worker], &prepared, &answer,
                            error) &&
              external_digest(&(struct jury_test){.input = jury_needs_answers(options->jury)
                                                               ? content_of(&answer)
                                                               : test.input},
                              &round->answer, error);
    round->is_rejected = prepared.verdict == VERDICT_BAD_INPUT;
    round->is_legal = !round->is_rejected && prepared.verdict != VERDICT_JURY_ERROR;
    if (!round->is_legal) {
        *outcome = prepared;
        outcome->verdict = round->is_rejected ? VERDICT_OK : VERDICT_JURY_ERROR;
    } else if (prepared.verdict == VERDICT_OK || reference == options->solution) {
        ok = ok && text_run(search, worker, round, content_of(&answer), error);
        if (prepared.verdict != VERDICT_OK && outcome->verdict != prepared.verdict)
            *outcome = (struct outcome){0}; /* it failed by chance, and left no answer */
    } else if (options->is_reference_searched) {
        round->passed_over = prepared;
    } else {
        ok = ok && DONE_(text_blame(round, "reference", reference,
                                    prepared.verdict == VERDICT_WRONG_ANSWER
                                        ? "is rejected by the checker"
                                        : "gave no answer",
                                    &prepared));
    }
    spool_free(&answer);
    return ok;
}

/* --- The last word --- */

/* Asks the panel about `input`. If its members disagree, `*failure` is the solution's verdict by
 * the answer of most of them, and ok if there is no such answer. */
static bool ask_panel(struct search *search, const struct buffer *input, struct poll *poll,
                      struct result *failure, struct error *error) {
    const struct search_options *options = search->options;
    struct search_result *result = search->result;
    struct round round = {.input = *input, .settings = search->settings};
    struct spool view;
    struct jury_test test = test_of(input, round.settings, &view);
    if (!panel_poll(options->panel, &test, options->launchers, poll, error))
        return false;
    if (poll->dissents.size > 0 && !options->panel->are_all_vetted) {
        poll_free(poll);
        if (!panel_vet_all(options->panel, error) ||
            !panel_poll(options->panel, &test, options->launchers, poll, error))
            return false;
    }
    result->has_dissent |= poll->dissents.size > 0;
    if (poll->finding.size == 0 && failure->outcome.verdict != VERDICT_OK)
        return true;
    if (result->finding.size == 0) {
        buffer_add(&result->finding, buffer_span(&poll->finding));
        buffer_add(&result->finding_input, buffer_span(input));
    }
    bool ok = !poll->has_majority || text_run(search, 0, &round, content_of(&poll->answer), error);
    result_free(failure);
    *failure = round.result;
    return ok;
}

/* Shrinking may lead to a corner in which the accepted solutions disagree. The input that was found
 * may still be a good one. */
static bool ask_about_first_input(struct search *search, struct error *error) {
    struct search_result *result = search->result;
    struct search_result other = {0};
    bool ok = ask_panel(search, &search->first_input, &other.poll, &other.failure, error);
    if (ok && search_has_failure(&other)) {
        struct search_result shrunk = *result;
        result->poll = other.poll;
        result->failure = other.failure;
        result->input = search->first_input;
        other.poll = shrunk.poll;
        other.failure = shrunk.failure;
        search->first_input = shrunk.input;
    }
    search_free(&other);
    return ok;
}

/* The solution is not at fault. Where it was the reference, the other accepted solutions say more.
 */
static bool note_jury_error(struct search *search, struct error *error) {
    const struct search_options *options = search->options;
    struct search_result *result = search->result;
    struct outcome outcome = result->failure.outcome;
    if (search->is_legal && member_count(options->panel) > options->jury->references.count &&
        !ask_panel(search, &result->input, &result->poll, &result->failure, error))
        return false;
    if (result->finding.size > 0)
        return true;
    result->poll.has_majority = false;
    buffer_puts(&result->finding, outcome.message);
    buffer_add(&result->finding_input, buffer_span(&result->input));
    return true;
}

bool text_settle(struct search *search, struct error *error) {
    struct search_result *result = search->result;
    bool ok = true;
    if (result->failure.outcome.verdict == VERDICT_OK)
        return true;
    if (!search_has_failure(result))
        ok = note_jury_error(search, error);
    /* A stored test has its answer. */
    else if (search->is_legal || search->first_input.size != result->input.size)
        ok = ask_panel(search, &result->input, &result->poll, &result->failure, error) &&
             (search_has_failure(result) || ask_about_first_input(search, error));
    return ok;
}

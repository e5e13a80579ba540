/* Gets the answer to a new input: quickly from the reference, or surely from all the accepted. */
#include "contest/jury/jury.h"
#include "contest/search/accepted.h"

void name_if_unjudged(const struct program *program, struct outcome *outcome) {
    if (!outcome->lacks_tool || !program->sources)
        return;
    AUTO_FREE(buffer) message = {0};
    escaped_printf(&message, "%s: %s", program->sources->name, outcome->message);
    outcome_set_message(outcome, buffer_span(&message));
}

/* With `output`, what it prints goes there and is not judged. A crash gets its last words. */
static bool run_accepted(const struct accepted *self, size_t index, const struct jury_test *test,
                         unsigned worker, uint64_t most_ns, struct outcome *outcome,
                         struct spool *output, struct error *error) {
    struct test_run run = {&self->problem->jury,
                           accepted_at(self, index),
                           test,
                           launcher_of(self->contest, worker),
                           .limits.cpu_ns = most_ns,
                           .answer = output};
    struct failure ending;
    AUTO_FREE(buffer) message = {0};
    bool ok = run_solution(self->contest, run, &ending, error);
    struct span last = last_line(span_of(ending.evidence.last_lines));
    buffer_printf(&message, "%s%s", ending.outcome.message, last.size > 0 ? ": " : "");
    add_escaped(&message, last, ESCAPE_CONTROLS);
    *outcome = ending.outcome;
    outcome_set_message(outcome, buffer_span(&message));
    name_if_unjudged(run.solution, outcome);
    return ok;
}

static bool check_output(const struct accepted *self, struct jury_test test, unsigned worker,
                         const struct spool *answer, const struct spool *output,
                         struct outcome *outcome, struct error *error) {
    test.answer = content_of(answer);
    test.has_answer = true;
    struct check check = {.test = &test,
                          .output = content_of(output),
                          .launcher = launcher_partner(launcher_of(self->contest, worker)),
                          .outcome = outcome};
    return jury_check(&self->problem->jury, &check, error);
}

/* --- The reference --- */

bool accepted_answer(const struct accepted *self, const struct jury_test *test, unsigned worker,
                     uint64_t most_ns, struct outcome *outcome, struct spool *answer,
                     struct error *error) {
    const struct jury *jury = &self->problem->jury;
    if (!jury_needs_answers(jury) || accepted_count(self) == 0)
        return true;
    /* A checker may read only the input, and then nothing else would show a wrong reference. */
    return run_accepted(self, 0, test, worker, most_ns, outcome, answer, error) &&
           (outcome->verdict != VERDICT_OK || jury->checkers.count == 0 ||
            check_output(self, *test, worker, answer, answer, outcome, error));
}

/* --- All of them --- */

/* What one accepted solution has made of the input. */
struct reply {
    struct spool output;
    struct outcome ending;
    struct outcome outcome; /* by the output that was last taken for the answer */
};

/* Judges each reply by the output of one, and counts those that pass. */
static bool judge_replies(const struct accepted *self, const struct jury_test *test,
                          struct reply *replies, const struct reply *answer, size_t *passing,
                          struct error *error) {
    *passing = 0;
    for (struct reply *reply = replies; reply < replies + accepted_count(self); reply++) {
        reply->outcome = reply->ending;
        if (reply->ending.verdict == VERDICT_OK && jury_needs_answers(&self->problem->jury) &&
            !check_output(self, *test, 0, &answer->output, &reply->output, &reply->outcome, error))
            return false;
        *passing += reply->outcome.verdict == VERDICT_OK;
    }
    return true;
}

static void describe_disagreement(const struct accepted *self, const struct reply *replies,
                                  size_t passing, struct agreement *agreement) {
    struct buffer *out = &agreement->trouble;
    bool is_named = accepted_at(self, 0)->is_of_jury;
    bool is_alone = accepted_count(self) == 1;
    buffer_printf(out, "the %s on a new input: ",
                  is_alone       ? is_named ? "reference fails" : "accepted solution fails"
                  : is_named     ? "reference and the accepted solutions disagree"
                  : passing == 0 ? "accepted solutions all fail"
                                 : "accepted solutions disagree");
    const char *after_last = passing > 1 ? " agree; " : " has one answer; ";
    for (size_t i = 0, named = 0; i < accepted_count(self); i++)
        if (replies[i].outcome.verdict == VERDICT_OK)
            escaped_printf(out, "%s%s", accepted_at(self, i)->sources->name,
                           ++named < passing ? ", " : after_last);
    for (size_t i = 0; i < accepted_count(self); i++) {
        struct failed_solution failed = {accepted_at(self, i), replies[i].outcome};
        if (failed.outcome.verdict == VERDICT_OK)
            continue;
        escaped_printf(out, "%s%s gets %s (%s)", agreement->failed.size > 0 ? "; " : "",
                       failed.program->sources->name, verdict_name(failed.outcome.verdict),
                       failed.outcome.message);
        buffer_append(&agreement->failed, &failed, sizeof failed);
    }
    if (!is_named || !is_alone)
        buffer_puts(out, MAY_ALLOW_TOO_MUCH);
}

/* A checker may accept many outputs, so each is taken for the answer in turn until most pass. */
static bool find_majority(const struct accepted *self, const struct jury_test *test,
                          struct reply *replies, struct agreement *agreement, struct error *error) {
    size_t count = accepted_count(self);
    struct reply *best = replies;
    size_t most = 0;
    size_t passing = 0;
    for (struct reply *reply = replies; reply < replies + count && 2 * most <= count; reply++) {
        if (reply->ending.verdict != VERDICT_OK)
            continue;
        if (!judge_replies(self, test, replies, reply, &passing, error))
            return false;
        best = passing > most ? reply : best;
        most = larger(passing, most);
    }
    agreement->has_majority = count == 0 || 2 * most > count;
    if (!agreement->has_majority && !judge_replies(self, test, replies, best, &passing, error))
        return false;
    agreement->answer = best->output;
    best->output = (struct spool){0};

    const struct outcome *undecided = NULL;
    for (size_t i = 0; i < count; i++)
        if (replies[i].outcome.verdict >= VERDICT_JURY_ERROR)
            undecided = &replies[i].outcome;
    if (undecided) {
        agreement->has_majority = false;
        agreement->lacks_tool = undecided->lacks_tool;
        buffer_puts(&agreement->trouble, undecided->message);
    } else if (passing < count) {
        describe_disagreement(self, replies, passing, agreement);
    }
    return true;
}

bool accepted_compare(struct accepted *self, const struct jury_test *test,
                      struct agreement *agreement, struct error *error) {
    bool has_outputs = jury_needs_answers(&self->problem->jury);
    struct reply *replies = allocate(accepted_count(self) + 1, sizeof *replies);
    bool ok = true;
    for (size_t i = 0; ok && i < accepted_count(self);) {
        struct reply *reply = &replies[i];
        ok = run_accepted(self, i, test, 0, 0, &reply->ending, has_outputs ? &reply->output : NULL,
                          error);
        if (i == 0 || !reply->ending.lacks_tool || !self->contest->toolchain->skips_missing) {
            i++;
            continue;
        }
        buffer_printf(&self->contest->notes, "The search went on without %s\n",
                      reply->ending.message);
        accepted_remove(self, accepted_at(self, i));
        spool_free(&reply->output);
    }
    ok = ok && find_majority(self, test, replies, agreement, error);
    for (size_t i = 0; i < accepted_count(self); i++)
        spool_free(&replies[i].output);
    free(replies);
    if (!ok || agreement->failed.size == 0 || self->have_passed_all)
        return ok;

    /* One that disagrees may fail a stored test too, and then has no say. */
    buffer_add(&self->open_disagreement, buffer_span(&agreement->trouble));
    size_t count = accepted_count(self);
    if (!accepted_test_doubted(self, agreement, error))
        return false;
    self->open_disagreement.size = 0;
    if (accepted_count(self) == count)
        return true;
    agreement_free(agreement);
    return accepted_compare(self, test, agreement, error);
}

bool has_failed(const struct agreement *agreement, const struct program *program) {
    for (size_t i = 0; i < failed_count(agreement); i++)
        if (failed_at(agreement, i)->program == program)
            return true;
    return false;
}

void agreement_free(struct agreement *agreement) {
    spool_free(&agreement->answer);
    buffer_free(&agreement->failed);
    buffer_free(&agreement->trouble);
    *agreement = (struct agreement){0};
}

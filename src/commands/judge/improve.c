/* Better tests from the solutions: new ones that break those that passed, and fewer of the old. */
#include <stdlib.h>

#include "base/path.h"
#include "commands/judge/judge.h"
#include "problems/generator.h"

struct strengthener {
    struct judge *judge;
    struct rounds rounds;
    struct bundle *bundle;
    struct buffer passing; /* of size_t: the solutions to try */
    bool is_one_each;      /* each worker has a solution to itself */
    struct names inputs;   /* those written, */
    struct buffer owners;  /* and of size_t, the solution that each was written for */
};

static struct submission *passing_at(const struct strengthener *self, uint64_t number) {
    return submission_at(self->judge, BUFFER_ITEMS(&self->passing, size_t)[number]);
}

static bool stress_one(void *state, struct iteration iteration, struct error *error) {
    const struct strengthener *self = state;
    struct job *job = self->judge->job;
    struct search_options options = {.jury = self->judge->options.jury,
                                     .solution = &passing_at(self, iteration.number)->build,
                                     .format.problem = self->judge->problem,
                                     .rounds = self->rounds,
                                     .launchers =
                                         &self->judge->options.launchers->items[iteration.worker],
                                     .threads = self->is_one_each ? 1 : job->threads,
                                     .io = &job->io,
                                     .kernel = job->kernel,
                                     .makes_test = true};
    return search_for_failure(&options, iteration.result, error);
}

static void free_stress(void *result) {
    search_free(result);
}

static bool write_breaking_test(struct strengthener *self, struct submission *submission,
                                const struct search_result *result, struct error *error) {
    struct buffer name = {0};
    buffer_puts(&name, "breaks-");
    for (struct span base = path_base(buffer_span(&submission->name)); base.size > 0;) {
        buffer_add(&name, span_cut(&base, '.'));
        buffer_puts(&name, base.size > 0 ? "-" : ".in");
    }
    bool ok = buffer_check(&name, error) &&
              bundle_add_test(self->bundle, buffer_span(&name), result->problem, result->cases.data,
                              found_case_count(result), error);
    buffer_add(&submission->breaking_test, buffer_span(&self->bundle->naming.input));
    buffer_free(&name);
    return ok;
}

static bool emit_stress(void *state, struct iteration iteration, struct error *error) {
    struct strengthener *self = state;
    const struct search_result *result = iteration.result;
    struct submission *submission = passing_at(self, iteration.number);
    self->judge->job->stats.program_cpu_ns += result->totals.cpu_ns;
    submission->broken = result->failure.outcome;
    if (result->failure.outcome.verdict == VERDICT_OK)
        return true;
    struct buffer input = {0};
    add_input(&input, result->problem, result->cases.data, found_case_count(result));
    size_t known = names_count(&self->inputs);
    size_t number = buffer_check(&input, error)
                        ? names_add(&self->inputs, buffer_span(&input), error)
                        : NOT_FOUND;
    buffer_free(&input);
    if (number == NOT_FOUND)
        return false;
    if (number < known) {
        const struct submission *owner =
            passing_at(self, BUFFER_ITEMS(&self->owners, size_t)[number]);
        buffer_add(&submission->breaking_test, buffer_span(&owner->breaking_test));
    } else {
        buffer_append(&self->owners, &(size_t){iteration.number}, sizeof(size_t));
        if (!write_breaking_test(self, submission, result, error))
            return false;
    }
    buffer_text(&submission->breaking_test);
    return buffer_check(&self->owners, error) && buffer_check(&submission->breaking_test, error);
}

bool judge_strengthen(struct judge *judge, struct rounds rounds, struct bundle *bundle,
                      struct error *error) {
    struct job *job = judge->job;
    struct strengthener self = {judge, rounds, .bundle = bundle};
    for (size_t i = 0; judge->problem && i < submission_count(judge); i++)
        if (submission_at(judge, i)->first.outcome.verdict == VERDICT_OK)
            buffer_append(&self.passing, &i, sizeof i);
    size_t count = BUFFER_COUNT(&self.passing, size_t);
    self.is_one_each = count >= job->threads; /* shrinking uses one worker, so this is the faster */
    bool ok = buffer_check(&self.passing, error) &&
              loop_run(&(struct loop){&self, count, self.is_one_each ? job->threads : 1,
                                      job->io.cancel, sizeof(struct search_result), stress_one,
                                      emit_stress, free_stress, .progress = judge->options.progress,
                                      .what = "solutions stress-tested"},
                       error);
    buffer_free(&self.passing);
    buffer_free(&self.owners);
    names_free(&self.inputs);
    return ok;
}

size_t sole_rejecting_test(const struct judge *judge, const struct submission *submission) {
    size_t sole = NOT_FOUND;
    for (size_t test = 0; test < test_count(judge); test++) {
        struct mark mark = submission->marks[test];
        if (!mark.is_set || (rejects(mark) && sole != NOT_FOUND))
            return NOT_FOUND;
        sole = rejects(mark) ? test : sole;
    }
    return sole;
}

struct cover {
    const struct judge *judge;
    bool *is_chosen;    /* by test */
    size_t *rejections; /* by solution: how many chosen tests reject it */
};

/* How many solutions the test rejects that exactly `rejections` chosen tests do. */
static size_t count_rejected(const struct cover *cover, size_t test, size_t rejections) {
    size_t count = 0;
    for (size_t i = 0; i < submission_count(cover->judge); i++)
        count += cover->rejections[i] == rejections &&
                 rejects(submission_at(cover->judge, i)->marks[test]);
    return count;
}

/* A test at which a solution fails as its folder says keeps that expectation true. */
static size_t count_as_expected(const struct cover *cover, size_t test) {
    size_t count = 0;
    for (size_t i = 0; i < submission_count(cover->judge); i++) {
        const struct submission *submission = submission_at(cover->judge, i);
        count += cover->rejections[i] == 0 && submission->expectation.rules->required &
                                                  VERDICT_BIT(submission->marks[test].verdict);
    }
    return count;
}

static void choose(struct cover *cover, size_t test, bool is_chosen) {
    cover->is_chosen[test] = is_chosen;
    for (size_t i = 0; i < submission_count(cover->judge); i++)
        if (rejects(submission_at(cover->judge, i)->marks[test]))
            cover->rejections[i] += is_chosen ? 1 : (size_t)-1;
}

/* The test that rejects the most of those left. Between equals, the one that meets the most
 * expectations, and then the smallest. NOT_FOUND once none is left. */
static size_t best_test(const struct cover *cover) {
    size_t best = NOT_FOUND;
    uint64_t best_score = 0;
    for (size_t test = 0; test < test_count(cover->judge); test++) {
        uint64_t score =
            (uint64_t)count_rejected(cover, test, 0) << 32 | count_as_expected(cover, test);
        if (score > best_score ||
            (score > 0 && score == best_score &&
             test_at(cover->judge, test)->case_count < test_at(cover->judge, best)->case_count)) {
            best = test;
            best_score = score;
        }
    }
    return best;
}

static bool write_test(const struct judge *judge, const struct judged_test *test,
                       struct error *error) {
    struct bundle *bundle = judge->options.minimized;
    struct buffer text = {0};
    struct buffer cases = {0};
    struct buffer answers = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < test->part_count; i++) {
        const struct test_part *part = part_at(judge, test->first_part + i);
        ok = judge_load(judge, part->text, &text, error) &&
             judge_load(judge, part->cases, &cases, error);
        answers.size = 0;
        if (ok)
            add_answers(&answers, judge->problem, cases.data, part->count);
        ok = ok && buffer_check(&answers, error) &&
             bundle_stage(bundle, judge->problem, cases.data, part->count, buffer_span(&text),
                          buffer_span(&answers), error);
    }
    buffer_free(&text);
    buffer_free(&cases);
    buffer_free(&answers);
    return ok && bundle_add_staged(bundle, buffer_span(&test->name), test->own_name, error);
}

/* Finding the smallest subset is NP-hard. This takes the best test until none is needed, and then
 * drops each that later ones have made needless. */
bool judge_minimize(const struct judge *judge, struct error *error) {
    struct cover cover = {judge, calloc(test_count(judge), sizeof(bool)),
                          calloc(submission_count(judge), sizeof(size_t))};
    bool ok = (cover.is_chosen && cover.rejections) || OUT_OF_MEMORY(error);
    for (size_t test; ok && (test = best_test(&cover)) != NOT_FOUND;)
        choose(&cover, test, true);
    for (size_t test = 0; ok && test < test_count(judge); test++) {
        if (cover.is_chosen[test] && count_rejected(&cover, test, 1) == 0)
            choose(&cover, test, false);
        ok = !cover.is_chosen[test] || write_test(judge, test_at(judge, test), error);
    }
    free(cover.is_chosen);
    free(cover.rejections);
    return ok;
}

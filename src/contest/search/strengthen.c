#include "contest/search/strengthen.h"

#include "support/base/path.h"

/* A search ends where the accepted solutions disagree. Its solution then gets another. */
enum { MOST_SEARCHES = 4 };

struct target {
    size_t solution;
    struct rounds rounds; /* with the time that it has left */
};

struct strengthener {
    struct judged_problem *problem;
    struct strengthening *options;
    struct buffer passing; /* of targets: the solutions to try, */
    struct buffer again;   /* and those to try after them */
    bool is_one_each;      /* each worker has a solution to itself */
    struct names inputs;   /* of the new tests */

    /* A failure of the reference that a search has passed over. Its own search may not find it. */
    struct buffer passed_over;
    struct buffer passed_over_input;
};

static struct target *target_at(const struct strengthener *self, uint64_t number) {
    return &BUFFER_ITEMS(&self->passing, struct target)[number];
}

static struct solution *passing_at(const struct strengthener *self, uint64_t number) {
    return solution_at(self->problem, target_at(self, number)->solution);
}

static bool stress_one(void *state, struct iteration iteration, struct error *error) {
    const struct strengthener *self = state;
    struct search_options options = self->options->search;
    options.jury = &self->problem->jury;
    options.solution = passing_at(self, iteration.number)->program;
    options.format.problem = self->problem->built_in;
    options.launchers += iteration.worker;
    options.threads = self->is_one_each ? 1 : options.threads;
    options.rounds = target_at(self, iteration.number)->rounds;
    options.makes_test = true;
    if (self->problem->built_in)
        return search_cases(&options, iteration.result, error);
    for (size_t i = 0; i < BUFFER_COUNT(&self->passing, struct target); i++)
        options.is_reference_searched |=
            passing_at(self, i)->program == panel_reference(options.panel);
    return passing_at(self, iteration.number)->broken.verdict != VERDICT_OK ||
           search_text(&options, iteration.result, error);
}

static void free_stress(void *result) {
    search_free(result);
}

static void add_test_name(struct buffer *name, const struct program *broken) {
    buffer_puts(name, "breaks-");
    for (struct span base = path_base(span_of(broken->sources->name)); base.size > 0;) {
        buffer_add(name, span_cut(&base, '.'));
        buffer_puts(name, base.size > 0 ? "-" : ".in");
    }
}

static bool add_test(struct strengthener *self, const struct program *broken,
                     const struct search_result *result, struct error *error) {
    struct buffer name = {0};
    add_test_name(&name, broken);
    struct new_test *test = true ? new_tests_add(self->options->found, buffer_span(&name),
                                                 result->problem, buffer_span(&result->input))
                                 : NULL;
    buffer_free(&name);
    if (test)
        test->broken = broken;
    return test && (result->problem ||
                    content_load(content_of(&result->poll.answer), SIZE_MAX, &test->answer, error));
}

/* Adds the test, unless it was added for another solution, and sets `*number` to its place. */
static bool note_broken(struct strengthener *self, const struct program *broken,
                        const struct outcome *outcome, const struct search_result *result,
                        size_t *number, struct error *error) {
    struct buffer input = {0};
    add_found_input(&input, result);
    *number = true ? names_add(&self->inputs, buffer_span(&input)) : NOT_FOUND;
    buffer_free(&input);
    if (*number == NOT_FOUND ||
        (*number == new_test_count(self->options->found) && !add_test(self, broken, result, error)))
        return false;
    for (size_t i = 0; i < solution_count(self->problem); i++) {
        struct solution *solution = solution_at(self->problem, i);
        if (solution->program == broken && solution->broken.verdict == VERDICT_OK) {
            solution->broken = *outcome;
            solution->breaking_number = *number;
        }
    }
    return true;
}

/* Another solution may fail the new test too: one that had passed, or in a way that is forbidden.
 */
static bool try_others(struct strengthener *self, const struct search_result *result, size_t number,
                       struct error *error) {
    const struct jury *jury = &self->problem->jury;
    const struct package_test *model = jury->package ? package_model_test(jury->package) : NULL;
    struct new_test_views views;
    struct jury_test test = view_new_test(new_test_at(self->options->found, number), model, &views);
    bool ok = true;
    for (size_t i = 0; ok && i < solution_count(self->problem); i++) {
        const struct solution *solution = solution_at(self->problem, i);
        struct result run = {0};
        if (!solution->by_test || !solution->by_test[0].is_set || solution->forbidding_rule ||
            solution->broken.verdict != VERDICT_OK)
            continue;
        ok = run_test(&(struct test_run){.jury = jury,
                                         .solution = solution->program,
                                         .test = &test,
                                         .launcher = self->options->search.launchers,
                                         .limits = jury->limits},
                      &run, error);
        bool is_news = verdict_of(solution) == VERDICT_OK;
        for (size_t r = 0; r < solution->expectation.count; r++) {
            const struct rule *rule = &solution->expectation.rules[r];
            is_news |= rule_covers(rule, model ? model->key : NULL) &&
                       !rule_permits(rule, run.outcome.verdict);
        }
        if (ok && is_news && VERDICT_BIT(run.outcome.verdict) & SOLUTION_FAILURES)
            ok = note_broken(self, solution->program, &run.outcome, result, &number, error);
        result_free(&run);
    }
    return ok;
}

static void plan_another_search(struct strengthener *self, uint64_t number,
                                const struct search_result *result) {
    const struct solution *solution = passing_at(self, number);
    const struct dissent *dissents = BUFFER_ITEMS(&result->poll.dissents, struct dissent);
    struct target target = *target_at(self, number);
    bool is_open = result->poll.dissents.size > 0 && solution->broken.verdict == VERDICT_OK;
    for (size_t i = 0; i < BUFFER_COUNT(&result->poll.dissents, struct dissent); i++)
        is_open &= dissents[i].member != solution->program;
    if (!is_open || (target.rounds.ns > 0 && result->rounds_ns >= target.rounds.ns))
        return;
    target.rounds.seed++;
    target.rounds.ns -= target.rounds.ns > 0 ? result->rounds_ns : 0;
    buffer_append(&self->again, &target, sizeof target);
}

static void note_passed_over(struct strengthener *self, const struct search_result *result) {
    struct buffer *line = &self->passed_over;
    if (result->passed_over.verdict == VERDICT_OK || line->size > 0)
        return;
    buffer_puts(line, "an accepted solution fails on a new input: ");
    add_escaped(line, span_of(panel_reference(self->options->search.panel)->sources->name),
                ESCAPE_CONTROLS);
    buffer_printf(line, " gets %s (%s)" MAY_ALLOW_TOO_MUCH,
                  verdict_name(result->passed_over.verdict), result->passed_over.message);
    buffer_add(&self->passed_over_input, buffer_span(&result->passed_over_input));
}

static bool emit_stress(void *state, struct iteration iteration, struct error *error) {
    struct strengthener *self = state;
    const struct search_result *result = iteration.result;
    const struct program *searched = passing_at(self, iteration.number)->program;
    const struct dissent *dissents = BUFFER_ITEMS(&result->poll.dissents, struct dissent);
    size_t number = NOT_FOUND; /* of the new test */
    self->options->cpu_ns += result->totals.cpu_ns;
    self->options->found->are_in_doubt |= result->has_dissent;
    note_passed_over(self, result);
    bool ok = !search_has_failure(result) ||
              note_broken(self, searched, &result->failure.outcome, result, &number, error);
    for (size_t i = 0; i < BUFFER_COUNT(&result->poll.dissents, struct dissent); i++)
        if (ok && result->poll.has_majority &&
            VERDICT_BIT(dissents[i].outcome.verdict) & SOLUTION_FAILURES) {
            panel_unseat(self->options->search.panel, dissents[i].member);
            ok =
                dissents[i].member->is_of_jury ||
                note_broken(self, dissents[i].member, &dissents[i].outcome, result, &number, error);
        }
    ok = ok &&
         (number == NOT_FOUND || result->problem || try_others(self, result, number, error)) &&
         DONE_(plan_another_search(self, iteration.number, result));
    /* A solution that was broken in another's search has had none of its own. */
    return ok && (result->problem || (result->rounds_run == 0 && !result->why_unedited) ||
                  search_report_add(self->options->report, searched->sources->name, result,
                                    self->options->kept, error));
}

static bool stress_passing(struct strengthener *self, struct error *error) {
    const struct search_options *search = &self->options->search;
    size_t count = BUFFER_COUNT(&self->passing, struct target);
    /* Shrinking cases uses one worker, so this is the faster. */
    self->is_one_each = jury_knows_answers(&self->problem->jury) && count >= search->threads;
    return loop_run(&(struct loop){.state = self,
                                   .count = count,
                                   .threads = self->is_one_each ? search->threads : 1,
                                   .cancel = search->io->cancel,
                                   .result_size = sizeof(struct search_result),
                                   .work = stress_one,
                                   .emit = emit_stress,
                                   .free_result = free_stress,
                                   .progress = self->options->progress,
                                   .what = "solutions stress-tested"},
                    error);
}

bool strengthen(struct judged_problem *problem, struct strengthening *strengthening,
                struct error *error) {
    struct strengthener self = {.problem = problem, .options = strengthening};
    bool is_external = !jury_knows_answers(&problem->jury);
    if (is_external && !panel_seat(strengthening->search.panel, error))
        return false;
    /* The reference comes last, since only the others' searches can show that it is wrong. */
    const struct program *reference =
        is_external ? panel_reference(strengthening->search.panel) : NULL;
    for (int is_last = false; is_last <= true; is_last++)
        for (size_t i = 0; (problem->built_in || is_external) && i < solution_count(problem); i++)
            if (verdict_of(solution_at(problem, i)) == VERDICT_OK &&
                (solution_at(problem, i)->program == reference) == is_last)
                buffer_append(&self.passing, &(struct target){i, strengthening->search.rounds},
                              sizeof(struct target));
    bool ok = true;
    for (int i = 0; ok && i < MOST_SEARCHES && self.passing.size > 0; i++) {
        ok = stress_passing(&self, error);
        buffer_free(&self.passing);
        self.passing = self.again;
        self.again = (struct buffer){0};
    }
    buffer_free(&self.passing);
    ok = ok && (self.passed_over.size == 0 || strengthening->found->are_in_doubt ||
                search_report_add_finding(strengthening->report, buffer_span(&self.passed_over), 0,
                                          &self.passed_over_input, strengthening->kept, error));
    strengthening->found->are_in_doubt |= self.passed_over.size > 0;
    buffer_free(&self.passed_over);
    buffer_free(&self.passed_over_input);
    names_free(&self.inputs);
    return ok;
}

bool note_written_tests(struct judged_problem *problem, const struct strengthening *strengthening,
                        struct error *error) {
    struct buffer line = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < new_test_count(strengthening->found); i++) {
        const struct new_test *test = new_test_at(strengthening->found, i);
        line.size = 0;
        buffer_puts(&line, "This input breaks ");
        add_escaped(&line, span_of(test->broken->sources->name), ESCAPE_CONTROLS);
        buffer_puts(&line, ", and was not added:");
        ok = test->written.size > 0 ||
             (search_report_add_finding(strengthening->report, buffer_span(&line), 0, &test->input,
                                        strengthening->kept, error));
    }
    buffer_free(&line);
    for (size_t i = 0; ok && i < solution_count(problem); i++) {
        struct solution *solution = solution_at(problem, i);
        if (solution->broken.verdict == VERDICT_OK)
            continue;
        buffer_add(
            &solution->breaking_test,
            buffer_span(&new_test_at(strengthening->found, solution->breaking_number)->written));
        buffer_text(&solution->breaking_test);
        ok = true;
    }
    return ok;
}

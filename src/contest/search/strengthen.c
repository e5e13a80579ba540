#include "contest/search/strengthen.h"

#include "support/base/path.h"

/* A search ends where the accepted solutions disagree. Its solution then gets another. */
enum { MOST_SEARCHES = 4 };

struct target {
    struct solution *solution;
    struct rounds rounds; /* with the time that it has left */
};

struct strengthener {
    struct strengthening *task;
    struct buffer targets;
    struct buffer next_targets; /* are searched again after those */
    bool has_worker_each;       /* the searches run side by side, each on one worker */
    struct names inputs;        /* of the new tests, in their order */

    /* The first that a search has skipped. The reference's own search may not find it. */
    struct jury_finding reference_failure;
};

DEFINE_LIST(target, strengthener, targets, target)

static bool search_target(void *state, struct iteration iteration, struct error *error) {
    struct strengthener *self = state;
    const struct target *target = target_at(self, iteration.number);
    struct search_options options = self->task->search;
    if (target->solution->broken.verdict != VERDICT_OK)
        return true; /* the search for another has broken it */
    options.solution = target->solution->program;
    options.rounds = target->rounds;
    options.first_worker = iteration.worker;
    options.threads = self->has_worker_each ? 1 : options.threads;
    options.makes_test = true;
    for (size_t i = 0; i < target_count(self); i++)
        if (target_at(self, i)->solution->program == accepted_at(options.accepted, 0))
            options.reference_failure = &self->reference_failure;
    return search_run(&options, iteration.result, error);
}

static void free_search(void *result) {
    search_free(result);
}

/* Makes a test of the result's input, unless it is one already, and sets `*number` to its place. */
static bool note_broken(struct strengthener *self, struct failed_solution broken,
                        const struct search_result *result, size_t *number, struct error *error) {
    struct strengthening *task = self->task;
    *number = names_add(&self->inputs, buffer_span(&result->input.text));
    for (size_t i = 0; i < solution_count(task->problem); i++) {
        struct solution *solution = solution_at(task->problem, i);
        if (solution->program == broken.program && solution->broken.verdict == VERDICT_OK) {
            solution->broken = broken.outcome;
            solution->breaking_number = *number;
        }
    }
    if (*number < new_test_count(&task->found))
        return true;

    struct new_test *test = buffer_push(&task->found.items, sizeof *test);
    test->input = copy_input(&result->input);
    test->broken = broken.program;
    buffer_puts(&test->name, "breaks-");
    for (struct span base = path_base(span_of(broken.program->sources->name)); base.size > 0;) {
        buffer_add(&test->name, span_cut(&base, '.'));
        buffer_puts(&test->name, base.size > 0 ? "-" : ".in");
    }
    if (jury_knows_answers(task->search.jury))
        return task->search.source->add_answer(&test->input, &test->answer, error);
    return content_load(content_of(&result->agreement.answer), SIZE_MAX, &test->answer, error);
}

/* Whether it had passed every test, or must not fail a test of this key in this way. */
static bool is_surprise(const struct solution *solution, const char *key, enum verdict verdict) {
    bool is_forbidden = false;
    for (size_t i = 0; i < solution->expectation.count; i++) {
        const struct rule *rule = &solution->expectation.rules[i];
        is_forbidden |= rule_covers(rule, key) && !rule_permits(rule, verdict);
    }
    return VERDICT_BIT(verdict) & SOLUTION_FAILURES &&
           (is_forbidden || verdict_of(solution) == VERDICT_OK);
}

/* Another solution may fail the new test too. */
static bool try_other_solutions(struct strengthening *task, size_t number, struct error *error) {
    const struct contest *contest = task->search.contest;
    const struct package *package = task->problem->jury.package;
    const struct package_test *model = package ? package_model_test(package) : NULL;
    struct spool views[2];
    struct jury_test test = view_new_test(new_test_at(&task->found, number), model, views);
    for (size_t i = 0; i < solution_count(task->problem); i++) {
        struct solution *solution = solution_at(task->problem, i);
        if (!has_run(solution) || solution->forbidding_rule ||
            solution->broken.verdict != VERDICT_OK)
            continue;
        struct test_run run = {task->search.jury, solution->program, &test,
                               .launcher = launcher_of(contest, 0)};
        struct failure ending;
        if (!run_solution(contest, run, &ending, error))
            return false;
        if (is_surprise(solution, model ? model->key : NULL, ending.outcome.verdict)) {
            solution->broken = ending.outcome;
            solution->breaking_number = number;
        }
    }
    return true;
}

/* A disagreement among other solutions has cut its search short, so it gets the time left. */
static void plan_another_search(struct strengthener *self, struct target target,
                                const struct search_result *result) {
    const struct buffer *failed = &result->agreement.failed;
    bool is_open = failed->size > 0 && target.solution->broken.verdict == VERDICT_OK;
    for (size_t i = 0; i < BUFFER_COUNT(failed, struct failed_solution); i++)
        is_open &=
            BUFFER_ITEMS(failed, struct failed_solution)[i].program != target.solution->program;
    if (!is_open || (target.rounds.ns > 0 && result->rounds_ns >= target.rounds.ns))
        return;
    target.rounds.seed++;
    target.rounds.ns -= target.rounds.ns > 0 ? result->rounds_ns : 0;
    buffer_append(&self->next_targets, &target, sizeof target);
}

static bool take_result(void *state, struct iteration iteration, struct error *error) {
    struct strengthener *self = state;
    struct strengthening *task = self->task;
    const struct search_result *result = iteration.result;
    const struct target *target = target_at(self, iteration.number);
    task->cpu_ns += result->totals.cpu_ns;
    task->found.are_in_doubt |= result->has_disagreement;

    size_t test = NOT_FOUND;
    struct failed_solution searched = {target->solution->program, result->failure.outcome};
    if (search_has_failure(result) && !note_broken(self, searched, result, &test, error))
        return false;
    /* An accepted solution that fails by the answer of most is broken too. */
    const struct agreement *agreement = &result->agreement;
    for (size_t i = 0; i < BUFFER_COUNT(&agreement->failed, struct failed_solution); i++) {
        struct failed_solution failed = BUFFER_ITEMS(&agreement->failed, struct failed_solution)[i];
        if (!agreement->has_majority || !(VERDICT_BIT(failed.outcome.verdict) & SOLUTION_FAILURES))
            continue;
        accepted_remove(task->search.accepted, failed.program);
        if (!failed.program->is_of_jury && !note_broken(self, failed, result, &test, error))
            return false;
    }
    if (test != NOT_FOUND && !jury_knows_answers(task->search.jury) &&
        !try_other_solutions(task, test, error))
        return false;
    plan_another_search(self, *target, result);
    return search_report_add(task->report, searched.program, result, error);
}

bool strengthen(struct strengthening *task, struct error *error) {
    const struct search_options *search = &task->search;
    struct strengthener self = {.task = task};
    bool knows_answers = jury_knows_answers(search->jury);
    if (!knows_answers && !accepted_choose(search->accepted, &task->problem->findings, error))
        return false;

    /* The reference comes last, since only the others' searches can show that it is wrong. */
    struct target reference = {0};
    for (size_t i = 0; i < solution_count(task->problem); i++) {
        struct target target = {solution_at(task->problem, i), search->rounds};
        if (target.solution->program == accepted_at(search->accepted, 0))
            reference = target;
        else if (verdict_of(target.solution) == VERDICT_OK)
            buffer_append(&self.targets, &target, sizeof target);
    }
    if (reference.solution)
        buffer_append(&self.targets, &reference, sizeof reference);

    bool ok = true;
    for (int i = 0; ok && i < MOST_SEARCHES && target_count(&self) > 0; i++) {
        /* A source shrinks on one worker, so then it is faster to run several searches at once. */
        self.has_worker_each = knows_answers && target_count(&self) >= search->threads;
        ok = loop_run(&(struct loop){.state = &self,
                                     .count = target_count(&self),
                                     .threads = self.has_worker_each ? search->threads : 1,
                                     .cancel = search->contest->toolchain->cancel,
                                     .result_size = sizeof(struct search_result),
                                     .work = search_target,
                                     .emit = take_result,
                                     .free_result = free_search,
                                     .progress = task->progress,
                                     .what = "solutions stress-tested"},
                      error);
        buffer_free(&self.targets);
        self.targets = self.next_targets;
        self.next_targets = (struct buffer){0};
    }
    /* A disagreement has put the tests in doubt already, and has said more. */
    if (ok && !task->found.are_in_doubt)
        ok = search_report_add_finding(task->report, &self.reference_failure, 0, error);
    task->found.are_in_doubt |= self.reference_failure.line.size > 0;
    buffer_free(&self.targets);
    buffer_free(&self.reference_failure.line);
    buffer_free(&self.reference_failure.input);
    names_free(&self.inputs);
    return ok;
}

bool note_written_tests(struct strengthening *task, struct error *error) {
    for (size_t i = 0; i < solution_count(task->problem); i++) {
        struct solution *solution = solution_at(task->problem, i);
        if (solution->broken.verdict == VERDICT_OK)
            continue;
        const struct new_test *test = new_test_at(&task->found, solution->breaking_number);
        buffer_add(&solution->breaking_test, buffer_span(&test->written));
        buffer_text(&solution->breaking_test); /* it is also read as a string */
    }
    bool ok = true;
    for (size_t i = 0; ok && i < new_test_count(&task->found); i++) {
        const struct new_test *test = new_test_at(&task->found, i);
        struct jury_finding finding = {.input = test->input.text};
        if (test->written.size > 0)
            continue;
        escaped_printf(&finding.line,
                       "This input breaks %s, and was not added:", test->broken->sources->name);
        ok = search_report_add_finding(task->report, &finding, 0, error);
        buffer_free(&finding.line);
    }
    return ok;
}

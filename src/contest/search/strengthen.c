#include "contest/search/strengthen.h"

struct strengthener {
    struct strengthening *task;
    struct names inputs; /* of the new tests, in their order */
};

/* It needs no search of its own from then on. */
static void mark_broken(struct strengthening *task, struct solution *solution,
                        struct outcome outcome, size_t test) {
    solution->broken = outcome;
    solution->breaking_number = test;
    for (size_t i = 0; i < target_count(&task->search); i++) {
        struct target *target = target_at(&task->search, i);
        if (target->owner == solution) {
            target->state = TARGET_CLOSED;
            target->is_excused = true;
        }
    }
}

/* Makes a test of the result's input, unless it is one already, and sets `*number` to its place. */
static bool note_broken(struct strengthener *self, struct failed_solution broken,
                        const struct search_result *result, size_t *number, struct error *error) {
    struct strengthening *task = self->task;
    *number = names_add(&self->inputs, buffer_span(&result->input.text));
    for (size_t i = 0; i < solution_count(task->problem); i++) {
        struct solution *solution = solution_at(task->problem, i);
        if (solution->program == broken.program && solution->broken.verdict == VERDICT_OK)
            mark_broken(task, solution, broken.outcome, *number);
    }
    if (*number < new_test_count(&task->found))
        return true;

    struct new_test *test = add_breaking_test(&task->found, &result->input, broken.program, "");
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
        if (is_surprise(solution, model ? model->key : NULL, ending.outcome.verdict))
            mark_broken(task, solution, ending.outcome, number);
    }
    return true;
}

static bool take_result(struct strengthener *self, struct target *target, struct error *error) {
    struct strengthening *task = self->task;
    const struct search_result *result = &target->result;
    size_t test = NOT_FOUND;
    struct failed_solution searched = {target->program, result->failure.outcome};
    if (search_has_failure(result) && !note_broken(self, searched, result, &test, error))
        return false;
    /* An accepted solution that fails by the answer of most is broken too. */
    const struct agreement *agreement = &result->agreement;
    for (size_t i = 0; i < failed_count(agreement); i++) {
        struct failed_solution failed = *failed_at(agreement, i);
        if (!agreement->has_majority || !is_failure(&failed.outcome))
            continue;
        accepted_remove(task->search.accepted, failed.program);
        if (!failed.program->is_of_jury && !note_broken(self, failed, result, &test, error))
            return false;
    }
    if (test != NOT_FOUND && !jury_knows_answers(task->search.jury) &&
        !try_other_solutions(task, test, error))
        return false;
    if (!search_report_add(task->report, result, error))
        return false;
    /* Other solutions were to blame, and have cut its search short. */
    if ((agreement->failed.size > 0 || search_found_nothing(result)) && !target->is_excused &&
        !has_failed(agreement, target->program))
        search_again(target);
    return true;
}

bool strengthen(struct strengthening *task, struct error *error) {
    struct search *search = &task->search;
    struct strengthener self = {.task = task};
    if (!jury_knows_answers(search->jury) &&
        !accepted_choose(search->accepted, &task->problem->findings, error))
        return false;
    search->makes_test = true;
    for (size_t i = 0; i < solution_count(task->problem); i++) {
        struct solution *solution = solution_at(task->problem, i);
        if (verdict_of(solution) == VERDICT_OK)
            search_add(search, solution->program, solution);
    }
    bool ok;
    for (struct target *target; (ok = search_next(search, &target, error)) && target;)
        if (!(ok = take_result(&self, target, error)))
            break;
    names_free(&self.inputs);
    for (size_t i = 0; i < target_count(search); i++)
        task->cpu_ns += target_at(search, i)->totals.cpu_ns;
    task->found.are_in_doubt = search_has_doubt(search);
    search_report_effort(task->report, search);
    return ok && search_report_end(task->report, search, error);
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

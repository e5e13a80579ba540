#include "contest/judging/contest.h"

#include "support/base/names.h"

bool contest_store(struct contest *contest, struct content *content, struct error *error) {
    struct content original = *content;
    *content =
        (struct content){.spool = &contest->store,
                         .extent = {spool_whole(&contest->store).size, original.extent.size}};
    return content_pour(original, spool_take, &contest->store, error);
}

const char *problem_cell(const struct judged_problem *problem, const struct judged_test *test) {
    if (problem->jury.kind != JURY_EXTERNAL)
        return name_of_problem(test->problem);
    return problem->package ? problem->package->problem : EXTERNAL_PROBLEM;
}

bool load_part(const struct judged_problem *problem, const struct test_part *part,
               struct jury_test *test, struct buffer *cases, struct error *error) {
    const struct judged_test *whole = test_at(problem, part->test);
    cases->size = 0;
    if (part->cases.extent.size > 0 && !content_load(part->cases, SIZE_MAX, cases, error))
        return false;
    /* A stored answer is for the whole file. */
    bool has_answer = whole->has_answer && part->count == whole->case_count &&
                      whole->fault->verdict == VERDICT_OK;
    *test = (struct jury_test){.input = part->input,
                               .answer = has_answer ? &whole->answer : NULL,
                               .settings = whole->settings,
                               .cases = {.problem = problem->built_in,
                                         .items = cases->data,
                                         .count = part->count,
                                         .first_case = part->first_case}};
    return true;
}

const struct rule *unmet_rule(const struct solution *solution) {
    for (size_t i = 0; i < solution->expectation.count; i++) {
        const struct rule *rule = &solution->expectation.rules[i];
        if ((rule->required || rule->message) && !(solution->rules_met >> i & 1))
            return rule;
    }
    return NULL;
}

static bool is_decided(const struct solution *solution) {
    return solution->undecided.outcome.verdict == VERDICT_OK &&
           solution->verdicts & (VERDICT_BIT(VERDICT_OK) | SOLUTION_FAILURES);
}

enum standing standing_of(const struct solution *solution) {
    if (solution->unexpected.outcome.verdict != VERDICT_OK ||
        solution->broken.verdict != VERDICT_OK)
        return NOT_AS_EXPECTED;
    if (!is_decided(solution))
        return UNDECIDED;
    return unmet_rule(solution) ? NOT_AS_EXPECTED : AS_EXPECTED;
}

enum verdict verdict_of(const struct solution *solution) {
    if (solution->first.outcome.verdict != VERDICT_OK || is_decided(solution))
        return solution->first.outcome.verdict;
    return solution->undecided.outcome.verdict == VERDICT_JURY_ERROR ? VERDICT_JURY_ERROR
                                                                     : VERDICT_NOT_JUDGED;
}

size_t sole_rejecting_test(const struct judged_problem *problem, const struct solution *solution) {
    size_t sole = NOT_FOUND;
    for (size_t test = 0; test < test_count(problem); test++) {
        struct test_verdict mark = solution->by_test[test];
        if (!mark.is_set || (rejects(mark) && sole != NOT_FOUND))
            return NOT_FOUND;
        sole = rejects(mark) ? test : sole;
    }
    return sole;
}

static void free_problem(struct judged_problem *problem) {
    for (size_t i = 0; i < solution_count(problem); i++) {
        struct solution *solution = solution_at(problem, i);
        program_free(&solution->own);
        buffer_free(&solution->breaking_test);
        free(solution->by_test);
        free(solution->timings);
    }
    jury_close(&problem->jury);
    buffer_free(&problem->tests);
    buffer_free(&problem->findings);
    buffer_free(&problem->parts);
    buffer_free(&problem->solutions);
}

void contest_free(struct contest *contest) {
    for (size_t i = 0; i < judged_count(contest); i++)
        free_problem(judged_at(contest, i));
    for (size_t i = 0; i < BUFFER_COUNT(&contest->sources, void *); i++)
        free(BUFFER_ITEMS(&contest->sources, void *)[i]);
    buffer_free(&contest->problems);
    buffer_free(&contest->sources);
    buffer_free(&contest->notes);
    arena_free(&contest->texts);
    spool_free(&contest->store);
}

#include "contest/judging/contest.h"

#include "contest/judging/recipes.h"
#include "support/base/hash.h"
#include "support/base/key_set.h"
#include "support/base/names.h"

bool contest_store(struct contest *contest, struct content *content, struct error *error) {
    struct content original = *content;
    *content =
        (struct content){.spool = &contest->store,
                         .extent = {spool_whole(&contest->store).size, original.extent.size}};
    return content_pour(original, spool_take, &contest->store, error);
}

struct judged_problem *contest_add_problem(struct contest *contest, struct jury jury) {
    struct judged_problem *problem = buffer_push(&contest->problems, sizeof *problem);
    problem->package = jury.package;
    problem->jury = jury;
    return problem;
}

void contest_add_part(struct contest *contest, struct judged_problem *problem,
                      struct test_part part) {
    static const struct outcome no_fault;
    if (part.is_first) {
        struct judged_test test = {.name = arena_copy(&contest->memory, part.name),
                                   .first_part = part_count(problem),
                                   .key = part.test.settings ? part.test.settings->key : NULL,
                                   .fault = &no_fault};
        buffer_append(&problem->tests, &test, sizeof test);
    } else {
        part_at(problem, part_count(problem) - 1)->is_last = false;
    }
    part.number = test_count(problem) - 1;
    struct judged_test *test = test_at(problem, part.number);
    test->part_count++;
    part.name = test->name;
    part.is_last = true;
    if (part.fault)
        part.fault = memcpy(arena_push(&contest->memory, sizeof *part.fault), part.fault,
                            sizeof *part.fault);
    if (part.fault && test->fault == &no_fault)
        test->fault = part.fault;
    buffer_append(&problem->parts, &part, sizeof part);
}

/* Scoring problems link one test into many groups. 0 if it has no such identity. */
static uint64_t identity_of(const struct test_part *part) {
    const struct package_test *test = part->test.settings;
    if (!part->test.has_answer || part->fault || !test || !test->input || test->file_count > 0)
        return 0;
    uint64_t input = content_identity(test->input->content);
    uint64_t answer = content_identity(test->answer->content);
    uint64_t hash = hash_more(hash_mix(input) + answer, test->arguments);
    return input && answer ? hash_more(hash, test->checker_arguments) : 0;
}

void find_linked_tests(struct judged_problem *problem) {
    AUTO_FREE(key_set) seen = {0};
    for (size_t i = 0; i < part_count(problem); i++) {
        uint64_t identity = identity_of(part_at(problem, i));
        size_t original = identity ? key_set_add(&seen, identity, i + 1) : 0;
        if (original > 0)
            part_at(problem, i)->original = part_at(problem, original - 1)->original = original;
    }
}

void streamed_part_free(struct streamed_part *part) {
    buffer_free(&part->name);
    spool_free(&part->input);
    spool_free(&part->answer);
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
    if (solution->unexpected.outcome.verdict != VERDICT_OK || solution->miss ||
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
        struct test_verdict cell = solution->by_test[test];
        if (!cell.is_set || (rejects(cell) && sole != NOT_FOUND))
            return NOT_FOUND;
        sole = rejects(cell) ? test : sole;
    }
    return sole;
}

void contest_free(struct contest *contest) {
    for (size_t p = 0; p < judged_count(contest); p++) {
        struct judged_problem *problem = judged_at(contest, p);
        for (size_t i = 0; i < solution_count(problem); i++) {
            struct solution *solution = solution_at(problem, i);
            program_free(&solution->own);
            buffer_free(&solution->breaking_test);
            free(solution->by_test);
            free(solution->scores);
            free(solution->starts);
            free(solution->has_failure);
        }
        jury_free(&problem->jury);
        buffer_free(&problem->tests);
        buffer_free(&problem->findings);
        buffer_free(&problem->parts);
        buffer_free(&problem->solutions);
    }
    buffer_free(&contest->problems);
    makers_free(contest->makers);
    packages_free(&contest->packages);
    buffer_free(&contest->notes);
    arena_free(&contest->memory);
    spool_free(&contest->store);
}

/*
 * Finds the tests that a weak suite lacks. The contest profile's set of tests kills every mutant
 * and reaches every goal, so they are taken from there, in two steps:
 *
 * 1. Pick the single cases that add something, and put them all in one new test.
 * 2. Some mutants and goals need a whole input, such as a long one. For those, add whole tests of
 *    the set, the most useful first.
 */
#include "built_in/built_in.h"
#include "bulk/problems/generator.h"
#include "commands/audit/audit.h"

/* An input, with the audit of each case. Both arrays have room for the largest legal input. */
struct examined_input {
    void *cases;
    struct case_audit *audits;
    size_t count;
};

struct gap_closer {
    struct problem_audit *audit;
    struct new_tests *tests;
    struct coverage covered; /* by the suite, and by the new tests so far */
    unsigned test_count;
    struct examined_input generated;
    struct examined_input picked;
    struct coverage covered_with_picked;
    struct coverage of_generated_tests[TESTS_IN_SET];
};

static bool adds_coverage(struct coverage covered, const struct case_audit *one) {
    return coverage_add(&covered, &one->coverage);
}

/* Appends the `size` generated cases that end at index `last` to the picked ones. They stay only if
 * the last of them still adds coverage in its new position. */
static void pick_if_useful(struct gap_closer *self, size_t last, size_t size) {
    const struct problem *problem = self->audit->problem;
    struct examined_input *picked = &self->picked;
    size_t count = picked->count + size;
    if (size > last + 1 || count > problem->most_cases)
        return;
    memcpy(case_at(problem, picked->cases, picked->count),
           case_at(problem, self->generated.cases, last + 1 - size), size * problem->case_size);
    problem->auditor->examine(picked->cases, count, picked->audits);
    if (!adds_coverage(self->covered_with_picked, &picked->audits[count - 1]))
        return;
    for (; picked->count < count; picked->count++)
        coverage_add(&self->covered_with_picked, &picked->audits[picked->count].coverage);
}

/* Tries a case alone, and then with the case before it, for a mutant that keeps state between
 * cases. Only the first case of the test that kills a mutant is tried: a mutant that needs a long
 * input is killed by thousands of cases there, and by none of them alone. */
static void pick_cases(struct gap_closer *self) {
    struct coverage tried = self->covered_with_picked;
    for (size_t i = 0; i < self->generated.count; i++) {
        const struct case_audit *one = &self->generated.audits[i];
        if (!coverage_add(&tried, &one->coverage))
            continue;
        for (size_t size = 1; size <= 2 && adds_coverage(self->covered_with_picked, one); size++)
            pick_if_useful(self, i, size);
    }
}

/* Makes the case the example for each survivor that it kills as the only case of an input. */
static void keep_as_example(struct gap_closer *self, const void *one) {
    const struct problem *problem = self->audit->problem;
    struct case_audit alone;
    problem->auditor->examine(one, 1, &alone);
    for (size_t mutant; traits_take(&alone.coverage.kills, &mutant);) {
        struct buffer *cells = &self->audit->kills[mutant].cells;
        if (cells->size == 0)
            add_cells(cells, problem, one);
    }
}

static void add_test_if_useful(struct gap_closer *self, const struct examined_input *input) {
    const struct problem *problem = self->audit->problem;
    bool is_useful = false;
    for (size_t i = 0; i < input->count; i++)
        if (coverage_add(&self->covered, &input->audits[i].coverage)) {
            is_useful = true;
            keep_as_example(self, case_at(problem, input->cases, i));
        }
    if (!is_useful || !self->tests)
        return;
    struct new_test *test = buffer_push(&self->tests->items, sizeof *test);
    buffer_printf(&test->name, "extra-%s-%02u", problem->name, ++self->test_count);
    test->input = input_of_cases(problem, input->cases, input->count);
    add_answers(&test->answer, problem, input->cases, input->count);
}

static void examine_test(struct gap_closer *self, size_t number) {
    const struct problem *problem = self->audit->problem;
    struct examined_input *test = &self->generated;
    test->count = generate_test(problem, 1, number, test->cases);
    problem->solve(test->cases, test->count, fastest_kernel());
    problem->auditor->examine(test->cases, test->count, test->audits);
    for (size_t i = 0; i < test->count; i++)
        coverage_add(&self->of_generated_tests[number], &test->audits[i].coverage);
}

/* The mutants and goals that are in either coverage. */
static size_t count_union(struct coverage coverage, const struct coverage *more) {
    coverage_add(&coverage, more);
    return traits_count(coverage.kills) + traits_count(coverage.goals);
}

static bool close_gaps(struct gap_closer *self, struct error *error) {
    const struct problem *problem = self->audit->problem;
    for (size_t number = 0; number < TESTS_IN_SET; number++) {
        examine_test(self, number);
        pick_cases(self);
    }
    problem->auditor->examine(self->picked.cases, self->picked.count, self->picked.audits);
    add_test_if_useful(self, &self->picked);
    size_t all = problem->auditor->mutant_count() + problem->auditor->goal_count;
    for (size_t covered; (covered = count_union(self->covered, &self->covered)) < all;) {
        size_t best = 0;
        for (size_t i = 1; i < TESTS_IN_SET; i++)
            if (count_union(self->covered, &self->of_generated_tests[i]) >
                count_union(self->covered, &self->of_generated_tests[best]))
                best = i;
        if (count_union(self->covered, &self->of_generated_tests[best]) == covered)
            return FATAL(error, "the generator of %s cannot kill every mutant and close every gap",
                         problem->name);
        examine_test(self, best);
        add_test_if_useful(self, &self->generated);
    }
    return true;
}

bool audit_strengthen(struct problem_audit *audit, struct new_tests *tests, struct error *error) {
    const struct problem *problem = audit->problem;
    size_t most = problem->most_cases;
    void *cases = allocate(2 * most, problem->case_size);
    struct case_audit *each = allocate(2 * most, sizeof *each);
    bool ok = need_generator(problem, error);
    if (ok && is_weak(audit))
        ok = close_gaps(
            &(struct gap_closer){audit, tests, audit->coverage, .generated = {cases, each, 0},
                                 .picked = {case_at(problem, cases, most), each + most, 0},
                                 .covered_with_picked = audit->coverage},
            error);
    free(cases);
    free(each);
    return ok;
}

#include "judging/minimize.h"

#include "base/names.h"

struct cover {
    const struct judged_problem *problem;
    bool *is_chosen;    /* by test */
    size_t *rejections; /* by solution: how many chosen tests reject it */
};

/* How many solutions the test rejects that exactly `rejections` chosen tests do. */
static size_t count_rejected(const struct cover *cover, size_t test, size_t rejections) {
    size_t count = 0;
    for (size_t i = 0; i < solution_count(cover->problem); i++)
        count += cover->rejections[i] == rejections &&
                 rejects(solution_at(cover->problem, i)->marks[test]);
    return count;
}

/* A test at which a solution fails as its folder says keeps that expectation true. */
static size_t count_as_expected(const struct cover *cover, size_t test) {
    size_t count = 0;
    for (size_t i = 0; i < solution_count(cover->problem); i++) {
        const struct solution *solution = solution_at(cover->problem, i);
        count += cover->rejections[i] == 0 &&
                 solution->expectation.rules->required & VERDICT_BIT(solution->marks[test].verdict);
    }
    return count;
}

static void choose(struct cover *cover, size_t test, bool is_chosen) {
    cover->is_chosen[test] = is_chosen;
    for (size_t i = 0; i < solution_count(cover->problem); i++)
        if (rejects(solution_at(cover->problem, i)->marks[test]))
            cover->rejections[i] += is_chosen ? 1 : (size_t)-1;
}

/* The test that rejects the most of those left. Between equals, the one that meets the most
 * expectations, and then the smallest. NOT_FOUND once none is left. */
static size_t best_test(const struct cover *cover) {
    size_t best = NOT_FOUND;
    uint64_t best_score = 0;
    for (size_t test = 0; test < test_count(cover->problem); test++) {
        uint64_t score =
            (uint64_t)count_rejected(cover, test, 0) << 32 | count_as_expected(cover, test);
        if (score > best_score || (score > 0 && score == best_score &&
                                   test_at(cover->problem, test)->case_count <
                                       test_at(cover->problem, best)->case_count)) {
            best = test;
            best_score = score;
        }
    }
    return best;
}

static bool write_test(const struct judged_problem *problem, const struct judged_test *test,
                       struct bundle *bundle, struct error *error) {
    struct buffer text = {0};
    struct buffer cases = {0};
    struct buffer answers = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < test->part_count; i++) {
        const struct test_part *part = part_at(problem, test->first_part + i);
        text.size = cases.size = answers.size = 0;
        ok = content_load(part->input, SIZE_MAX, &text, error) &&
             content_load(part->cases, SIZE_MAX, &cases, error);
        if (ok)
            add_answers(&answers, problem->built_in, cases.data, part->count);
        ok = ok && buffer_check(&answers, error) &&
             bundle_stage(bundle, problem->built_in, cases.data, part->count, buffer_span(&text),
                          buffer_span(&answers), error);
    }
    buffer_free(&text);
    buffer_free(&cases);
    buffer_free(&answers);
    return ok && bundle_add_staged(bundle, buffer_span(&test->name), test->own_name, error);
}

/* Finding the smallest subset is NP-hard. This takes the best test until none is needed, and then
 * drops each that later ones have made needless. */
bool minimize(const struct judged_problem *problem, struct bundle *bundle, struct error *error) {
    struct cover cover = {problem, calloc(test_count(problem) + 1, sizeof(bool)),
                          calloc(solution_count(problem) + 1, sizeof(size_t))};
    bool ok = (cover.is_chosen && cover.rejections) || OUT_OF_MEMORY(error);
    for (size_t test; ok && (test = best_test(&cover)) != NOT_FOUND;)
        choose(&cover, test, true);
    for (size_t test = 0; ok && test < test_count(problem); test++) {
        if (cover.is_chosen[test] && count_rejected(&cover, test, 1) == 0)
            choose(&cover, test, false);
        ok = !cover.is_chosen[test] || write_test(problem, test_at(problem, test), bundle, error);
    }
    free(cover.is_chosen);
    free(cover.rejections);
    return ok;
}

#include "contest/search/new_tests.h"

struct new_test *new_tests_add(struct new_tests *tests, struct span name,
                               const struct problem *problem, struct span data) {
    struct new_test *test = buffer_push(&tests->items, sizeof *test);
    test->problem = problem;
    buffer_add(&test->name, name);
    buffer_add(problem ? &test->cases : &test->input, data);
    if (problem) {
        add_input(&test->input, problem, test->cases.data, data.size / problem->case_size);
        add_answers(&test->answer, problem, test->cases.data, data.size / problem->case_size);
    }
    return true ? test : NULL;
}

struct jury_test view_new_test(const struct new_test *test, const struct package_test *settings,
                               struct new_test_views *views) {
    *views = (struct new_test_views){.input.tail = test->input, .answer.tail = test->answer};
    views->answer_content = content_of(&views->answer);
    return (struct jury_test){
        .input = content_of(&views->input),
        .answer = &views->answer_content,
        .settings = settings,
        .cases = {.problem = test->problem,
                  .items = test->cases.data,
                  .count = test->problem ? test->cases.size / test->problem->case_size : 1,
                  .first_case = 1}};
}

void new_tests_free(struct new_tests *tests) {
    for (size_t i = 0; i < new_test_count(tests); i++) {
        struct new_test *test = new_test_at(tests, i);
        buffer_free(&test->name);
        buffer_free(&test->input);
        buffer_free(&test->answer);
        buffer_free(&test->cases);
        buffer_free(&test->written);
    }
    buffer_free(&tests->items);
}

#include "contest/search/new_tests.h"

struct new_test *new_tests_add(struct new_tests *tests, struct span name,
                               const struct problem *problem, struct span data) {
    struct new_test *test = buffer_push(&tests->items, sizeof *test);
    test->problem = name_of_problem(problem);
    test->case_count = problem ? data.size / problem->case_size : 1;
    buffer_add(&test->name, name);
    if (problem) {
        add_input(&test->input, problem, data.data, test->case_count);
        add_answers(&test->answer, problem, data.data, test->case_count);
    } else {
        buffer_add(&test->input, data);
    }
    return test;
}

struct jury_test view_new_test(const struct new_test *test, const struct package_test *settings,
                               struct new_test_views *views) {
    *views = (struct new_test_views){.input.tail = test->input, .answer.tail = test->answer};
    return (struct jury_test){.input = content_of(&views->input),
                              .answer = content_of(&views->answer),
                              .has_answer = true,
                              .settings = settings,
                              .problem = test->problem,
                              .first_case = 1,
                              .case_count = test->case_count};
}

void new_tests_free(struct new_tests *tests) {
    for (size_t i = 0; i < new_test_count(tests); i++) {
        struct new_test *test = new_test_at(tests, i);
        buffer_free(&test->name);
        buffer_free(&test->input);
        buffer_free(&test->answer);
        buffer_free(&test->written);
    }
    buffer_free(&tests->items);
}

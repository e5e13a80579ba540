#include "contest/search/new_tests.h"

#include "support/base/clock.h"
#include "support/base/path.h"

void new_tests_free(struct new_tests *tests) {
    for (size_t i = 0; i < new_test_count(tests); i++) {
        struct new_test *test = new_test_at(tests, i);
        buffer_free(&test->name);
        buffer_free(&test->input.text);
        buffer_free(&test->answer);
        buffer_free(&test->written);
    }
    buffer_free(&tests->items);
}

struct new_test *add_breaking_test(struct new_tests *tests, const struct new_input *input,
                                   const struct program *broken, const char *ending) {
    struct new_test *test = buffer_push(&tests->items, sizeof *test);
    test->input = copy_input(input);
    test->broken = broken;
    buffer_puts(&test->name, "breaks");
    for (struct span base = path_base(span_of(broken->sources->name)); base.size > 0;) {
        buffer_putc(&test->name, '-');
        buffer_add(&test->name, span_cut(&base, '.'));
    }
    buffer_printf(&test->name, "%s.in", ending);
    return test;
}

struct new_input copy_input(const struct new_input *input) {
    struct new_input copy = *input;
    copy.text = (struct buffer){0};
    buffer_add(&copy.text, buffer_span(&input->text));
    return copy;
}

struct jury_test view_input(const struct new_input *input, struct spool *view) {
    *view = (struct spool){.tail = input->text};
    return (struct jury_test){.input = content_of(view),
                              .settings = input->settings,
                              .problem = input->problem,
                              .first_case = 1,
                              .case_count = larger(input->case_count, 1)};
}

struct jury_test view_new_test(const struct new_test *test, const struct package_test *settings,
                               struct spool views[2]) {
    struct jury_test view = view_input(&test->input, &views[0]);
    views[1] = (struct spool){.tail = test->answer};
    view.answer = content_of(&views[1]);
    view.has_answer = true;
    view.settings = settings;
    return view;
}

struct limits limits_within(struct limits limits, uint64_t most_ns) {
    if (most_ns > 0 && most_ns < limits.cpu_ns)
        limits_set_time(&limits, seconds_of(most_ns));
    return limits;
}

struct limits limits_for_solution(const struct jury *jury, const struct program *solution) {
    return solution->is_of_jury ? input_maker_limits(jury) : jury->limits;
}

bool run_solution(const struct contest *contest, struct test_run run, struct failure *ending,
                  struct error *error) {
    AUTO_FREE(result) result = {0};
    run.limits = limits_within(limits_for_solution(run.jury, run.solution), run.limits.cpu_ns);
    bool ok = contest->run_test(&run, &result, error);
    *ending = (struct failure){.outcome = result.outcome, .evidence = result.evidence};
    return ok;
}

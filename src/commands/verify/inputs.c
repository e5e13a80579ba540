/* The check `input`: are the inputs legal, and are those rejected that must be? */
#include "bulk/problems/problem.h"
#include "commands/verify/checks.h"
#include "contest/jury/jury.h"

/* The test of this number, or NULL. Polygon gives the inputs of a checker's tests to nothing else.
 */
static const struct package_test *input_at(const struct package *package, size_t *index) {
    const struct package_tests none = {0};
    bool is_icpc = package->format != FORMAT_POLYGON;
    const struct package_tests lists[] = {package->tests,
                                          is_icpc ? package->valid_outputs : none,
                                          is_icpc ? package->invalid_outputs : none,
                                          package->invalid_answers,
                                          package->valid_inputs,
                                          package->invalid_inputs};
    for (size_t i = 0; i < COUNT_OF(lists); *index -= lists[i++].count)
        if (*index < lists[i].count)
            return &lists[i].items[*index];
    return NULL;
}

size_t count_input_items(const struct judged_problem *problem) {
    size_t left = SIZE_MAX;
    input_at(problem->package, &left);
    return SIZE_MAX - left;
}

bool check_input(struct item *item, struct error *error) {
    const struct package *package = item->package;
    const struct package_test *test = input_at(package, &(size_t){item->index});
    bool is_invalid =
        item->index + package->invalid_inputs.count >= count_input_items(item->problem);
    const char *subject = name_in(package, test->name);
    const char *command = test->recipe ? test->recipe->command : NULL;
    if (!digest_test(item, test, error))
        return false;
    if (test->input->fault) {
        add_fault_row(item, test->input, command != NULL, subject);
        return true;
    }
    /* An invalid input is a test of the package's own validators, even for a problem of ours. */
    const struct jury_methods *jury =
        is_invalid && item->jury->validators.count > 0 ? &external_jury : item->jury->methods;
    if (jury == &external_jury && item->jury->validators.count == 0)
        return true; /* the package has a row that says so */
    struct jury_test given = jury_test_of(test);
    struct outcome outcome = {0};
    given.problem = name_of_problem(item->problem->built_in);
    if (!ask_jury(item, jury->validate, is_invalid ? REFUSED : PASSED, &given, (struct content){0},
                  &outcome, error))
        return false;
    bool is_accepted = outcome.verdict == VERDICT_OK && !outcome.lacks_tool;
    if (is_accepted && !are_built_else_skip(item, &item->jury->validators, subject))
        return true;
    if (outcome.lacks_tool)
        add_skipped_row(item, subject, &outcome);
    else if (is_invalid && outcome.verdict == VERDICT_BAD_INPUT)
        add_ok_row(item, subject);
    else if (is_accepted && !is_invalid)
        return add_text_row(item, test->input, subject, error);
    else if (is_accepted)
        add_row(item, GRADE_FAILED, subject,
                "Make a validator reject it, or move it if it is legal after all.",
                "no validator rejects it");
    else if (outcome.verdict == VERDICT_BAD_INPUT)
        add_row(item, GRADE_FAILED, subject, item->jury->methods->input_advice, "%s%s",
                outcome.message,
                command ? arena_printf(&item->texts, " (made by '%s')", command) : "");
    else
        add_row(item, GRADE_FAILED, subject, "Correct the validator.", "%s", outcome.message);
    return true;
}

/* The checks `input` and `validator`: are the inputs legal, and would an illegal one be seen? */
#include "bulk/problems/problem.h"
#include "commands/verify/checks.h"
#include "contest/jury/jury.h"

size_t count_input_items(const struct judged_problem *problem) {
    const struct package *package = problem->package;
    return package->tests.count + package->valid_outputs.count + package->invalid_outputs.count +
           package->invalid_inputs.count;
}

bool check_input(struct item *item, struct error *error) {
    const struct package *package = item->package;
    const struct package_tests *lists[] = {&package->tests, &package->valid_outputs,
                                           &package->invalid_outputs, &package->invalid_inputs};
    size_t list = 0;
    size_t index = item->index;
    while (list + 1 < COUNT_OF(lists) && index >= lists[list]->count)
        index -= lists[list++]->count;
    const struct package_test *test = &lists[list]->items[index];
    const char *subject = name_in(package, test->name);
    if (!digest_test(item, test, error))
        return false;
    if (test->input->fault) {
        add_row(item, GRADE_FAILED, subject, RESTORE_ADVICE, "%s", test->input->fault);
        return true;
    }
    /* An invalid input is a test of the package's own validators, even for a problem of ours. */
    bool is_invalid = lists[list] == &package->invalid_inputs;
    const struct jury_methods *jury =
        is_invalid && item->jury->validators.count > 0 ? &external_jury : item->jury->methods;
    struct jury_test given = jury_test_of(test);
    struct outcome outcome = {0};
    given.problem = name_of_problem(item->problem->built_in);
    if (!ask_jury(item, jury->validate, &given, (struct content){0}, &outcome, error))
        return false;
    bool is_accepted = outcome.verdict == VERDICT_OK && !outcome.lacks_tool;
    if (is_accepted && !are_built_else_skip(item, &item->jury->validators, subject))
        return true;
    if (outcome.lacks_tool)
        add_skipped_row(item, subject, &outcome);
    else if (outcome.verdict == (is_invalid ? VERDICT_BAD_INPUT : VERDICT_OK))
        add_ok_row(item, subject);
    else if (is_accepted)
        add_row(item, GRADE_FAILED, subject,
                "Make a validator reject it, or move it if it is legal after all.",
                "no validator rejects it");
    else if (outcome.verdict == VERDICT_BAD_INPUT)
        add_row(item, GRADE_FAILED, subject, item->jury->methods->input_advice, "%s",
                outcome.message);
    else
        add_row(item, GRADE_FAILED, subject, "Correct the validator.", "%s", outcome.message);
    return true;
}

/* --- Junk --- */

/* The test that costs least to validate, or NULL. */
static const struct package_test *smallest_test(const struct package *package) {
    const struct package_test *smallest = NULL;
    for (size_t i = 0; i < package->tests.count; i++) {
        const struct package_test *test = &package->tests.items[i];
        if (!test->input->fault &&
            (!smallest || test->input->content.extent.size < smallest->input->content.extent.size))
            smallest = test;
    }
    return smallest;
}

size_t count_validator_items(const struct judged_problem *problem) {
    return problem->jury.validators.count > 0 && problem->package->tests.count > 0;
}

bool check_validators(struct item *item, struct error *error) {
    static const struct {
        const char *what;
        bool follows_test;
        struct span bytes;
    } junk[] = {
        {"a text of junk", false, SPAN(JUNK_TEXT)},
        {"binary junk", false, SPAN(JUNK_BYTES)},
        {"an empty file", false, SPAN("")},
        {" with junk after it", true, SPAN(JUNK_TEXT)},
    };
    const struct package *package = item->package;
    const struct package_test *test = smallest_test(package);
    const char *subject = name_in(package, package->validators->name);
    if (package->format != FORMAT_POLYGON)
        subject = arena_printf(&item->texts, "%.*s", (int)strcspn(subject, "/"), subject);
    if (!test || !are_built_else_skip(item, &item->jury->validators, subject))
        return true;
    for (size_t i = 0; i < COUNT_OF(junk); i++) {
        struct content legal = test->input->content;
        if (junk[i].bytes.size + legal.extent.size == 0)
            continue; /* this junk is empty, and so is a real test */
        AUTO_FREE(spool) input = {0};
        struct outcome outcome = {0};
        bool ok = (!junk[i].follows_test || content_pour(legal, spool_take, &input, error)) &&
                  spool_append(&input, junk[i].bytes, error) &&
                  ask_jury(item, external_jury.validate,
                           &(struct jury_test){.input = content_of(&input), .settings = test},
                           (struct content){0}, &outcome, error);
        if (!ok && error->kind != ERROR_FAULT)
            return false;
        if (ok && outcome.verdict == VERDICT_OK) {
            add_row(item, GRADE_WARNING, subject,
                    "Make a validator check every token, and that the file ends after the last.",
                    "the validators accept %s%s",
                    junk[i].follows_test ? name_in(package, test->name) : "", junk[i].what);
            return true;
        }
    }
    add_ok_row(item, subject);
    return true;
}

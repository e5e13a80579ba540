/* The checks `answer` and `checker`, which give the jury outputs that no solution has printed. */
#include <inttypes.h>

#include "commands/verify/checks.h"
#include "contest/jury/jury.h"
#include "support/base/path.h"

/* These checks test the package's own checker, whatever else its jury knows. */
static bool ask_checker(struct item *item, unsigned expected, const struct jury_test *test,
                        struct content output, struct outcome *outcome, struct error *error) {
    return ask_jury(item, external_jury.check, expected, test, output, outcome, error);
}

/* --- Answers --- */

static bool has_file_beside(struct item *item, const struct stored_file *file, const char *ending) {
    return package_file(item->package,
                        span_of(arena_printf(&item->texts, "%s%s", file->name, ending)));
}

static void add_rejection(struct item *item, const struct package_test *stored,
                          const struct outcome *outcome) {
    bool is_shown = stored->is_sample || stored->output;
    if (outcome->lacks_tool)
        add_skipped_row(item, stored->answer->name, outcome);
    else if (outcome->verdict == VERDICT_BAD_INPUT)
        add_row(item, GRADE_WARNING, stored->answer->name,
                "Correct the answer, or the answer validator.", "answer_validators/%s",
                outcome->message);
    else
        add_row(item,
                is_shown || outcome->verdict == VERDICT_JURY_ERROR ? GRADE_FAILED : GRADE_WARNING,
                (stored->output ? stored->output : stored->answer)->name,
                is_shown
                    ? "Correct the answer or the checker: contestants see this answer."
                    : "Correct the answer or the checker, unless the answer is only a hint for it.",
                "%s%s",
                outcome->verdict == VERDICT_WRONG_ANSWER &&
                        !span_starts_with(span_of(outcome->message), "the checker rejects")
                    ? "the checker rejects it: "
                    : "",
                outcome->message);
}

/* Gives it to the checker and to the answer validators. */
static bool ask_about_answer(struct item *item, const struct package_test *stored,
                             const char *subject, struct error *error) {
    struct jury_test test = jury_test_of(stored);
    struct outcome outcome = {0};
    /* An answer that teams are not shown may be only a hint for the checker. */
    bool is_replaced =
        item->package->format == FORMAT_2025 && has_file_beside(item, stored->answer, ".statement");
    const struct stored_file *shown = stored->output ? stored->output : stored->answer;
    bool has_checker = item->jury->checkers.count > 0 && takes_fixed_outputs(item->package);
    if (stored->output ? stored->output->fault == NULL : has_checker && !is_replaced) {
        if (stored->input->fault || !are_built_else_skip(item, &item->jury->checkers, subject))
            return true;
        if (!ask_checker(item, PASSED, &test, shown->content, &outcome, error))
            return false;
    }
    if (outcome.verdict == VERDICT_OK && item->jury->answer_validators.count > 0) {
        if (stored->input->fault ||
            !are_built_else_skip(item, &item->jury->answer_validators, subject))
            return true;
        if (!ask_jury(item, external_validate_answer, PASSED, &test, test.answer, &outcome, error))
            return false;
    }
    if (outcome.verdict == VERDICT_OK)
        return add_text_row(item, stored->answer, subject, error);
    add_rejection(item, stored, &outcome);
    return true;
}

/* It is first compared with the true answer, if our own jury knows that. */
static bool judge_answer(struct item *item, const struct package_test *stored, const char *subject,
                         struct error *error) {
    if (jury_knows_answers(item->jury)) {
        const struct jury_test *ours =
            &part_at(item->problem, test_at(item->problem, item->index)->first_part)->test;
        struct outcome truth = {0};
        if (!ours->has_answer)
            return true; /* the input is too faulty to tell, and has a row already */
        if (!ask_jury(item, item->jury->methods->check_truth, PASSED, ours, ours->answer, &truth,
                      error))
            return false;
        if (truth.verdict != VERDICT_OK) {
            add_row(item, GRADE_FAILED, subject,
                    "Replace it: 'dokubatch pack' writes right answers.", "%s", truth.message);
            return true;
        }
    }
    return ask_about_answer(item, stored, subject, error);
}

/* BAPCtools wants an answer validator or the checker to reject it. */
static bool check_invalid_answer(struct item *item, const struct package_test *stored,
                                 struct error *error) {
    const char *subject = stored->answer->name;
    struct jury_test test = jury_test_of(stored);
    struct outcome outcome = {0};
    if (stored->answer->fault)
        add_row(item, GRADE_WARNING, subject, RESTORE_ADVICE, "%s", stored->answer->fault);
    if (stored->answer->fault || stored->input->fault ||
        !are_built_else_skip(item, &item->jury->answer_validators, subject) ||
        !are_built_else_skip(item, &item->jury->checkers, subject))
        return true;
    if (!ask_jury(item, external_validate_answer, PASSED | REFUSED, &test, test.answer, &outcome,
                  error) ||
        (outcome.verdict == VERDICT_OK && takes_fixed_outputs(item->package) &&
         !ask_checker(item, WRONG, &test, test.answer, &outcome, error)))
        return false;
    if (outcome.verdict == VERDICT_OK)
        add_row(item, GRADE_WARNING, subject, "Make an answer validator reject it, or remove it.",
                "neither an answer validator nor the checker rejects it");
    else
        add_ok_row(item, subject);
    return true;
}

/* The name of its answer, whether or not it has one. */
static const char *answer_name(struct item *item, const struct package_test *test) {
    const char *input = name_in(item->package, test->name);
    if (test->answer)
        return test->answer->name;
    if (item->package->format == FORMAT_POLYGON)
        return arena_printf(&item->texts, "%s.a", input);
    struct span stem = path_without_extension(path_without_compression(span_of(input)));
    return arena_printf(&item->texts, "%.*s.ans", (int)stem.size, stem.data);
}

/* BAPCtools holds the answers of the checker's own tests to the same rules as the others. */
static size_t count_own_answers(const struct package *package) {
    return package->format == FORMAT_2025 && takes_fixed_outputs(package)
               ? package->valid_outputs.count + package->invalid_outputs.count
               : 0;
}

static bool check_own_answer(struct item *item, size_t index, struct error *error) {
    const struct package_tests *valid = &item->package->valid_outputs;
    struct package_test test = index < valid->count
                                   ? valid->items[index]
                                   : item->package->invalid_outputs.items[index - valid->count];
    test.output = NULL;
    return test.answer->fault || ask_about_answer(item, &test, test.answer->name, error);
}

size_t count_answer_items(const struct judged_problem *problem) {
    const struct package *package = problem->package;
    return package->tests.count + package->lone_answer_count + package->invalid_answers.count +
           count_own_answers(package);
}

bool check_answer(struct item *item, struct error *error) {
    const struct package *package = item->package;
    size_t first_invalid = package->tests.count + package->lone_answer_count;
    size_t first_own = first_invalid + package->invalid_answers.count;
    if (item->index >= first_own)
        return check_own_answer(item, item->index - first_own, error);
    if (item->index >= first_invalid)
        return check_invalid_answer(
            item, &package->invalid_answers.items[item->index - first_invalid], error);
    if (item->index >= package->tests.count) {
        add_row(item, GRADE_FAILED, package->lone_answers[item->index - package->tests.count]->name,
                "Restore the input, or remove the answer.", "found no input for this answer");
        return true;
    }
    const struct package_test *test = &package->tests.items[item->index];
    const char *subject = answer_name(item, test);
    uint64_t most = item->jury->limits.output_size;
    if (!digest_test(item, test, error))
        return false;
    if (test->recipe && test->recipe->answer && test->input->fault)
        return true; /* it is made from the input */
    if (!test->answer && package->format == FORMAT_POLYGON && package->is_interactive)
        add_ok_row(item, subject);
    else if (!test->answer)
        add_row(item, GRADE_FAILED, subject, RESTORE_ADVICE, "the answer is missing%s",
                package->format == FORMAT_POLYGON && !package->main_solution
                    ? ", and no solution has the tag main"
                    : "");
    else if (test->answer->fault)
        add_fault_row(item, test->answer, test->recipe && test->recipe->answer, subject);
    else if (test->answer->content.extent.size > most && takes_fixed_outputs(package))
        add_row(item, GRADE_FAILED, subject, "Raise the limit, or make the test smaller.",
                "it is larger than the output limit of %" PRIu64 " MiB", most >> 20);
    else
        return judge_answer(item, test, subject, error);
    return true;
}

/* --- The checker --- */

size_t count_checker_items(const struct judged_problem *problem) {
    const struct package *package = problem->package;
    return 1 + package->valid_outputs.count + package->invalid_outputs.count;
}

bool check_checker(struct item *item, struct error *error) {
    const struct package *package = item->package;
    if (item->index == 0)
        return check_on_junk(item, error);

    size_t index = item->index - 1;
    size_t valid = package->valid_outputs.count;
    bool is_valid = index < valid;
    const struct package_test *stored = is_valid ? &package->valid_outputs.items[index]
                                                 : &package->invalid_outputs.items[index - valid];
    const struct stored_file *files[] = {stored->input, stored->answer, stored->output};
    const char *subject = stored->output->name;
    struct jury_test test = jury_test_of(stored);
    struct outcome outcome = {0};
    if (!takes_fixed_outputs(package) && package->format != FORMAT_POLYGON) {
        add_row(item, GRADE_WARNING, subject, "Remove it.",
                "not checked, since an interactive or multi-pass problem takes no fixed output");
        mark_unchecked(item);
        return true;
    }
    for (size_t i = 0; i < COUNT_OF(files); i++)
        if (files[i]->fault) {
            add_row(item, GRADE_FAILED, subject, RESTORE_ADVICE, "%s: %s", files[i]->name,
                    files[i]->fault);
            return true;
        }
    if (!are_built_else_skip(item, &item->jury->checkers, subject))
        return true;
    if (!ask_checker(item, is_valid ? PASSED : WRONG, &test, stored->output->content, &outcome,
                     error))
        return false;
    if (outcome.lacks_tool)
        add_skipped_row(item, subject, &outcome);
    else if (outcome.verdict == (is_valid ? VERDICT_OK : VERDICT_WRONG_ANSWER))
        add_ok_row(item, subject);
    else
        add_row(item, GRADE_FAILED, subject, "Correct the checker, or this test of it.", "%s%s",
                outcome.verdict == VERDICT_OK             ? "this wrong output is accepted"
                : outcome.verdict == VERDICT_WRONG_ANSWER ? "this right output is rejected: "
                                                          : "",
                outcome.message);
    return true;
}

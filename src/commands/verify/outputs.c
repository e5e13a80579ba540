/* The checks `answer` and `checker`, which give the jury outputs that no solution has printed. */
#include <inttypes.h>

#include "commands/verify/checks.h"
#include "contest/jury/jury.h"
#include "support/base/path.h"

enum {
    JUNK_TESTS = 3,    /* a checker gets junk on this many tests at each end of the list */
    BLANK_SIZE = 4096, /* a longer answer is taken to have a token */
};

/* In an interactive or a multi-pass problem, an output depends on what the jury says. */
static bool takes_fixed_outputs(const struct package *package) {
    return !package->is_interactive && !package->is_multi_pass;
}

/* These checks test the package's own checker, whatever else its jury knows. */
static bool ask_checker(struct item *item, const struct jury_test *test, struct content output,
                        struct outcome *outcome, struct error *error) {
    return ask_jury(item, external_jury.check, test, output, outcome, error);
}

/* --- Answers --- */

/* Compares it with the true answer, if our own jury knows that, and gives it to the checker. */
static bool judge_answer(struct item *item, const struct package_test *stored, const char *subject,
                         struct error *error) {
    if (jury_knows_answers(item->jury)) {
        const struct jury_test *ours =
            &part_at(item->problem, test_at(item->problem, item->index)->first_part)->test;
        struct outcome truth = {0};
        if (!ours->has_answer)
            return true; /* the input is too faulty to tell, and has a row already */
        if (!ask_jury(item, item->jury->methods->check_truth, ours, ours->answer, &truth, error))
            return false;
        if (truth.verdict != VERDICT_OK) {
            add_row(item, GRADE_FAILED, subject,
                    "Replace it: 'dokubatch pack' writes right answers.", "%s", truth.message);
            return true;
        }
    }
    struct jury_test test = jury_test_of(stored);
    struct outcome outcome = {0};
    if (item->jury->checkers.count > 0 && takes_fixed_outputs(item->package)) {
        if (stored->input->fault || !are_built_else_skip(item, &item->jury->checkers, subject))
            return true;
        if (!ask_checker(item, &test, stored->answer->content, &outcome, error))
            return false;
    }
    if (outcome.lacks_tool)
        add_skipped_row(item, subject, &outcome);
    else if (outcome.verdict == VERDICT_OK)
        add_ok_row(item, subject);
    else
        add_row(item, stored->is_sample ? GRADE_FAILED : GRADE_WARNING, subject,
                stored->is_sample
                    ? "Correct the answer or the checker: contestants see a sample's answer."
                    : "Correct the answer or the checker, unless the answer is only a hint for it.",
                "%s%s", outcome.verdict == VERDICT_WRONG_ANSWER ? "the checker rejects it: " : "",
                outcome.message);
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

size_t count_answer_items(const struct judged_problem *problem) {
    return problem->package->tests.count + problem->package->lone_answer_count;
}

bool check_answer(struct item *item, struct error *error) {
    const struct package *package = item->package;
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
    if (!test->answer && package->format == FORMAT_POLYGON && package->is_interactive)
        add_ok_row(item, subject);
    else if (!test->answer || test->answer->fault)
        add_row(item, GRADE_FAILED, subject, RESTORE_ADVICE, "%s",
                test->answer ? test->answer->fault : "the answer is missing");
    else if (test->answer->content.extent.size > most && takes_fixed_outputs(package))
        add_row(item, GRADE_FAILED, subject, "Raise the limit, or make the test smaller.",
                "it is larger than the output limit of %" PRIu64 " MiB", most >> 20);
    else
        return judge_answer(item, test, subject, error);
    return true;
}

/* --- The checker --- */

struct junk {
    const char *what;
    struct span bytes;
};

static const struct junk plain_junk[] = {
    {"an empty output", SPAN("")},
    {"a text of junk", SPAN(JUNK_TEXT)},
    {"binary junk", SPAN(JUNK_BYTES)},
};

/* These may be right outputs. They find a checker that trusts a count, an index or a parser. */
static const struct junk odd_outputs[] = {
    {"the output '-1'", SPAN("-1\n")},
    {"the output '0'", SPAN("0\n")},
    {"the output '1'", SPAN("1\n")},
    {"the output '2147483647'", SPAN("2147483647\n")},
    {"the output '2147483648'", SPAN("2147483648\n")},
    {"a number of 20 digits", SPAN("99999999999999999999\n")},
    {"the output '0.5'", SPAN("0.5\n")},
    {"the output 'nan'", SPAN("nan\n")},
    {"the output 'inf'", SPAN("inf\n")},
    {"the output 'x'", SPAN("x\n")},
    {"the output '1/0'", SPAN("1/0\n")},
    {"the output '(1-'", SPAN("(1-\n")},
    {"a count and then a word", SPAN("1\nx\n")},
    {"a count and then too little", SPAN("2\n1\n")},
    {"a count and then negative numbers", SPAN("2\n-1 -1\n")},
};

/* The worst thing found wrong with the checker. To crash is worse than to accept junk. */
struct checker_flaw {
    enum grade grade;
    const char *message;
};

static bool try_junk(struct item *item, const struct package_test *stored, const struct junk *junk,
                     bool may_be_right, struct checker_flaw *flaw, struct error *error) {
    struct jury_test test = jury_test_of(stored);
    AUTO_FREE(spool) output = {0};
    struct outcome outcome = {0};
    const char *name = name_in(item->package, stored->name);
    if (flaw->grade == GRADE_FAILED)
        return true;
    bool ok = spool_append(&output, junk->bytes, error) &&
              ask_checker(item, &test, content_of(&output), &outcome, error);
    if (ok && junk->bytes.size == 0) { /* an empty output suits a blank answer */
        AUTO_FREE(buffer) start = {0};
        ok = content_load(test.answer, BLANK_SIZE, &start, error) || error->kind == ERROR_FAULT;
        may_be_right = start.size < BLANK_SIZE && span_trim(buffer_span(&start)).size == 0;
    }
    if (outcome.lacks_tool)
        *flaw = (struct checker_flaw){GRADE_SKIPPED,
                                      arena_copy(&item->texts, span_of(outcome.message)).data};
    else if (outcome.verdict == VERDICT_JURY_ERROR)
        *flaw =
            (struct checker_flaw){GRADE_FAILED, arena_printf(&item->texts, "on %s for %s, %s",
                                                             junk->what, name, outcome.message)};
    else if (outcome.verdict == VERDICT_OK && !may_be_right && flaw->grade == GRADE_OK)
        *flaw = (struct checker_flaw){
            GRADE_WARNING, arena_printf(&item->texts, "it accepts %s for %s", junk->what, name)};
    return ok;
}

static bool check_on_junk(struct item *item, struct error *error) {
    const struct package *package = item->package;
    const struct package_tests *tests = &package->tests;
    const char *subject =
        package->checker_count > 0 ? name_in(package, package->checkers->name) : "";
    if (!are_built_else_skip(item, &item->jury->checkers, subject))
        return true;
    struct checker_flaw flaw = {GRADE_OK, ""};
    bool ok = true;
    for (size_t i = 0; i < tests->count; i++) {
        const struct package_test *test = &tests->items[i];
        if (test->input->fault || !test->answer || test->answer->fault ||
            (i >= JUNK_TESTS && i + JUNK_TESTS < tests->count))
            continue;
        for (size_t k = 0; ok && k < COUNT_OF(plain_junk); k++)
            ok = try_junk(item, test, &plain_junk[k], false, &flaw, error);
        for (size_t k = 0; ok && i < JUNK_TESTS && k < COUNT_OF(odd_outputs); k++)
            ok = try_junk(item, test, &odd_outputs[k], true, &flaw, error);
    }
    add_row(item, flaw.grade, subject,
            flaw.grade == GRADE_SKIPPED      ? INSTALL_ADVICE
            : item->jury->checkers.count > 0 ? "Make it reject every output that it cannot read."
                                             : "Correct the arguments of the comparison.",
            "%s", flaw.message);
    return ok;
}

size_t count_checker_items(const struct judged_problem *problem) {
    const struct package *package = problem->package;
    return takes_fixed_outputs(package)
               ? 1 + package->valid_outputs.count + package->invalid_outputs.count
               : 0;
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
    for (size_t i = 0; i < COUNT_OF(files); i++)
        if (files[i]->fault) {
            add_row(item, GRADE_FAILED, subject, RESTORE_ADVICE, "%s: %s", files[i]->name,
                    files[i]->fault);
            return true;
        }
    if (!are_built_else_skip(item, &item->jury->checkers, subject))
        return true;
    if (!ask_checker(item, &test, stored->output->content, &outcome, error))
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

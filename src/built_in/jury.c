#include "built_in/built_in.h"

#include "support/base/utf8.h"

/* --- Outputs --- */

/* Our reader passes over these, as a contest's judge does not. In an output whose answers are
 * right, any of their first bytes is one. */
static bool find_stray_bytes(void *context, struct span bytes, struct error *error) {
    (void)error;
    const char **found = context;
    if (!*found && memchr(bytes.data, '\xFF', bytes.size))
        *found = "the BOM of UTF-16";
    else if (!*found && memchr(bytes.data, UTF8_BOM[0], bytes.size))
        *found = "a BOM";
    else if (!*found && memchr(bytes.data, CTRL_Z, bytes.size))
        *found = "a Ctrl-Z";
    return true;
}

static bool check_answers(const struct jury *jury, const struct check *check, struct error *error) {
    const struct job *job = jury->context;
    const struct jury_test *test = check->test;
    struct format_choice plain = {.problem = problem_named(span_of(test->problem))};
    AUTO_CLOSE(case_file) cases;
    AUTO_CLOSE(stream) output = {0};
    AUTO_FREE(buffer) scratch = {0};
    const struct format_choice *format = test->raw_format ? test->raw_format : &plain;
    if (!case_file_open_bytes(&cases, test->input, format, false, error) ||
        !stream_start(&output, content_open(check->output, error), 0, false) ||
        !stream_decode(&output, error))
        return false;
    cases.kernel = job->kernel;
    cases.part.first_case = test->first_case;
    struct verdict_log log = {check->outcome, &scratch, check->rows.out, check->rows.file,
                              check->rows.row_end};
    struct printed printed = printed_over(log, stream_reader(&output), cases.reader.is_table);
    return judge_printed_for_file(&cases, &printed, 1, error);
}

/* Sets `*stray` if the output is right but for a BOM or a Ctrl-Z. */
static bool judge(const struct jury *jury, const struct check *check, const char **stray,
                  struct error *error) {
    struct outcome *outcome = check->outcome;
    if (!check_answers(jury, check, error) ||
        (outcome->verdict == VERDICT_OK &&
         !content_pour(check->output, find_stray_bytes, stray, error)))
        return false;
    if (*stray) {
        *outcome = (struct outcome){0};
        outcome_printf(outcome, VERDICT_WRONG_ANSWER,
                       "found %s in the output, expected plain ASCII", *stray);
    }
    return true;
}

static bool check_truth(const struct jury *jury, struct check *check, struct error *error) {
    return judge(jury, check, &(const char *){NULL}, error);
}

static bool check_twice(const struct jury *jury, struct check *check, struct error *error) {
    const char *stray = NULL;
    struct outcome theirs = {0};
    struct check second = *check;
    second.outcome = &theirs;
    if (!judge(jury, check, &stray, error) ||
        (check->test->has_answer && !external_jury.check(jury, &second, error)))
        return false;
    check->award = second.award;
    if (theirs.verdict >= VERDICT_JURY_ERROR)
        *check->outcome = theirs;
    bool agree = (theirs.verdict == VERDICT_OK) == (check->outcome->verdict == VERDICT_OK);
    /* With a BOM, a right output is wrong to most judges but not to testlib, and neither errs. */
    if (!check->test->has_answer || stray || agree)
        return true;

    /* By our answers, the mistake lies in the stored answer or in the checker. */
    struct outcome ours = *check->outcome;
    struct outcome stored = {0};
    struct check third = {.test = check->test, .output = check->test->answer, .outcome = &stored};
    if (!check_truth(jury, &third, error))
        return false;
    const char *checker =
        jury->checkers.count > 0 ? "the checker" : "the package has no checker, so a judge";
    *check->outcome = (struct outcome){0};
    if (stored.verdict != VERDICT_OK)
        outcome_printf(check->outcome, VERDICT_JURY_ERROR, "the stored answer is wrong: %s",
                       stored.message);
    else if (ours.verdict == VERDICT_OK)
        outcome_printf(check->outcome, VERDICT_JURY_ERROR, "%s rejects this right output: %s",
                       checker, theirs.message);
    else
        outcome_printf(check->outcome, VERDICT_JURY_ERROR, "%s accepts this wrong output: %s",
                       checker, ours.message);
    return true;
}

/* --- Inputs --- */

bool built_in_validate(const struct problem *problem, struct reader *text, struct error *error) {
    struct format_choice format = {.problem = problem};
    struct case_reader detected;
    struct scanner scanner = scanner_over(text);
    uint64_t count = 0;
    bool ok =
        (case_reader_open(&detected, text, &format, false, error) || error->kind == ERROR_FAULT) &&
        detected.problem->validate(&scanner, &count, error);
    case_reader_close(&detected);
    return ok;
}

/* A validator that rejects what we know to be legal is itself at fault. */
static bool validate(const struct jury *jury, struct check *check, struct error *error) {
    const char *problem = check->test->problem;
    struct stream text = {0};
    bool is_legal = stream_start(&text, content_open(check->test->input, error), 0, false) &&
                    built_in_validate(problem_named(span_of(problem ? problem : "")),
                                      stream_reader(&text), error);
    stream_close(&text);
    if (!is_legal) {
        outcome_note_fault(check->outcome, VERDICT_BAD_INPUT, error);
        return error->kind == ERROR_FAULT;
    }
    bool ok = external_jury.validate(jury, check, error);
    if (check->outcome->verdict == VERDICT_BAD_INPUT)
        check->outcome->verdict = VERDICT_JURY_ERROR;
    return ok;
}

struct jury built_in_jury_of(const struct job *job, const struct package *package,
                             bool has_package_programs, const struct jury_options *options) {
    static const char advice[] =
        "Correct the input. 'dokubatch pack' mends its spaces and line endings.";
    static const struct jury_methods alone = {check_truth, validate, advice, check_truth,
                                              find_difference};
    static const struct jury_methods with_package = {check_twice, validate, advice, check_truth,
                                                     find_difference};
    struct jury jury = jury_of(package, has_package_programs, options);
    jury.methods = has_package_programs ? &with_package : &alone;
    jury.context = job;
    return jury;
}

#include "built_in/jury.h"

#include "support/base/utf8.h"

/* In an output whose answers are right, any of these bytes opens a mark that was passed over. */
static bool find_mark(void *context, struct span bytes, struct error *error) {
    (void)error;
    const char **mark = context;
    if (!*mark && memchr(bytes.data, '\xFF', bytes.size))
        *mark = "the BOM of UTF-16";
    else if (!*mark && memchr(bytes.data, UTF8_BOM[0], bytes.size))
        *mark = "a BOM";
    else if (!*mark && memchr(bytes.data, CTRL_Z, bytes.size))
        *mark = "a Ctrl-Z";
    return true;
}

static bool judge_output(const struct check *check, struct error *error) {
    const struct jury_test *test = check->test;
    struct case_file raw = {0};
    struct stream output = {0};
    bool ok = (!test->raw_format ||
               case_file_open_spool(&raw, test->input.spool, test->raw_format, error)) &&
              stream_start(&output, content_open(check->output, error), 0, false) &&
              stream_decode(&output, error);
    if (ok) {
        struct printed printed =
            printed_over(check->log, stream_reader(&output), raw.reader.is_table);
        ok = test->raw_format ? judge_printed_for_file(&raw, &printed, 1, error)
                              : judge_printed(&printed, test->cases, error);
    }
    case_file_close(&raw);
    stream_close(&output);
    return ok;
}

bool built_in_check(struct check *check, struct error *error) {
    const struct solved_cases *cases = &check->test->cases;
    struct outcome *outcome = check->log.outcome;
    struct buffer *message = check->log.scratch;
    if (!judge_output(check, error) ||
        (outcome->verdict == VERDICT_OK &&
         !content_pour(check->output, find_mark, &check->mark, error)))
        return false;
    if (!check->mark || !check->is_strict)
        return true;
    outcome->right -= cases->count;
    outcome->failed += cases->count;
    message->size = 0;
    buffer_printf(message, "found %s in the output, expected plain ASCII", check->mark);
    log_failure(&check->log, VERDICT_WRONG_ANSWER, cases->problem, cases->first_case,
                buffer_span(message));
    return true;
}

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

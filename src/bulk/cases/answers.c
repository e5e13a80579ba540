#include "bulk/cases/answers.h"

#include <inttypes.h>

#include "support/text/escape.h"

static void start_row(const struct verdict_log *log, const struct problem *problem,
                      uint64_t case_number) {
    add_name_cell(log->rows, log->file);
    buffer_printf(log->rows, ",%" PRIu64 ",%s,", case_number, name_of_problem(problem));
}

static void end_row(const struct verdict_log *log, struct span message) {
    buffer_putc(log->rows, ',');
    add_text_cell(log->rows, message);
    buffer_puts(log->rows, log->row_end);
}

static void add_found_cell(const struct verdict_log *log, struct span text) {
    struct buffer *scratch = log->scratch;
    size_t start = scratch->size;
    while (text.size > 0) {
        add_escaped(scratch, span_cut(&text, '\n'), ESCAPE_CONTROLS);
        if (text.size > 0)
            buffer_putc(scratch, '|');
    }
    add_text_cell(log->rows, span_after(buffer_span(scratch), start));
    scratch->size = start;
}

static void judge_wrong(const struct verdict_log *log, const struct problem *problem,
                        const void *one, uint64_t case_number, struct found found) {
    struct outcome *outcome = log->outcome;
    struct buffer *scratch = log->scratch;
    bool is_first = outcome_is_open_to(outcome, VERDICT_WRONG_ANSWER);
    outcome->failed++;
    if (!is_first && !log->rows)
        return;
    scratch->size = 0;
    buffer_printf(scratch, "case %" PRIu64 ": ", case_number);
    size_t explanation = scratch->size;
    struct mistake mistake = problem->explain(one, found, scratch);
    if (is_first) {
        outcome_note(outcome, VERDICT_WRONG_ANSWER, case_number, buffer_span(scratch));
        outcome->is_malformed = mistake.is_malformed;
        outcome->wrong_token = mistake.token;
    }
    if (log->rows) {
        start_row(log, problem, case_number);
        add_expected_cells(log->rows, problem, one, found);
        buffer_putc(log->rows, ',');
        add_found_cell(log, found.text);
        end_row(log, span_after(buffer_span(scratch), explanation));
    }
}

void judge_answers(const struct verdict_log *log, struct solved_cases cases, struct found found) {
    const struct problem *problem = cases.problem;
    const char *kinds = found.kinds;
    for (size_t i = 0; i < cases.count; i++) {
        found.kinds = kinds ? kinds + i : NULL;
        size_t right =
            problem->count_right(case_at(problem, cases.items, i), cases.count - i, &found);
        log->outcome->right += right;
        i += right;
        if (i == cases.count)
            break;
        const void *one = case_at(problem, cases.items, i);
        found.kinds = kinds ? kinds + i : NULL;
        struct found own = found; /* the answer to this one case, which is cut off `found` */
        for (size_t left = found.is_cells ? 1 : problem->answer_tokens(one, 1); left > 0; left--)
            span_cut(&found.text, '\n');
        own.text.size -= found.text.size;
        judge_wrong(log, problem, one, cases.first_case + i, own);
    }
    log->outcome->counts += found.counts;
}

void log_failure(const struct verdict_log *log, enum verdict verdict, const struct problem *problem,
                 uint64_t case_number, struct span message) {
    outcome_note(log->outcome, verdict, case_number, message);
    if (log->rows) {
        start_row(log, problem, case_number);
        buffer_puts(log->rows, ",,,");
        end_row(log, message);
    }
}

void log_fault(const struct verdict_log *log, enum verdict verdict, const struct problem *problem,
               uint64_t case_number, const char *label, const struct error *fault) {
    struct buffer *scratch = log->scratch;
    scratch->size = 0;
    if (label) {
        add_escaped(scratch, span_of(label), ESCAPE_CONTROLS);
        buffer_puts(scratch, fault->place.line > 0 ? ", " : ": ");
    }
    add_fault_text(scratch, fault);
    log->outcome->failed++;
    log_failure(log, verdict, problem, case_number, buffer_span(scratch));
}

/* Text that makes no sense is a wrong answer, but being unable to read it at all is an error. */
static bool check_source(const struct printed *printed, struct error *error) {
    if (printed->fault.kind == ERROR_FATAL) {
        *error = printed->fault;
        return false;
    }
    return (printed->fault.kind == ERROR_NONE ||
            reader_check(printed->answers.scanner.reader, error) ||
            error_escalate(error, "the answers"));
}

bool judge_printed_for_file(struct case_file *file, struct printed *outputs, size_t count,
                            struct error *error) {
    enum { CASES_AT_ONCE = 256 }; /* a table's answers may take kilobytes each */
    const struct solved_cases *part = &file->part;
    while (case_file_next(file, CASES_AT_ONCE))
        for (struct printed *printed = outputs; printed < outputs + count; printed++) {
            AUTO_FREE(buffer) text = {0};
            if (printed->fault.kind == ERROR_NONE)
                answer_reader_take(&printed->answers, part->problem, part->items, part->count,
                                   &text, &printed->fault);
            struct found found = {buffer_span(&text), .is_cells = printed->answers.is_by_lines};
            judge_answers(&printed->log, *part, found);
            if (!check_source(printed, error))
                return false;
        }
    if (!case_file_check(file, error))
        return false;

    uint64_t last_case = part->first_case + part->count - 1;
    for (struct printed *printed = outputs; printed < outputs + count; printed++) {
        struct outcome *outcome = printed->log.outcome;
        struct error *fault = &printed->fault;
        if (outcome->verdict == VERDICT_OK && !answer_reader_end(&printed->answers, fault)) {
            log_fault(&printed->log, VERDICT_WRONG_ANSWER, part->problem, last_case, "output",
                      fault);
            outcome->is_malformed = true;
        }
        if (!check_source(printed, error))
            return false;
    }
    return true;
}

#include "jury/referee.h"

#include <inttypes.h>

#include "text/escape.h"

static void start_row(const struct referee *referee, const struct problem *problem,
                      uint64_t case_number) {
    add_name_cell(referee->rows, referee->file);
    buffer_printf(referee->rows, ",%" PRIu64 ",%s,", case_number, name_of_problem(problem));
}

static void end_row(const struct referee *referee, struct span message) {
    buffer_putc(referee->rows, ',');
    add_text_cell(referee->rows, message);
    buffer_puts(referee->rows, referee->row_end);
}

/* Cuts the answer to one case off `found`. */
static struct found take_own(const struct problem *problem, const void *one, struct found *found) {
    struct found own = *found;
    for (size_t left = found->is_cells ? 1 : problem->answer_tokens(one, 1); left > 0; left--)
        span_cut(&found->text, '\n');
    own.text.size -= found->text.size;
    return own;
}

static void add_found_cell(const struct referee *referee, struct span text) {
    struct buffer *scratch = referee->scratch;
    size_t start = scratch->size;
    while (text.size > 0) {
        add_escaped(scratch, span_cut(&text, '\n'), ESCAPE_CONTROLS);
        if (text.size > 0)
            buffer_putc(scratch, '|');
    }
    add_text_cell(referee->rows, span_after(buffer_span(scratch), start));
    scratch->size = start;
}

static void judge_wrong(const struct referee *referee, const struct problem *problem,
                        const void *one, uint64_t case_number, struct found found) {
    struct outcome *outcome = referee->outcome;
    struct buffer *scratch = referee->scratch;
    bool is_first = outcome_is_open_to(outcome, VERDICT_WRONG_ANSWER);
    outcome->failed++;
    if (!is_first && !referee->rows)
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
    if (referee->rows) {
        start_row(referee, problem, case_number);
        add_expected_cells(referee->rows, problem, one, found);
        buffer_putc(referee->rows, ',');
        add_found_cell(referee, found.text);
        end_row(referee, span_after(buffer_span(scratch), explanation));
    }
}

void referee_judge(const struct referee *referee, struct solved_cases cases, struct found found) {
    const struct problem *problem = cases.problem;
    const char *kinds = found.kinds;
    for (size_t i = 0; i < cases.count; i++) {
        found.kinds = kinds ? kinds + i : NULL;
        size_t right =
            problem->count_right(case_at(problem, cases.items, i), cases.count - i, &found);
        referee->outcome->right += right;
        i += right;
        if (i == cases.count)
            break;
        const void *one = case_at(problem, cases.items, i);
        found.kinds = kinds ? kinds + i : NULL;
        judge_wrong(referee, problem, one, cases.first_case + i, take_own(problem, one, &found));
    }
    referee->outcome->counts += found.counts;
}

void referee_object(const struct referee *referee, enum verdict verdict,
                    const struct problem *problem, uint64_t case_number, struct span message) {
    outcome_note(referee->outcome, verdict, case_number, message);
    if (referee->rows) {
        start_row(referee, problem, case_number);
        buffer_puts(referee->rows, ",,,");
        end_row(referee, message);
    }
}

void referee_object_to(const struct referee *referee, enum verdict verdict,
                       const struct problem *problem, uint64_t case_number, const char *label,
                       const struct error *fault) {
    struct buffer *scratch = referee->scratch;
    scratch->size = 0;
    if (label) {
        add_escaped(scratch, span_of(label), ESCAPE_CONTROLS);
        buffer_puts(scratch, fault->place.line > 0 ? ", " : ": ");
    }
    add_fault_text(scratch, fault);
    referee->outcome->failed++;
    referee_object(referee, verdict, problem, case_number, buffer_span(scratch));
}

/* Text that makes no sense is a wrong answer, but being unable to read it at all is an error. */
static bool check_source(const struct printed *printed, struct error *error) {
    if (printed->fault.kind == ERROR_FAILURE) {
        *error = printed->fault;
        return false;
    }
    return (printed->fault.kind == ERROR_NONE ||
            reader_check(printed->answers.scanner.reader, error) ||
            error_escalate(error, "the answers")) &&
           buffer_check(printed->referee.scratch, error);
}

static bool judge_part(struct printed *printed, struct solved_cases cases, struct error *error) {
    struct buffer found = {0};
    if (printed->fault.kind == ERROR_NONE)
        answer_reader_take(&printed->answers, cases.problem, cases.items, cases.count, &found,
                           &printed->fault);
    referee_judge(&printed->referee, cases,
                  (struct found){buffer_span(&found), .is_cells = printed->answers.is_by_lines});
    buffer_free(&found);
    return check_source(printed, error);
}

/* `last` is the last part that was judged. */
static bool judge_end(struct printed *printed, struct solved_cases last, struct error *error) {
    struct outcome *outcome = printed->referee.outcome;
    if (outcome->verdict == VERDICT_OK && !answer_reader_end(&printed->answers, &printed->fault)) {
        referee_object_to(&printed->referee, VERDICT_WRONG_ANSWER, last.problem,
                          last.first_case + last.count - 1, "output", &printed->fault);
        outcome->is_malformed = true;
    }
    return check_source(printed, error);
}

bool referee_judge_printed(struct printed *printed, struct solved_cases cases,
                           struct error *error) {
    return judge_part(printed, cases, error) && judge_end(printed, cases, error);
}

bool referee_judge_file(struct case_file *file, struct printed *outputs, size_t count,
                        struct error *error) {
    enum { CASES_AT_ONCE = 256 }; /* a table's answers may take kilobytes each */
    bool ok = true;
    while (ok && case_file_next(file, CASES_AT_ONCE))
        for (size_t i = 0; ok && i < count; i++)
            ok = judge_part(&outputs[i], file->part, error);
    ok = ok && case_file_check(file, error);
    for (size_t i = 0; ok && i < count; i++)
        ok = judge_end(&outputs[i], file->part, error);
    return ok;
}

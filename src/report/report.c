#include "report/report.h"

#include <inttypes.h>

#include "support/base/hash.h"
#include "support/text/escape.h"

void report_start(struct report *report, const char *more_columns) {
    report->job->io.timed |= report->junit != NULL;
    buffer_printf(&report->job->output->pending, "%s%s%s\n",
                  report->lists_failures ? FAILURE_HEADER : VERDICT_HEADER, more_columns,
                  report->has_digests ? DIGEST_COLUMN : "");
}

struct verdict_log report_log(const struct report *report, struct batch *batch,
                              struct piece *piece) {
    return (struct verdict_log){&piece->outcome, &batch->scratch,
                                report->lists_failures ? &batch->rows : NULL,
                                buffer_span(&piece->test->name), "\n"};
}

void report_add_row(const struct report *report, const struct file_row *row) {
    const struct outcome *outcome = row->outcome;
    struct buffer *out = &report->job->output->pending;
    add_name_cell(out, row->name);
    buffer_putc(out, ',');
    add_name_cell(out, span_of(row->problem));
    buffer_printf(out, ",%" PRIu64 ",%s,%" PRIu64 ",", row->cases, verdict_name(outcome->verdict),
                  outcome->failed);
    if (outcome->first_case > 0 && outcome->failed > 0)
        buffer_printf(out, "%" PRIu64, outcome->first_case);
    buffer_putc(out, ',');
    add_text_cell(out, span_of(outcome->message));
    if (row->usage)
        buffer_puts(out, usage_cells(row->usage, "").text);
    if (report->has_digests)
        buffer_putc(out, ',');
    if (report->has_digests && *row->problem)
        buffer_printf(out, "%016" PRIx64, digest_of_sum(row->digest));
    buffer_putc(out, '\n');
}

bool report_add_file(struct report *report, const struct file_row *row, uint64_t ns,
                     struct error *error) {
    const struct outcome *outcome = row->outcome;
    report->files_by_verdict[outcome->verdict]++;
    report->counts += outcome->counts;
    stats_add_verdict(&report->job->stats, outcome);
    if (!report->lists_failures)
        report_add_row(report, row);
    return !report->junit ||
           junit_add(report->junit, row->name,
                     outcome->verdict == VERDICT_OK ? NULL : verdict_name(outcome->verdict),
                     span_of(outcome->message), ns, error);
}

bool report_emit(void *state, struct batch *batch, struct piece *piece, struct error *error) {
    (void)batch;
    struct report *report = state;
    struct job *job = report->job;
    if (piece->is_first) {
        report->file = (struct outcome){0};
        report->digest = 0;
    }
    outcome_merge(&report->file, &piece->outcome);
    report->digest += piece->digest;
    report->bad_rows += has_fault(piece) && !piece->is_last;
    if (!piece->is_last)
        return true;
    struct file_row row = {.name = buffer_span(&piece->test->name),
                           .problem = name_of_problem(piece->test->problem),
                           .cases = job->file_cases,
                           .outcome = &report->file,
                           .digest = report->digest};
    return report_add_file(report, &row, job->file_ns, error);
}

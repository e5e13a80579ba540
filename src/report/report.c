#include "report/report.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/clock.h"
#include "base/hash.h"
#include "text/escape.h"

void report_start(struct report *report, const char *more_columns) {
    report->job->io.timed |= report->junit != NULL;
    buffer_printf(&report->job->output->pending, "%s%s%s\n",
                  report->lists_failures ? FAILURE_HEADER : VERDICT_HEADER, more_columns,
                  report->has_digests ? DIGEST_COLUMN : "");
}

struct referee report_referee(const struct report *report, struct batch *batch, struct piece *piece,
                              const char *row_end) {
    return (struct referee){&piece->outcome, &batch->scratch,
                            report->lists_failures ? &batch->rows : NULL,
                            buffer_span(&piece->test->name), row_end};
}

void report_fault(const struct referee *referee, const struct piece *piece) {
    if (has_fault(piece))
        referee_object_to(referee, VERDICT_BAD_INPUT, piece->problem,
                          piece->first_case + piece->count, NULL, &piece->fault);
}

void report_add_row(const struct report *report, const struct file_row *row) {
    const struct outcome *outcome = row->outcome;
    struct buffer *out = &report->job->output->pending;
    add_name_cell(out, row->name);
    buffer_printf(out, ",%s,%" PRIu64 ",%s,%" PRIu64 ",", name_of_problem(row->problem), row->cases,
                  verdict_name(outcome->verdict), outcome->failed);
    if (outcome->first_case > 0 && outcome->failed > 0)
        buffer_printf(out, "%" PRIu64, outcome->first_case);
    buffer_putc(out, ',');
    add_text_cell(out, span_of(outcome->message));
    if (row->usage)
        buffer_puts(out, usage_cells(row->usage, "").text);
    if (report->has_digests)
        buffer_putc(out, ',');
    if (report->has_digests && row->problem)
        buffer_printf(out, "%016" PRIx64, hash_mix(row->digest + HASH_STEP));
    buffer_putc(out, '\n');
}

bool report_emit(struct report *report, const struct piece *piece, const struct file_usage *usage,
                 struct error *error) {
    struct job *job = report->job;
    const struct outcome *file = &report->file;
    if (piece->is_first) {
        report->file = (struct outcome){0};
        report->digest = 0;
    }
    outcome_merge(&report->file, &piece->outcome);
    report->digest += piece->digest;
    report->bad_rows += has_fault(piece) && !piece->is_last;
    if (!piece->is_last)
        return true;
    struct span name = buffer_span(&piece->test->name);
    report->files_by_verdict[file->verdict]++;
    report->counts += file->counts;
    stats_add_verdict(&job->stats, file);
    if (!report->lists_failures)
        report_add_row(report, &(struct file_row){name, piece->test->problem, job->file_cases, file,
                                                  usage, report->digest});
    return !report->junit ||
           junit_add(report->junit, name,
                     file->verdict == VERDICT_OK ? NULL : verdict_name(file->verdict),
                     span_of(file->message), usage ? usage->largest.wall_ns : job->file_ns, error);
}

#include "report/report.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/clock.h"
#include "base/hash.h"
#include "text/escape.h"

void file_usage_add(struct file_usage *file, const struct usage *usage) {
    file->has_started = true;
    file->largest.cpu_ns = larger(file->largest.cpu_ns, usage->cpu_ns);
    file->largest.wall_ns = larger(file->largest.wall_ns, usage->wall_ns);
    file->largest.memory_kib = larger(file->largest.memory_kib, usage->memory_kib);
}

struct usage_cells usage_cells(const struct usage *usage, const char *end) {
    struct usage_cells cells;
    if (usage)
        (void)snprintf(cells.text, sizeof cells.text, ",%" PRIu64 ",%" PRIu64 ",%" PRIu64 "%s",
                       whole_ms(usage->cpu_ns), whole_ms(usage->wall_ns), usage->memory_kib, end);
    else
        (void)snprintf(cells.text, sizeof cells.text, ",,,%s", end);
    return cells;
}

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

/* Reads the cases as solve does: on past a bad row, and up to any other fault. */
static bool digest_bytes(struct format_choice format, struct piece *piece, struct error *error) {
    enum { CASES_AT_ONCE = 1024 }; /* few enough to stay in the processor's cache */
    struct stream text = {0};
    struct case_reader reader = {0};
    struct buffer cases = {0};
    bool is_open = stream_open_spool(&text, &piece->test->bytes, error) &&
                   case_reader_open(&reader, stream_reader(&text), &format, false, error);
    enum row_status status = is_open ? ROW_READ : ROW_BROKEN;
    for (uint64_t next_case = 1; status == ROW_READ || status == ROW_BAD;) {
        const struct problem *problem = reader.problem;
        size_t count;
        cases.size = 0;
        status = case_reader_read(&reader, &cases, CASES_AT_ONCE, &count, NULL, error);
        problem->solve(cases.data, count, fastest_kernel());
        piece->digest += problem->digest(cases.data, count, next_case);
        next_case += count + (status == ROW_BAD);
    }
    buffer_free(&cases);
    case_reader_close(&reader);
    stream_close(&text);
    return status == ROW_END || error->kind == ERROR_FAULT;
}

bool report_digest(const struct report *report, const struct batch *batch, struct piece *piece,
                   struct error *error) {
    const struct selection *selection = &report->job->selection;
    if (!report->has_digests || piece->test->kind != INPUT_TEST)
        return true;
    if (!gives_cases(report->job->feeding.reading))
        return digest_bytes(format_of(selection, piece->test), piece, error);
    if (piece->count > 0)
        piece->digest =
            piece->problem->digest(cases_of(batch, piece), piece->count, piece->first_case);
    return true;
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
        buffer_puts(out,
                    usage_cells(row->usage->has_started ? &row->usage->largest : NULL, "").text);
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

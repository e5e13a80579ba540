#include "report/report.h"

#include <inttypes.h>
#include <stdio.h>

enum { CRASHES_SHOWN = 3 }; /* the later ones are mostly the same again */

/* Shows what a solution wrote to standard error before it crashed. */
static void show_crash(const struct job *job, const char *name, const struct evidence *evidence,
                       unsigned *shown) {
    char text[sizeof evidence->last_lines + 16];
    if (!*evidence->last_lines || *shown == CRASHES_SHOWN)
        return;
    ++*shown;
    for (struct span rest = span_of(evidence->last_lines); rest.size > 0;) {
        struct span line = span_cut(&rest, '\n');
        (void)snprintf(text, sizeof text, "stderr: %.*s", (int)line.size, line.data);
        job->notify(NOTICE_NOTE, name, NOWHERE, text);
    }
}

static struct file_row count_row(const struct report *report, const struct contest_row *row) {
    report->job->stats.files++;
    report->job->stats.cases += row->cases;
    return (struct file_row){row->test,    row->problem_name, row->cases,
                             row->outcome, row->usage,        row->digest};
}

/* Whoever reads a pipe or a terminal should not wait for rows that are ready. */
static bool send_rows(struct output *output, struct error *error) {
    return atomic_file_is_in_place(&output->file) ? output_flush(output, error)
                                                  : output_spill(output, error);
}

bool write_judge_row(void *context, const struct contest_row *row, struct error *error) {
    struct contest_rows *self = context;
    struct job *job = self->report->job;
    struct file_row cells = count_row(self->report, row);
    const char *name = solution_name(row->solution);
    if (row->is_new_verdict) /* its first crash stands for the rest */
        show_crash(job, name, row->evidence,
                   row->is_expected ? &self->expected_crashes_shown : &self->crashes_shown);
    add_name_cell(&job->output->pending, span_of(name));
    buffer_putc(&job->output->pending, ',');
    report_add_row(self->report, &cells);
    stats_add_verdict(&job->stats, row->outcome);
    return send_rows(job->output, error);
}

/* For --failures, where no one case is to blame: so it has neither a puzzle nor an answer. */
static void add_failure_row(const struct report *report, struct file_row row,
                            uint64_t case_number) {
    struct buffer *out = &report->job->output->pending;
    if (!report->lists_failures || row.outcome->verdict == VERDICT_OK)
        return;
    add_name_cell(out, row.name);
    buffer_printf(out, ",%" PRIu64 ",", case_number);
    add_name_cell(out, span_of(row.problem));
    buffer_puts(out, ",,,,,");
    add_text_cell(out, span_of(row.outcome->message));
    buffer_puts(out, usage_cells(row.usage, "\n").text);
}

bool write_run_row(void *context, const struct contest_row *row, struct error *error) {
    struct contest_rows *self = context;
    struct job *job = self->report->job;
    struct file_row cells = count_row(self->report, row);
    if (row->test.size == 0) {
        cells.name = span_of(row->problem->package->name);
        add_failure_row(self->report, cells, 1);
    }
    self->lacking_tools += row->outcome->lacks_tool;
    show_crash(job, cells.name.data, row->evidence, &self->crashes_shown);
    return report_add_file(self->report, &cells, row->usage->largest.wall_ns, error) &&
           send_rows(job->output, error);
}

bool write_run_failures(void *context, const struct test_part *part, const struct result *result,
                        struct error *error) {
    struct report *report = ((struct contest_rows *)context)->report;
    struct file_row row = {.name = part->name,
                           .problem = part->test.problem,
                           .outcome = &result->outcome,
                           .usage = &result->usage};
    buffer_add(&report->job->output->pending, buffer_span(&result->case_rows));
    if (result->case_rows.size == 0)
        add_failure_row(report, row, part->test.first_case);
    if (part->fault) {
        row.outcome = part->fault;
        row.usage = &(struct file_usage){0};
        add_failure_row(report, row, part->fault->first_case);
        report->bad_rows += !part->is_last;
    }
    return send_rows(report->job->output, error);
}

#include "report/contest_rows.h"

#include "report/crashes.h"

bool write_contest_row(void *context, const struct contest_row *row, struct error *error) {
    struct contest_rows *self = context;
    struct job *job = self->report->job;
    struct output *output = job->output;
    const struct judged_test *test = row->test;
    struct file_row cells = {.name = test ? test->name : span_of(""),
                             .problem = test ? problem_cell(row->problem, test) : "",
                             .cases = test ? test->case_count : 0,
                             .outcome = row->outcome,
                             .usage = row->usage,
                             .digest = test ? test->digest : 0,
                             .is_external = row->problem->jury.kind == JURY_EXTERNAL};
    job->stats.files++;
    job->stats.cases += cells.cases;
    if (self->names_solutions) {
        const char *name = solution_name(row->solution);
        if (row->is_new_verdict) /* its first crash stands for the rest */
            show_crash(job, name, row->evidence,
                       row->is_expected ? &self->expected_crashes_shown : &self->crashes_shown);
        add_name_cell(&output->pending, span_of(name));
        buffer_putc(&output->pending, ',');
        report_add_row(self->report, &cells);
        stats_add_verdict(&job->stats, row->outcome);
    } else {
        if (!test)
            cells.name = span_of(row->problem->package->name);
        show_crash(job, cells.name.data, row->evidence, &self->crashes_shown);
        if (!report_add_file(self->report, &cells, row->usage->largest.wall_ns, error))
            return false;
    }
    /* Whoever reads a pipe or a terminal should not wait for rows that are ready. */
    return atomic_file_is_in_place(&output->file) ? output_flush(output, error)
                                                  : output_spill(output, error);
}

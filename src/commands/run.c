#include "commands/run.h"

#include <stdio.h>

#include "report/crashes.h"

struct run {
    struct report *report;
    const struct run_options *options;
    struct file_usage usage; /* of the file being emitted */
    unsigned crashes_shown;
    bool has_warned_of_mark;
};

/* A batch has one piece, and so at most one start. This leaves its result in the batch. */
static bool run_piece(const struct run *run, struct batch *batch, struct piece *piece,
                      unsigned worker, struct error *error) {
    const struct run_options *options = run->options;
    struct format_choice format = format_of(&run->report->job->selection, piece->test);
    struct jury_test test = {.cases = {.problem = piece->problem,
                                       .count = piece->count,
                                       .first_case = piece->first_case}};
    if (options->is_raw) {
        test.input = content_of(&piece->test->bytes);
        test.raw_format = &format;
    } else {
        test.cases.items = cases_of(batch, piece);
    }
    struct result *result = buffer_push(&batch->results, sizeof *result);
    if (!result)
        return OUT_OF_MEMORY(error);
    bool ok = run_test(&(struct test_run){.jury = options->jury,
                                          .solution = options->solution,
                                          .test = &test,
                                          .launcher = &options->launchers[worker],
                                          .limits = options->jury->limits,
                                          .keeps_streams = options->kept->folder != NULL,
                                          .rows = run->report->lists_failures ? &batch->rows : NULL,
                                          .file = buffer_span(&piece->test->name)},
                       result, error);
    piece->outcome = result->outcome;
    batch->kept = result->streams; /* the batch frees them, also if it is never emitted */
    return ok;
}

/* The cases before a fault are run too. A raw file cannot be cut there, so it is read through
 * first, and is run only if it has no fault. */
static bool try_piece(void *state, struct batch *batch, struct piece *piece, unsigned worker,
                      struct error *error) {
    const struct run *run = state;
    bool is_raw = run->options->is_raw;
    bool is_read_through = is_raw && !has_fault(piece);
    if (!(is_read_through ? count_cases(run->report->job, piece, error)
                          : report_digest(run->report, batch, piece, error)) ||
        ((is_raw ? !has_fault(piece) : piece->count > 0) &&
         !run_piece(run, batch, piece, worker, error)))
        return false;
    struct usage_cells no_cells = usage_cells(&(struct file_usage){0}, "\n");
    struct referee referee = report_referee(run->report, batch, piece, no_cells.text);
    report_fault(&referee, piece);
    return true;
}

static bool emit_result(struct run *run, struct batch *batch, const struct piece *piece,
                        struct error *error) {
    const struct result *result = BUFFER_ITEMS(&batch->results, struct result);
    const struct test *test = piece->test;
    struct job *job = run->report->job;
    if (result->usage.has_started)
        file_usage_add(&run->usage, &result->usage.largest);
    job->stats.program_cpu_ns += result->usage.largest.cpu_ns;
    if (result->mark && !run->has_warned_of_mark) {
        char text[128];
        (void)snprintf(text, sizeof text,
                       "the program's output has %s, which most contest judges call a wrong answer",
                       result->mark);
        job->notify(NOTICE_WARNING, test->name.data, NOWHERE, text);
        run->has_warned_of_mark = true;
    }
    show_crash(job, test->name.data, &result->evidence, &run->crashes_shown);
    batch->scratch.size = 0;
    add_kept_stem(&batch->scratch, span_after(buffer_span(&test->name), test->own_name),
                  piece->first_case);
    return buffer_check(&batch->scratch, error) &&
           kept_files_save(run->options->kept, buffer_span(&batch->scratch), result, error);
}

static bool emit(void *state, struct batch *batch, struct piece *piece, struct error *error) {
    struct run *run = state;
    if (piece->is_first)
        run->usage = (struct file_usage){0};
    return (batch->results.size == 0 || emit_result(run, batch, piece, error)) &&
           report_emit(run->report, piece, &run->usage, error);
}

bool run_suite(struct report *report, const struct run_options *options, struct error *error) {
    struct job_steps steps = {
        .feeding = {.reading = options->is_raw ? READ_BYTES : READ_LEGAL_INPUTS,
                    .is_one_by_one = true},
        .work = try_piece,
        .emit = emit};
    report_start(report, USAGE_COLUMNS);
    return job_run(report->job, &steps, &(struct run){.report = report, .options = options}, error);
}

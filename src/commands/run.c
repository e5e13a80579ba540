#include "commands/run.h"

#include <stdio.h>

struct runner {
    struct report *report;
    const struct run_options *options;
    struct file_usage usage; /* of the file being emitted */
    unsigned crashes_shown;
    bool has_warned_of_mark;
};

/* What `work` leaves for `emit` about a start. A batch has one piece, and so at most one start. */
struct start_result {
    struct evidence evidence; /* only its usage, unless it has failed */
    const char *mark;
    bool has_failed;
};

/* A raw file is read once before the start: a program is never blamed for a faulty input. */
static bool check_raw(const struct runner *runner, struct piece *piece, struct error *error) {
    struct format_choice format = format_of(&runner->report->job->selection, piece->test);
    if (count_raw_cases(&piece->test->bytes, &format, &piece->count, &piece->fault))
        piece->fault.kind = ERROR_NONE;
    *error = piece->fault;
    return piece->fault.kind != ERROR_FAILURE;
}

static bool start_and_judge(const struct runner *runner, struct batch *batch, struct piece *piece,
                            unsigned worker, struct error *error) {
    const struct run_options *options = runner->options;
    const struct job *job = runner->report->job;
    struct trial trial = {
        options->solution, &options->launchers[worker], job->io.cancel,
        .cases = {piece->problem, cases_of(batch, piece), piece->count, piece->first_case}};
    struct format_choice format = format_of(&job->selection, piece->test);
    if (options->is_raw) {
        trial.text = &piece->test->bytes;
        trial.raw_format = &format;
    }
    if (!trial_start(&trial, error))
        return false;
    struct usage_cells cells = usage_cells(&trial.usage, "\n");
    struct referee referee = report_referee(runner->report, batch, piece, cells.text);
    if (!trial_judge(&trial, &referee, error))
        return false;
    struct start_result *start = buffer_push(&batch->results, sizeof *start);
    if (!start)
        return OUT_OF_MEMORY(error);
    *start = (struct start_result){
        {.usage = trial.usage}, trial.mark, piece->outcome.verdict != VERDICT_OK};
    return !start->has_failed ||
           evidence_gather(&start->evidence, &trial, &piece->outcome,
                           options->keeper->folder ? &batch->kept : NULL, error);
}

/* The cases before a fault are run too. A raw file cannot be cut there, so it is not. */
static bool try_piece(void *state, struct batch *batch, struct piece *piece, unsigned worker,
                      struct error *error) {
    const struct runner *runner = state;
    bool is_raw = runner->options->is_raw;
    if (is_raw && !has_fault(piece) && !check_raw(runner, piece, error))
        return false;
    if ((is_raw ? !has_fault(piece) : piece->count > 0) &&
        !start_and_judge(runner, batch, piece, worker, error))
        return false;
    struct usage_cells no_cells = usage_cells(NULL, "\n");
    struct referee referee = report_referee(runner->report, batch, piece, no_cells.text);
    report_fault(&referee, piece);
    return report_digest(runner->report, batch, piece, error);
}

static bool emit_start(struct runner *runner, struct batch *batch, const struct piece *piece,
                       struct error *error) {
    const struct start_result *start = BUFFER_ITEMS(&batch->results, struct start_result);
    const struct test *test = piece->test;
    struct job *job = runner->report->job;
    struct keeper *keeper = runner->options->keeper;
    file_usage_add(&runner->usage, &start->evidence.usage);
    job->stats.program_cpu_ns += start->evidence.usage.cpu_ns;
    if (start->mark && !runner->has_warned_of_mark) {
        char text[128];
        (void)snprintf(text, sizeof text,
                       "the program's output has %s, which most contest judges call a wrong answer",
                       start->mark);
        job->notify(NOTICE_WARNING, test->name.data, NOWHERE, text);
        runner->has_warned_of_mark = true;
    }
    if (runner->crashes_shown < CRASHES_SHOWN)
        runner->crashes_shown += show_last_lines(&start->evidence, job, test->name.data);
    if (!start->has_failed || !keeper->folder)
        return true;
    batch->scratch.size = 0;
    add_kept_stem(&batch->scratch, span_after(buffer_span(&test->name), test->own_name),
                  piece->first_case);
    return buffer_check(&batch->scratch, error) &&
           keeper_save(keeper, buffer_span(&batch->scratch), &start->evidence, &batch->kept, error);
}

static bool emit(void *state, struct batch *batch, struct piece *piece, struct error *error) {
    struct runner *runner = state;
    if (piece->is_first)
        runner->usage = (struct file_usage){0};
    return (batch->results.size == 0 || emit_start(runner, batch, piece, error)) &&
           report_emit(runner->report, piece, &runner->usage, error);
}

bool run_suite(struct report *report, const struct run_options *options, struct error *error) {
    struct job_steps steps = {
        {options->is_raw ? READ_BYTES : READ_LEGAL_INPUTS, .is_one_by_one = true}, try_piece, emit};
    struct runner runner = {.report = report, .options = options};
    report_start(report, USAGE_COLUMNS);
    return job_run(report->job, &steps, &runner, error);
}

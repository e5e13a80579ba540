#include "commands/run.h"

#include <stdio.h>

#include "commands/load/load_contest.h"
#include "contest/jury/external.h"
#include "report/contest_rows.h"
#include "report/contest_text.h"
#include "report/crashes.h"
#include "support/base/clock.h"

struct suite_run {
    struct report *report;
    const struct run_options *options;
    struct jury jury;        /* of every test that is in no external package */
    struct file_usage usage; /* of the file being emitted */
    unsigned crashes_shown;
    bool has_warned_of_mark;
};

/* A batch has one piece, and so at most one start. This leaves its result in the batch. */
static bool run_piece(const struct suite_run *run, const struct jury_test *test,
                      struct batch *batch, struct piece *piece, unsigned worker,
                      struct error *error) {
    const struct run_options *options = run->options;
    struct result *result = buffer_push(&batch->results, sizeof *result);
    bool ok = run_test(
        &(struct test_run){.jury = &run->jury,
                           .solution = options->solution,
                           .test = test,
                           .launcher = &options->toolchain->launchers->items[worker],
                           .limits = limits_for(piece->test->package, options->jury_options),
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
static bool try_built_in(void *state, struct batch *batch, struct piece *piece, unsigned worker,
                         struct error *error) {
    const struct suite_run *run = state;
    bool is_raw = run->options->is_raw;
    bool is_read_through = is_raw && !has_fault(piece);
    if (!(is_read_through ? count_cases(run->report->job, piece, error)
                          : report_digest(run->report, batch, piece, error)))
        return false;
    struct format_choice format = format_of(&run->report->job->selection, piece->test);
    struct jury_test test = {.cases = {.problem = piece->problem,
                                       .items = is_raw ? NULL : cases_of(batch, piece),
                                       .count = piece->count,
                                       .first_case = piece->first_case}};
    if (is_raw) {
        test.input = content_of(&piece->test->bytes);
        test.raw_format = &format;
    }
    if ((is_raw ? !has_fault(piece) : piece->count > 0) &&
        !run_piece(run, &test, batch, piece, worker, error))
        return false;
    struct usage_cells no_cells = usage_cells(&(struct file_usage){0}, "\n");
    struct verdict_log log = report_log(run->report, batch, piece, no_cells.text);
    note_piece_fault(&log, piece);
    return true;
}

static bool try_external(void *state, struct batch *batch, struct piece *piece, unsigned worker,
                         struct error *error) {
    const struct suite_run *run = state;
    struct content answer = content_of(&piece->test->answer_bytes);
    struct jury_test test = {.input = content_of(&piece->test->bytes),
                             .answer = piece->test->has_answers ? &answer : NULL,
                             .cases = {.count = 1, .first_case = 1}};
    piece->count = 0;
    note_piece_fault(&(struct verdict_log){.outcome = &piece->outcome, .scratch = &batch->scratch},
                     piece);
    piece->count = 1;
    return has_fault(piece) ||
           ((!run->report->has_digests || external_digest(&test, &piece->digest, error)) &&
            run_piece(run, &test, batch, piece, worker, error));
}

static bool emit_result(struct suite_run *run, struct batch *batch, const struct piece *piece,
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
    add_saved_stem(&batch->scratch, span_after(buffer_span(&test->name), test->own_name),
                   piece->first_case);
    return save_failure(run->options->kept, buffer_span(&batch->scratch), result, error);
}

static bool emit(void *state, struct batch *batch, struct piece *piece, struct error *error) {
    struct suite_run *run = state;
    if (piece->is_first)
        run->usage = (struct file_usage){0};
    return (batch->results.size == 0 || emit_result(run, batch, piece, error)) &&
           report_emit(run->report, piece, &run->usage, error);
}

/* A source file is built as the judges of its package would build it, so that must be found first.
 */
static bool build(struct suite_run *run, struct error *error) {
    const struct run_options *options = run->options;
    struct job *job = run->report->job;
    struct program *solution = options->solution;
    struct buffer list = {0};
    if (solution->sources) {
        if (!job_find_packages(job, error))
            return false;
        if (job->packages.count == 1 && job->packages.items[0]->is_external)
            solution->package = job->packages.items[0];
        buffer_append(&list, &solution, sizeof(struct program *));
    }
    jury_list_programs(&run->jury.checkers, &list);
    bool ok = build_listed(options->toolchain, &list, NULL, options->notes, error);
    buffer_free(&list);
    return ok;
}

static bool run_external_packages(const struct suite_run *run, struct error *error) {
    const struct run_options *options = run->options;
    struct job *job = run->report->job;
    struct contest contest = {.toolchain = options->toolchain,
                              .jury_options = options->jury_options};
    struct contest_plan plan = {.ready = options->solution,
                                .wants_digests = run->report->has_digests};
    struct schedule schedule = {
        .progress = options->progress,
        .kept = options->kept,
        .context =
            &(struct contest_rows){.report = run->report, .crashes_shown = run->crashes_shown},
        .take_row = write_contest_row};
    tell_package_notes(job, false);
    bool ok = load_external_packages(&contest, job, &plan, error) &&
              contest_build(&contest, &schedule, error) && contest_run(&contest, &schedule, error);
    job->stats.program_cpu_ns += schedule.cpu_ns;
    buffer_add(options->notes, buffer_span(&contest.notes));
    for (size_t i = 0; ok && i < judged_count(&contest); i++) {
        add_package_notes(options->notes, judged_at(&contest, i));
        if (judged_at(&contest, i)->jury.lacks_time_limit) {
            add_escaped(options->notes, span_of(judged_name(judged_at(&contest, i))),
                        ESCAPE_CONTROLS);
            buffer_printf(options->notes, " states no time limit, so each start had %g s.\n",
                          seconds_of(judged_at(&contest, i)->jury.limits.cpu_ns));
        }
    }
    contest_free(&contest);
    return ok;
}

bool run_suite(struct report *report, const struct run_options *options, struct error *error) {
    struct job *job = report->job;
    bool is_external = job->packages.are_all_external;
    struct suite_run run = {.report = report, .options = options};
    struct job_steps steps = {
        .feeding = {.reading = options->is_raw ? READ_BYTES : READ_LEGAL_INPUTS,
                    .is_one_by_one = true},
        .work = is_external ? try_external : try_built_in,
        .emit = emit};
    job->packages.loading = LOAD_NAMED;
    jury_open(&run.jury, is_external ? JURY_EXTERNAL : JURY_BUILT_IN, NULL, options->jury_options);
    bool ok = build(&run, error);
    if (ok)
        report_start(report, USAGE_COLUMNS);
    ok = ok && job_run(job, &steps, &run, error) && run_external_packages(&run, error);
    jury_close(&run.jury);
    return ok;
}

/* Builds the solutions, starts each on each part of each test, and writes the rows in order. */
#include "base/clock.h"
#include "base/path.h"
#include "commands/judge/judge.h"
#include "report/crashes.h"

bool judge_build(struct judge *judge, struct error *error) {
    struct buffer programs = {0};
    for (size_t i = 0; i < submission_count(judge); i++) {
        struct submission *submission = submission_at(judge, i);
        struct program *program = &submission->build;
        buffer_append(&programs, &program, sizeof(struct program *));
    }
    bool ok = buffer_check(&programs, error) &&
              programs_build(judge->options.toolchain, BUFFER_ITEMS(&programs, struct program *),
                             submission_count(judge), judge->options.progress, error);
    buffer_free(&programs);
    return ok;
}

struct row_writer {
    struct judge *judge;
    size_t part_count;
    /* Of the test being emitted. */
    struct failure row;
    struct file_usage usage;
    unsigned crashes_shown[2]; /* expected ones apart, so that they cannot crowd out the others */
    struct buffer scratch;
};

static void free_start(void *result) {
    result_free(result);
}

/* --minimize needs every verdict, also those that get no row. */
static bool stops_early(const struct judge *judge) {
    return judge->options.stops_at_first_failure && !judge->options.minimized;
}

static bool start_one(void *state, struct iteration iteration, struct error *error) {
    const struct row_writer *runner = state;
    const struct judge *judge = runner->judge;
    struct submission *submission = submission_at(judge, iteration.number / runner->part_count);
    const struct test_part *part = part_at(judge, iteration.number % runner->part_count);
    struct result *start = iteration.result;
    if (submission->build.outcome.verdict != VERDICT_OK || part->count == 0 ||
        (stops_early(judge) && part->test > submission->stop_after))
        return true;
    struct buffer cases = {0};
    bool ok = judge_load(judge, part->cases, &cases, error);
    struct jury_test test = {.input = {.spool = &judge->store, .extent = part->text},
                             .cases = {judge->problem, cases.data, part->count, part->first_case}};
    ok = ok &&
         run_test(&(struct test_run){.jury = judge->options.jury,
                                     .solution = &submission->build,
                                     .test = &test,
                                     .launcher = &judge->options.launchers->items[iteration.worker],
                                     .limits = judge->options.jury->limits,
                                     .keeps_streams = judge->options.kept->folder != NULL},
                  start, error);
    /* A race here is harmless: at worst we run a test whose result is not reported. */
    if (start->outcome.verdict != VERDICT_OK &&
        test_at(judge, part->test)->fault.verdict == VERDICT_OK)
        submission->stop_after = smaller(part->test, submission->stop_after);
    buffer_free(&cases);
    return ok;
}

static bool write_row(const struct row_writer *runner, const struct submission *submission,
                      const struct file_row *row, struct error *error) {
    struct report *report = runner->judge->report;
    struct output *output = report->job->output;
    add_name_cell(&output->pending, buffer_span(&submission->name));
    buffer_putc(&output->pending, ',');
    report_add_row(report, row);
    report->job->stats.files++;
    report->job->stats.cases += row->cases;
    stats_add_verdict(&report->job->stats, row->outcome);
    /* Whoever reads a pipe or a terminal should not wait for rows that are ready. */
    return atomic_file_is_in_place(&output->file) ? output_flush(output, error)
                                                  : output_spill(output, error);
}

static bool keep(struct row_writer *runner, const struct submission *submission,
                 const struct test_part *part, const struct result *start, struct error *error) {
    const struct judged_test *test = test_at(runner->judge, part->test);
    struct buffer *stem = &runner->scratch;
    stem->size = 0;
    buffer_add(stem, span_after(buffer_span(&submission->name), submission->own_name));
    buffer_putc(stem, '-');
    add_kept_stem(stem, span_after(buffer_span(&test->name), test->own_name), part->first_case);
    return buffer_check(stem, error) &&
           kept_files_save(runner->judge->options.kept, buffer_span(stem), start, error);
}

static void note_verdict(struct submission *submission, const struct failure *row) {
    enum verdict verdict = row->outcome.verdict;
    submission->verdicts |= VERDICT_BIT(verdict);
    if (submission->first.outcome.verdict == VERDICT_OK && VERDICT_BIT(verdict) & SOLUTION_FAILURES)
        submission->first = *row;
    if (submission->unexpected.outcome.verdict == VERDICT_OK &&
        !rule_permits(submission->expectation.rules, verdict))
        submission->unexpected = *row;
}

static bool has_rows_left(const struct judge *judge, const struct submission *submission) {
    return !judge->options.stops_at_first_failure ||
           submission->first.outcome.verdict == VERDICT_OK;
}

static bool end_test(struct row_writer *runner, struct submission *submission,
                     struct error *error) {
    const struct judge *judge = runner->judge;
    struct failure *row = &runner->row;
    const struct judged_test *test = test_at(judge, row->test);
    const struct usage *usage = &runner->usage.largest;
    outcome_merge(&row->outcome, &test->fault);
    submission->marks[row->test] =
        (struct mark){true, (uint8_t)row->outcome.verdict, (uint32_t)whole_ms(usage->cpu_ns)};
    if (!has_rows_left(judge, submission))
        return true;
    submission->slowest_ns = larger(submission->slowest_ns, usage->cpu_ns);
    submission->total_ns += usage->wall_ns;
    enum verdict verdict = row->outcome.verdict;
    if (!(submission->verdicts & VERDICT_BIT(verdict))) /* its first crash stands for the rest */
        show_crash(judge->job, submission->name.data, &row->evidence,
                   &runner->crashes_shown[rule_permits(submission->expectation.rules, verdict)]);
    note_verdict(submission, row);
    return write_row(runner, submission,
                     &(struct file_row){buffer_span(&test->name), test->problem, test->case_count,
                                        &row->outcome, &runner->usage, test->digest},
                     error);
}

static bool emit_compile_error(const struct row_writer *runner, struct submission *submission,
                               struct error *error) {
    note_verdict(submission, &(struct failure){NOT_FOUND, .outcome = submission->build.outcome});
    return write_row(runner, submission,
                     &(struct file_row){span_of(""), .outcome = &submission->build.outcome,
                                        .usage = &(struct file_usage){0}},
                     error);
}

static bool emit(void *state, struct iteration iteration, struct error *error) {
    struct row_writer *runner = state;
    const struct judge *judge = runner->judge;
    struct submission *submission = submission_at(judge, iteration.number / runner->part_count);
    size_t index = iteration.number % runner->part_count;
    const struct test_part *part = part_at(judge, index);
    const struct judged_test *test = test_at(judge, part->test);
    const struct result *start = iteration.result;
    if (submission->build.outcome.verdict != VERDICT_OK)
        return index > 0 || emit_compile_error(runner, submission, error);
    judge->job->stats.program_cpu_ns += start->usage.largest.cpu_ns;
    if (stops_early(judge) && !has_rows_left(judge, submission))
        return true;

    if (index == test->first_part) {
        runner->row = (struct failure){.test = part->test};
        runner->usage = (struct file_usage){0};
    }
    if (start->usage.has_started)
        file_usage_add(&runner->usage, &start->usage.largest);
    if (runner->row.outcome.verdict == VERDICT_OK)
        runner->row.evidence = start->evidence;
    outcome_merge(&runner->row.outcome, &start->outcome);
    return (!has_rows_left(judge, submission) || keep(runner, submission, part, start, error)) &&
           (index + 1 < test->first_part + test->part_count || end_test(runner, submission, error));
}

bool judge_run(struct judge *judge, struct error *error) {
    struct job *job = judge->job;
    struct row_writer runner = {judge, .part_count = BUFFER_COUNT(&judge->parts, struct test_part)};
    job->stats.files = job->stats.cases = 0; /* from here on they count the rows */
    buffer_puts(&job->output->pending, SOLUTION_COLUMN);
    report_start(judge->report, USAGE_COLUMNS);
    bool ok = loop_run(
        &(struct loop){&runner, (uint64_t)submission_count(judge) * runner.part_count, job->threads,
                       job->io.cancel, sizeof(struct result), start_one, emit, free_start,
                       .progress = judge->options.progress, .what = "tests run"},
        error);
    buffer_free(&runner.scratch);
    return ok;
}

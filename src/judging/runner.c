#include "judging/runner.h"

#include <unistd.h>

static bool keep_streams(const struct test_run *run, struct result *result, struct error *error) {
    result->has_streams = true;
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) {
        struct content bytes = launcher_stream(run->launcher, stream);
        result->stream_sizes[stream] = bytes.extent.size;
        if (!content_pour(bytes, spool_take, &result->streams, error))
            return false;
    }
    return true;
}

static bool start_and_judge(const struct test_run *run, struct content input,
                            struct buffer *scratch, struct result *result, struct error *error) {
    const struct solved_cases *cases = &run->test->cases;
    struct start start = {
        .program = run->solution, .limits = run->limits, .input = input, .files = run->jury->files};
    struct usage usage;
    enum verdict ending;
    if (!program_run(&start, run->launcher, &usage, error) ||
        !program_judge_ending(&start, run->launcher, &usage, &ending, scratch, error))
        return false;
    file_usage_add(&result->usage, &usage);
    struct usage_cells cells = usage_cells(&result->usage, "\n");
    struct check check = {.test = run->test,
                          .output = launcher_stream(run->launcher, STDOUT_FILENO),
                          .referee = {.outcome = &result->outcome,
                                      .scratch = scratch,
                                      .rows = run->rows,
                                      .file = run->file,
                                      .row_end = cells.text},
                          .is_strict = run->solution->sources != NULL};
    if (ending != VERDICT_OK) {
        result->outcome.failed += cases->count;
        referee_object(&check.referee, ending, cases->problem, cases->first_case,
                       buffer_span(scratch));
    } else if (!run->jury->check(&check, error)) {
        return false;
    }
    result->mark = check.mark;
    return result->outcome.verdict == VERDICT_OK ||
           (evidence_gather(&result->evidence, run->solution, run->test, run->launcher, &usage,
                            &result->outcome, error) &&
            (!run->keeps_streams || keep_streams(run, result, error)));
}

bool run_test(const struct test_run *run, struct result *result, struct error *error) {
    const struct jury_test *test = run->test;
    struct spool written = {0};
    struct buffer scratch = {0};
    bool is_unwritten = test->cases.items && !test->input.spool;
    if (is_unwritten)
        add_input(&written.tail, test->cases.problem, test->cases.items, test->cases.count);
    bool ok = buffer_check(&written.tail, error) &&
              start_and_judge(run, is_unwritten ? content_of(&written) : test->input, &scratch,
                              result, error) &&
              buffer_check(&scratch, error);
    spool_free(&written);
    buffer_free(&scratch);
    return ok;
}

void result_free(struct result *result) {
    spool_free(&result->streams);
}

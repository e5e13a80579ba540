#include "contest/judging/runner.h"

#include <unistd.h>

#include "contest/jury/external.h"
#include "support/base/clock.h"

/* A test on its way through the passes, of which most problems have one. */
struct passage {
    const struct test_run *run;
    struct result *result;
    struct jury_test test; /* with the input of this pass */
    struct start start;
    struct check check;
    struct usage last_usage;
    bool is_ending_ignored; /* how a rejected solution ends in a conversation is a matter of chance
                             */
    struct usage_cells cells;
    struct buffer message;
    struct spool input; /* of this pass, unless that is the test's own */
    struct spool next_input;
    struct spool conversation;
};

/* Whether it went on to its margin, past a time limit at which it would otherwise have ended. */
static bool has_outrun_limit(const struct test_run *run, const struct usage *usage) {
    return run->stopped_at_ns > 0 && !is_within_time(&run->limits, usage);
}

/* Sets `*verdict` by how the solution ended, and the message unless its output is to be judged. */
static bool judge_ending(struct passage *self, struct usage usage, enum verdict *verdict,
                         struct error *error) {
    const struct test_run *run = self->run;
    struct result *result = self->result;
    struct start limited = self->start;
    limited.limits = run->limits;
    if (has_outrun_limit(run, &usage)) {
        usage.excess = WITHIN_LIMITS;
        check_time_limits(&run->limits, &usage);
    }
    self->last_usage = usage;
    file_usage_add(&result->usage, &usage);
    self->cells = usage_cells(&result->usage, "\n");
    self->message.size = 0;
    if (!program_judge_ending(&limited, run->launcher, &usage, verdict, &self->message, error))
        return false;
    /* A derived limit differs from night to night, and a message must not. */
    if (*verdict == VERDICT_TIME_LIMIT && run->jury->has_derived_limit) {
        self->message.size = 0;
        buffer_printf(&self->message, "used over the derived limit of %s time",
                      usage.excess == OVER_CPU ? "CPU" : "wall");
    }
    return true;
}

/* For a verdict that is about the whole start, and not about one of its answers. */
static void fail_every_case(struct passage *self, enum verdict verdict, struct span message) {
    const struct solved_cases *cases = &self->test.cases;
    self->result->outcome.failed += cases->count;
    log_failure(&self->check.log, verdict, cases->problem, cases->first_case, message);
}

struct quoter {
    struct spool *out;
    const char *prefix;
    bool is_in_line;
};

static bool quote_lines(void *context, struct span bytes, struct error *error) {
    struct quoter *quoter = context;
    bool ok = true;
    while (ok && bytes.size > 0) {
        const char *end = memchr(bytes.data, '\n', bytes.size);
        struct span line = end ? span_between(bytes.data, end + 1) : bytes;
        ok = (quoter->is_in_line || spool_append(quoter->out, span_of(quoter->prefix), error)) &&
             spool_append(quoter->out, line, error);
        quoter->is_in_line = !end;
        bytes = span_after(bytes, line.size);
    }
    return ok;
}

static bool add_to_conversation(struct passage *self, const char *prefix, struct content text,
                                struct error *error) {
    struct quoter quoter = {.out = &self->conversation, .prefix = prefix};
    return content_pour(text, quote_lines, &quoter, error) &&
           (!quoter.is_in_line || spool_append(quoter.out, span_of("\n"), error));
}

static bool run_alone(struct passage *self, struct error *error) {
    const struct test_run *run = self->run;
    struct usage usage;
    enum verdict ending;
    self->start.input = self->test.input;
    if (!program_run(&self->start, run->launcher, &usage, error) ||
        !judge_ending(self, usage, &ending, error))
        return false;
    self->check.output = launcher_stream(run->launcher, STDOUT_FILENO);
    if (run->keeps_streams && run->jury->most_passes > 1 &&
        !(add_to_conversation(self, "<", self->test.input, error) &&
          add_to_conversation(self, ">", self->check.output, error)))
        return false;
    if (ending != VERDICT_OK)
        fail_every_case(self, ending, buffer_span(&self->message));
    return ending != VERDICT_OK ||
           (run->answer ? content_pour(self->check.output, spool_take, run->answer, error)
                        : jury_check(run->jury, &self->check, error));
}

/* Once the interactor rejects what the solution wrote, nothing that the solution does next counts.
 * Otherwise the solution's ending comes before the interactor's word. */
static bool run_with_interactor(struct passage *self, struct error *error) {
    const struct test_run *run = self->run;
    struct outcome *outcome = &self->result->outcome;
    struct conversation talk = {.transcript = run->keeps_streams ? &self->conversation : NULL};
    enum verdict ending;
    if (!external_converse(run->jury, &self->check, &self->start, run->launcher, &talk, error) ||
        !judge_ending(self, talk.solution, &ending, error) ||
        (talk.ending != CUT_SHORT &&
         !external_rule_on(run->jury, &self->check, &talk, ending == VERDICT_OK, error)))
        return false;
    bool is_rejected = outcome->verdict == VERDICT_WRONG_ANSWER && talk.ending == INPUT_OPEN &&
                       !has_outrun_limit(run, &talk.solution);
    if (ending != VERDICT_OK && !is_rejected && outcome->verdict != VERDICT_JURY_ERROR) {
        *outcome = (struct outcome){0};
        fail_every_case(self, ending, buffer_span(&self->message));
    }
    self->is_ending_ignored = outcome->verdict == VERDICT_WRONG_ANSWER;
    if (self->is_ending_ignored)
        self->last_usage = (struct usage){0};
    return true;
}

static bool run_passes(struct passage *self, struct error *error) {
    const struct test_run *run = self->run;
    for (;; self->check.pass++) {
        self->check.has_next_pass = false;
        if (!(run->jury->interactors.count > 0 && run->jury->kind == JURY_EXTERNAL
                  ? run_with_interactor(self, error)
                  : run_alone(self, error)))
            return false;
        if (!self->check.has_next_pass || self->result->outcome.verdict != VERDICT_OK)
            return true;
        spool_free(&self->input);
        self->input = self->next_input;
        self->next_input = (struct spool){0};
        self->test.input = content_of(&self->input);
        if (run->keeps_streams && !spool_append(&self->conversation, span_of("---\n"), error))
            return false;
    }
}

/* Nothing is started that could not be judged. */
static bool run_if_possible(struct passage *self, struct error *error) {
    const struct test_run *run = self->run;
    const struct outcome *build = &run->solution->outcome;
    struct outcome *outcome = &self->result->outcome;
    const struct jury_program *unbuilt =
        run->jury->kind == JURY_EXTERNAL ? jury_unbuilt_judge(run->jury) : NULL;
    if (build->verdict != VERDICT_OK) {
        fail_every_case(self, build->verdict, span_of(build->message));
        return true;
    }
    if (unbuilt)
        return DONE_(note_unbuilt(unbuilt, outcome));
    if (!run->test->answer && !run->answer && jury_needs_answers(run->jury)) {
        outcome_note(outcome, VERDICT_NO_ANSWER, 0, span_of(NO_STORED_ANSWER));
        return true;
    }
    if (run_passes(self, error))
        return true;
    if (error->kind != ERROR_FAULT)
        return false;
    *outcome = (struct outcome){0}; /* a file of the test cannot be read */
    log_fault(&self->check.log, VERDICT_BAD_INPUT, self->test.cases.problem, 1, NULL, error);
    return true;
}

/* An external test is one case. */
static void count_external(struct outcome *outcome) {
    outcome->right = outcome->verdict == VERDICT_OK;
    outcome->failed = outcome->verdict != VERDICT_OK && outcome->verdict < VERDICT_JURY_ERROR;
    outcome->first_case = outcome->failed;
}

static bool keep_streams(struct passage *self, struct error *error) {
    const struct test_run *run = self->run;
    struct result *result = self->result;
    const struct content streams[KEPT_STREAMS] = {
        [KEPT_INPUT] = self->check.pass > 0 ? run->test->input : self->test.input,
        [KEPT_OUTPUT] = launcher_stream(run->launcher, STDOUT_FILENO),
        [KEPT_ERRORS] = launcher_stream(run->launcher, STDERR_FILENO),
        [KEPT_CONVERSATION] = content_of(&self->conversation)};
    result->has_streams = true;
    for (size_t i = 0; i < KEPT_STREAMS; i++) {
        uint64_t start = spool_whole(&result->streams).size;
        if (!content_pour(streams[i], spool_take, &result->streams, error))
            return error_escalate(error, "the input");
        result->stream_sizes[i] = spool_whole(&result->streams).size - start;
    }
    return true;
}

static struct start start_of(const struct test_run *run) {
    const struct package_test *settings = run->test->settings;
    struct start start = {
        .program = run->solution, .limits = run->limits, .files = run->jury->files};
    if (run->stopped_at_ns > 0)
        limits_set_time(&start.limits, seconds_of(run->stopped_at_ns));
    if (settings) {
        start.arguments = settings->arguments;
        start.given_files = settings->files;
        start.given_count = settings->file_count;
    }
    return start;
}

bool run_test(const struct test_run *run, struct result *result, struct error *error) {
    bool is_external = run->jury->kind == JURY_EXTERNAL;
    struct buffer scratch = {0};
    struct passage self = {.run = run,
                           .result = result,
                           .test = *run->test,
                           .start = start_of(run),
                           .cells = usage_cells(&result->usage, "\n")};
    self.check = (struct check){.test = &self.test,
                                .launcher = launcher_partner(run->launcher),
                                .log = {.outcome = &result->outcome,
                                        .scratch = &scratch,
                                        .rows = is_external ? NULL : run->rows,
                                        .file = run->file,
                                        .row_end = self.cells.text},
                                .is_strict = run->solution->sources != NULL,
                                .feedback = run->keeps_feedback ? &result->feedback : NULL,
                                .next_input = &self.next_input};
    if (self.test.cases.items && !self.test.input.spool) {
        add_input(&self.input.tail, self.test.cases.problem, self.test.cases.items,
                  self.test.cases.count);
        self.test.input = content_of(&self.input);
    }
    bool ok = run_if_possible(&self, error);
    result->mark = self.check.mark;
    if (is_external)
        count_external(&result->outcome);
    enum verdict verdict = result->outcome.verdict;
    if (ok && result->usage.has_started && verdict != VERDICT_OK && verdict != VERDICT_BAD_INPUT)
        ok = evidence_gather(&result->evidence, run->solution, run->test, run->launcher,
                             &self.last_usage, &result->outcome, error) &&
             (!(VERDICT_BIT(verdict) & SOLUTION_FAILURES) || self.is_ending_ignored ||
              program_note_refusal(run->solution, run->launcher, &result->outcome, error)) &&
             (!run->keeps_streams || keep_streams(&self, error));
    buffer_free(&scratch);
    buffer_free(&self.message);
    spool_free(&self.input);
    spool_free(&self.next_input);
    spool_free(&self.conversation);
    return ok;
}

void result_free(struct result *result) {
    buffer_free(&result->feedback);
    spool_free(&result->streams);
}

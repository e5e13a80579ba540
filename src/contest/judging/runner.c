#include "contest/judging/runner.h"

#include <stdio.h>
#include <unistd.h>

#include "support/base/clock.h"

/* A test on its way through the passes, of which most problems have one. */
struct running_test {
    const struct test_run *run;
    struct result *result;
    struct jury_test test; /* with the input of this pass */
    struct start start;
    struct check check;
    struct usage last_usage;
    bool is_ending_ignored; /* after an interactor has rejected it, that is a matter of chance */
    struct usage_cells cells;
    struct buffer message;
    struct buffer feedback; /* the checker's judgemessage.txt */
    struct spool input;     /* of this pass, unless that is the test's own */
    struct spool next_input;
    struct spool conversation;
};

/* Whether it went on to its margin, past a time limit at which it would otherwise have ended. */
static bool has_outrun_limit(const struct running_test *self, const struct usage *usage) {
    const struct limits *limits = &self->run->limits;
    return self->start.limits.cpu_ns != limits->cpu_ns && !is_within_time(limits, usage);
}

/* A derived limit differs from night to night, and a message must not. */
static void explain_time_limit(const struct test_run *run, enum excess excess,
                               struct buffer *message) {
    message->size = 0;
    if (run->jury->has_derived_limit)
        buffer_printf(message, "used over the derived limit of %s time",
                      excess == OVER_CPU ? "CPU" : "wall");
    else
        explain_ending(&run->limits, &(struct usage){.excess = excess}, message);
}

/* Sets `*verdict` by how the solution ended, and the message unless its output is to be judged. */
static bool judge_ending(struct running_test *self, struct usage usage, enum verdict *verdict,
                         struct error *error) {
    const struct test_run *run = self->run;
    struct result *result = self->result;
    struct start limited = self->start;
    limited.limits = run->limits;
    file_usage_add(&result->usage, &usage);
    if (has_outrun_limit(self, &usage)) {
        usage.excess = WITHIN_LIMITS;
        check_time_limits(&run->limits, &usage);
    }
    self->last_usage = usage;
    self->cells = usage_cells(&result->usage, "\n");
    self->message.size = 0;
    if (!program_judge_ending(&limited, run->launcher, &usage, verdict, &self->message, error))
        return false;
    if (*verdict == VERDICT_TIME_LIMIT)
        explain_time_limit(run, usage.excess, &self->message);
    return true;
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

static bool add_to_conversation(struct running_test *self, const char *prefix, struct content text,
                                struct error *error) {
    struct quoter quoter = {.out = &self->conversation, .prefix = prefix};
    return content_pour(text, quote_lines, &quoter, error) &&
           (!quoter.is_in_line || spool_append(quoter.out, span_of("\n"), error));
}

static bool run_alone(struct running_test *self, struct error *error) {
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
        outcome_note(&self->result->outcome, ending, 0, buffer_span(&self->message));
    return ending != VERDICT_OK ||
           (run->answer ? content_pour(self->check.output, spool_take, run->answer, error)
                        : jury_check(run->jury, &self->check, error));
}

/* Once the interactor rejects what the solution wrote, nothing that the solution does next counts.
 * Otherwise the solution's ending comes before the interactor's word. */
static bool run_with_interactor(struct running_test *self, struct error *error) {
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
                       !has_outrun_limit(self, &talk.solution);
    if (ending != VERDICT_OK && !is_rejected && outcome->verdict < VERDICT_JURY_ERROR) {
        *outcome = (struct outcome){0};
        outcome_note(outcome, ending, 0, buffer_span(&self->message));
    }
    self->is_ending_ignored = outcome->verdict == VERDICT_WRONG_ANSWER;
    if (self->is_ending_ignored)
        self->last_usage = (struct usage){0};
    return true;
}

static bool run_passes(struct running_test *self, struct error *error) {
    const struct test_run *run = self->run;
    for (;; self->check.pass++) {
        self->check.has_next_pass = false;
        if (!(run->jury->interactors.count > 0 ? run_with_interactor(self, error)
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
static bool run_if_possible(struct running_test *self, struct error *error) {
    const struct test_run *run = self->run;
    struct outcome *outcome = &self->result->outcome;
    const struct jury_program *unbuilt = jury_unbuilt_judge(run->jury);
    if (run->solution->outcome.verdict != VERDICT_OK) {
        *outcome = run->solution->outcome;
    } else if (unbuilt) {
        *outcome = outcome_without(unbuilt);
    } else if (!run->test->has_answer && !run->answer && jury_needs_answers(run->jury)) {
        outcome_note(outcome, VERDICT_NO_ANSWER, 0, span_of(NO_STORED_ANSWER));
    } else if (!make_promised_test(run->test, run->launcher, error) || !run_passes(self, error)) {
        *outcome = (struct outcome){0}; /* a file of the test cannot be read */
        outcome_note_fault(outcome, VERDICT_BAD_INPUT, error);
        return error->kind == ERROR_FAULT;
    }
    return true;
}

/* --- After a failure --- */

enum { LAST_LINES = 8 };

static bool read_last_lines(struct evidence *evidence, const struct program *solution,
                            struct content errors, struct error *error) {
    char bytes[sizeof evidence->last_lines - 1];
    size_t size = smaller(errors.extent.size, sizeof bytes);
    if (!spool_read(errors.spool, (struct extent){errors.extent.size - size, size}, bytes, error))
        return false;
    while (size > 0 && is_space(bytes[size - 1]))
        size--;
    size_t lines = 1;
    for (size_t i = 0; i < size; i++) {
        lines += bytes[i] == '\n';
        if (bytes[i] == '\0' || bytes[i] == '\t')
            bytes[i] = ' ';
    }
    struct span text = {bytes, size};
    bool is_first_cut = errors.extent.size > sizeof bytes && lines > 1;
    for (size_t kept = smaller(lines - is_first_cut, LAST_LINES); lines > kept; lines--)
        span_cut(&text, '\n');
    AUTO_FREE(buffer) renamed = {0};
    program_add_renamed(solution, text, &renamed);
    (void)snprintf(evidence->last_lines, sizeof evidence->last_lines, "%s", buffer_text(&renamed));
    return true;
}

static bool keep_streams(struct running_test *self, struct error *error) {
    const struct test_run *run = self->run;
    struct result *result = self->result;
    const struct content streams[SAVED_STREAMS] = {
        [SAVED_INPUT] = self->check.pass > 0 ? run->test->input : self->test.input,
        [SAVED_OUTPUT] = launcher_stream(run->launcher, STDOUT_FILENO),
        [SAVED_ERRORS] = launcher_stream(run->launcher, STDERR_FILENO),
        [SAVED_CONVERSATION] = content_of(&self->conversation)};
    result->has_streams = true;
    for (size_t i = 0; i < SAVED_STREAMS; i++) {
        uint64_t start = spool_whole(&result->streams).size;
        if (!content_pour(streams[i], spool_take, &result->streams, error))
            return error_escalate(error, "the input");
        result->stream_sizes[i] = spool_whole(&result->streams).size - start;
    }
    return true;
}

static bool gather_evidence(struct running_test *self, struct error *error) {
    const struct test_run *run = self->run;
    const struct jury_methods *jury = run->jury->methods;
    struct result *result = self->result;
    const struct usage *usage = &self->last_usage;
    bool has_crashed = usage->excess == WITHIN_LIMITS && usage->wait_status != 0;
    bool is_to_blame =
        VERDICT_BIT(result->outcome.verdict) & SOLUTION_FAILURES && !self->is_ending_ignored;
    result->evidence.excess = usage->excess;
    self->check.output = launcher_stream(run->launcher, STDOUT_FILENO);
    return (!has_crashed ||
            read_last_lines(&result->evidence, run->solution,
                            launcher_stream(run->launcher, STDERR_FILENO), error)) &&
           (!jury->find_difference ||
            jury->find_difference(&self->check, &result->evidence.difference, error)) &&
           (!is_to_blame ||
            program_note_refusal(run->solution, run->launcher, &result->outcome, error)) &&
           (!run->keeps_streams || keep_streams(self, error));
}

/* --- The whole --- */

static bool start_test(const struct test_run *run, struct result *result, struct error *error) {
    const struct jury_test *test = run->test;
    struct outcome *outcome = &result->outcome;
    uint64_t margin_ns = larger(run->margin_ns, margin_for_keeping(run));
    bool wants_message = false;
    for (size_t i = 0; i < run->expectation.count; i++)
        wants_message |= run->expectation.rules[i].message != NULL;
    struct running_test self = {.run = run, .result = result, .test = *test};
    self.start =
        (struct start){.program = run->solution, .limits = run->limits, .files = run->jury->files};
    if (margin_ns > 0)
        limits_set_time(&self.start.limits, seconds_of(margin_ns));
    if (test->settings) {
        self.start.arguments = test->settings->arguments;
        self.start.given_files = test->settings->files;
        self.start.given_count = test->settings->file_count;
    }
    self.check = (struct check){
        .test = &self.test,
        .launcher = launcher_partner(run->launcher),
        .outcome = outcome,
        .rows = {run->file.size > 0 ? &result->case_rows : NULL, run->file, self.cells.text},
        .feedback = wants_message ? &self.feedback : NULL,
        .next_input = &self.next_input,
        .answer = run->answer};

    bool ok = run_if_possible(&self, error);
    enum verdict verdict = outcome->verdict;
    result->award = self.check.award;
    if (ok && result->usage.has_started && verdict != VERDICT_OK && verdict != VERDICT_BAD_INPUT)
        ok = gather_evidence(&self, error);
    for (size_t i = 0; i < run->expectation.count; i++) {
        const char *message = run->expectation.rules[i].message;
        if (message && span_contains(buffer_span(&self.feedback), message))
            result->messages |= UINT64_C(1) << i;
    }
    buffer_free(&self.message);
    buffer_free(&self.feedback);
    spool_free(&self.input);
    spool_free(&self.next_input);
    spool_free(&self.conversation);
    return ok;
}

/* For a result that was kept under what may have been another limit. */
static void renew_time_limit(const struct test_run *run, struct result *result) {
    AUTO_FREE(buffer) message = {0};
    result->evidence.excess =
        result->usage.largest.cpu_ns > run->limits.cpu_ns ? OVER_CPU : OVER_WALL;
    explain_time_limit(run, result->evidence.excess, &message);
    outcome_set_message(&result->outcome, buffer_span(&message));
}

bool run_test(const struct test_run *run, struct result *result, struct error *error) {
    const struct jury_test *test = run->test;
    struct outcome *outcome = &result->outcome;
    struct start_key key =
        run->kept_verdicts ? key_of_test(run) : (struct start_key){.is_void = true};
    if (!recall_test(run, &key, result)) {
        if (run->is_starting)
            *run->is_starting = true;
        if (!start_test(run, result, error))
            return false;
        keep_test(run, &key, result);
    } else if (outcome->verdict == VERDICT_TIME_LIMIT) {
        renew_time_limit(run, result);
    }
    if (result->usage.has_started)
        program_note_stand_in(run->solution, VERDICT_BIT(outcome->verdict) & SOLUTION_FAILURES,
                              outcome->verdict == VERDICT_TIME_LIMIT, outcome);
    /* A verdict holds for every case of the test, unless the jury has blamed single ones. */
    if (outcome->verdict == VERDICT_OK) {
        outcome->right = test->case_count;
    } else if (outcome->failed == 0 && outcome->verdict < VERDICT_JURY_ERROR) {
        outcome->failed = test->case_count;
        outcome->first_case = test->first_case;
    }
    return true;
}

void result_free(struct result *result) {
    buffer_free(&result->case_rows);
    spool_free(&result->streams);
}

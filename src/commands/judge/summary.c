/* What the verdicts come to, in words: for the terminal, the page and JUnit. */
#include "base/clock.h"
#include "commands/judge/judge.h"
#include "text/prose.h"

enum { WIDEST_NAME = 100 }; /* a longer name pushes the rest of its own line, not of every line */

char mark_letter(struct mark mark) {
    static const char letters[VERDICT_COUNT] = {
        [VERDICT_OK] = '.',           [VERDICT_WRONG_ANSWER] = 'W', [VERDICT_TIME_LIMIT] = 'T',
        [VERDICT_MEMORY_LIMIT] = 'M', [VERDICT_OUTPUT_LIMIT] = 'O', [VERDICT_RUNTIME_ERROR] = 'R',
        [VERDICT_BAD_INPUT] = '?'};
    return (char)(mark.is_set ? letters[mark.verdict] : '-');
}

static void add_name(struct buffer *out, const struct buffer *name) {
    add_escaped(out, buffer_span(name), ESCAPE_CONTROLS);
}

/* Appends the name, and returns how many characters that took. */
static size_t add_measured_name(struct buffer *out, const struct buffer *name) {
    size_t start = out->size;
    size_t width = 0;
    add_name(out, name);
    for (size_t i = start; i < out->size; i++)
        width += ((uint8_t)out->data[i] & 0xC0) != 0x80;
    return width;
}

void judge_add_table(const struct judge *judge, struct buffer *out) {
    size_t width = strlen("solution");
    size_t start = out->size;
    for (size_t i = 0; i < submission_count(judge); i++, out->size = start)
        width = larger(
            width, smaller(add_measured_name(out, &submission_at(judge, i)->name), WIDEST_NAME));
    buffer_printf(out, "%-*s  verdict        expected  slowest  tests\n", (int)width, "solution");
    for (size_t i = 0; i < submission_count(judge); i++) {
        const struct submission *submission = submission_at(judge, i);
        size_t used = smaller(add_measured_name(out, &submission->name), width);
        buffer_printf(out, "%*s  %-13s  %s", (int)(width - used), "",
                      verdict_name(submission->first.outcome.verdict),
                      is_as_expected(submission) ? "yes" : "NO");
        if (submission->build.outcome.verdict == VERDICT_OK) {
            buffer_printf(out, "%*s%6.2f s  ", is_as_expected(submission) ? 6 : 7, "",
                          seconds_of(submission->slowest_ns));
            for (size_t test = 0; test < test_count(judge); test++)
                buffer_putc(out, mark_letter(submission->marks[test]));
        }
        buffer_putc(out, '\n');
    }
}

void add_surprise(const struct judge *judge, const struct submission *submission,
                  struct buffer *out) {
    const struct failure *failure = &submission->unexpected;
    const struct outcome *broken = &submission->broken;
    if (broken->verdict != VERDICT_OK) {
        buffer_printf(out, "passes every test, but gets %s on the new test ",
                      verdict_name(broken->verdict));
        add_name(out, &submission->breaking_test);
        buffer_printf(out, ": %s", broken->message);
        return;
    }
    buffer_printf(out, "expected %s, ", submission->expectation.rules->wanted);
    if (failure->outcome.verdict == VERDICT_OK)
        failure = &submission->first;
    if (failure->outcome.verdict == VERDICT_OK) {
        buffer_puts(out, "but it passes every test");
        return;
    }
    buffer_printf(out, "found %s", verdict_name(failure->outcome.verdict));
    if (failure->test != NOT_FOUND) {
        buffer_puts(out, " on ");
        add_name(out, &test_at(judge, failure->test)->name);
    }
    buffer_printf(out, ": %s", failure->outcome.message);
}

void judge_add_surprises(const struct judge *judge, struct buffer *out) {
    for (size_t i = 0; i < submission_count(judge); i++) {
        const struct submission *submission = submission_at(judge, i);
        if (is_as_expected(submission))
            continue;
        add_name(out, &submission->name);
        buffer_puts(out, ": ");
        add_surprise(judge, submission, out);
        buffer_putc(out, '\n');
    }
}

void judge_add_sole_tests(const struct judge *judge, struct buffer *out) {
    for (size_t i = 0; i < submission_count(judge); i++) {
        size_t test = sole_rejecting_test(judge, submission_at(judge, i));
        if (test == NOT_FOUND)
            continue;
        buffer_puts(out, "Only ");
        add_name(out, &test_at(judge, test)->name);
        buffer_puts(out, " rejects ");
        add_name(out, &submission_at(judge, i)->name);
        buffer_putc(out, '\n');
    }
}

void judge_add_headline(const struct judge *judge, struct buffer *out) {
    size_t count = submission_count(judge);
    size_t surprises = 0;
    uint64_t faults = judge->job->stats.faults;
    for (size_t i = 0; i < count; i++)
        surprises += !is_as_expected(submission_at(judge, i));
    buffer_printf(out, "%s solution%s on %s test%s: ", grouped(count).text, plural(count),
                  grouped(test_count(judge)).text, plural(test_count(judge)));
    if (surprises > 0)
        buffer_printf(out, "%s not as expected", grouped(surprises).text);
    else
        buffer_puts(out, count == 1 ? "as expected" : "all as expected");
    if (faults > 0)
        buffer_printf(out, ", and %s fault%s in the files", grouped(faults).text, plural(faults));
    buffer_putc(out, '\n');
}

/* The folder says which it is meant to be. Without a folder, the verdicts do. */
static bool is_accepted(const struct submission *submission) {
    unsigned failures = submission->verdicts & SOLUTION_FAILURES;
    return submission->expectation.is_accepted &&
           (!failures ||
            (submission->expectation.is_stated && failures == VERDICT_BIT(VERDICT_TIME_LIMIT)));
}

static bool is_slow(const struct submission *submission) {
    return submission->build.outcome.verdict == VERDICT_OK &&
           (submission->expectation.bounds_limit_above ||
            (submission->verdicts & VERDICT_BIT(VERDICT_TIME_LIMIT) && !is_accepted(submission)));
}

/* In hundredths of a second. A solution that was stopped is known only to need over the limit. */
void judge_add_time_range(const struct judge *judge, struct buffer *out) {
    enum { HUNDREDTH_NS = NS_PER_SECOND / 100 };
    uint64_t limit_ns = judge->options.jury->limits.cpu_ns;
    uint64_t accepted_ns = 0;
    uint64_t slow_ns = UINT64_MAX;
    for (size_t i = 0; i < submission_count(judge); i++) {
        const struct submission *submission = submission_at(judge, i);
        bool was_stopped = submission->verdicts & VERDICT_BIT(VERDICT_TIME_LIMIT);
        uint64_t ns =
            was_stopped ? limit_ns + 1 : larger(smaller(submission->slowest_ns, limit_ns), 1);
        if (is_accepted(submission))
            accepted_ns = larger(accepted_ns, ns);
        else if (is_slow(submission))
            slow_ns = smaller(slow_ns, ns);
    }
    double from = seconds_of((accepted_ns + HUNDREDTH_NS - 1) / HUNDREDTH_NS * HUNDREDTH_NS);
    double to = seconds_of(slow_ns / HUNDREDTH_NS * HUNDREDTH_NS);
    if (accepted_ns == 0)
        buffer_puts(out, "No solution is accepted, so no time limit can be suggested.\n");
    else if (accepted_ns > limit_ns)
        buffer_printf(out, "An accepted solution needs more than the time limit of %g s.\n",
                      seconds_of(limit_ns));
    else if (slow_ns == UINT64_MAX)
        buffer_printf(out,
                      "A time limit of %.2f s or more passes the accepted solutions, and none "
                      "is slow.\n",
                      from);
    else if (from > to)
        buffer_printf(out,
                      "No time limit parts the accepted solutions (up to %.2f s) from the "
                      "slow ones (from %.2f s).\n",
                      from, to);
    else
        buffer_printf(out,
                      "A time limit from %.2f s to %s%.2f s passes the accepted solutions, and "
                      "stops the slow ones.\n",
                      from, slow_ns > limit_ns ? "at least " : "", to);
}

/* A solution is one test case, which passes if it fails as it was meant to. */
bool judge_fill_junit(const struct judge *judge, struct junit *junit, struct error *error) {
    struct buffer message = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < submission_count(judge); i++) {
        const struct submission *submission = submission_at(judge, i);
        message.size = 0;
        if (!is_as_expected(submission))
            add_surprise(judge, submission, &message);
        ok =
            buffer_check(&message, error) &&
            junit_add(junit, buffer_span(&submission->name), message.size > 0 ? "unexpected" : NULL,
                      buffer_span(&message), submission->total_ns, error);
    }
    for (size_t i = 0; ok && i < test_count(judge); i++) {
        const struct judged_test *test = test_at(judge, i);
        ok = test->fault.verdict == VERDICT_OK ||
             junit_add(junit, buffer_span(&test->name), verdict_name(test->fault.verdict),
                       span_of(test->fault.message), 0, error);
    }
    buffer_free(&message);
    return ok;
}

#include "report/contest_tables.h"

#include "support/base/clock.h"
#include "support/text/prose.h"

enum {
    WIDEST_NAME = 100, /* a longer name pushes the rest of its own line, not of every line */
    MOST_MARKS = 50,   /* with more tests, one mark stands for several */
};

/* Appends the name and pads it to `width` characters. Returns how many the name itself took. */
static size_t add_padded(struct buffer *out, const char *name, size_t width) {
    size_t start = out->size;
    size_t used = 0;
    add_escaped(out, span_of(name), ESCAPE_CONTROLS);
    for (size_t i = start; i < out->size; i++)
        used += ((uint8_t)out->data[i] & 0xC0) != 0x80;
    buffer_printf(out, "%*s", (int)(width - smaller(used, width)), "");
    return used;
}

static size_t widen(struct buffer *out, const char *name, size_t width) {
    size_t start = out->size;
    width = larger(width, smaller(add_padded(out, name, 0), WIDEST_NAME));
    out->size = start;
    return width;
}

/* A mark for several tests is that of the first which did not pass. */
static void add_marks(struct buffer *out, const struct test_verdict *marks, size_t count,
                      size_t step) {
    for (size_t first = 0; first < count; first += step) {
        struct test_verdict shown = marks[first];
        for (size_t i = first; i < smaller(first + step, count) && shown.verdict == VERDICT_OK; i++)
            shown = marks[i].is_set ? marks[i] : shown;
        buffer_putc(out, verdict_letter(shown));
    }
}

static const char *expected_cell(const struct solution *solution) {
    enum standing standing = standing_of(solution);
    return standing == AS_EXPECTED ? "yes" : standing == UNDECIDED ? "?" : wanted_of(solution);
}

void add_solution_table(struct buffer *out, const struct judged_problem *problem,
                        struct dropped dropped) {
    static const enum tone tones[] = {
        [AS_EXPECTED] = TONE_GOOD, [NOT_AS_EXPECTED] = TONE_BAD, [UNDECIDED] = TONE_DOUBTFUL};
    size_t step = larger((test_count(problem) + MOST_MARKS - 1) / MOST_MARKS, 1);
    size_t name_width = strlen("solution");
    size_t expected_width = strlen("expected");
    if (standings_of(problem).solutions == 0)
        return;
    for (size_t i = 0; i < solution_count(problem); i++) {
        const struct solution *solution = solution_at(problem, i);
        if (!solution->is_reported)
            continue;
        name_width = widen(out, solution_name(solution) + dropped.of_solutions, name_width);
        expected_width = widen(out, expected_cell(solution), expected_width);
    }
    buffer_printf(out, "%-*s  verdict        %-*s  slowest  tests", (int)name_width, "solution",
                  (int)expected_width, "expected");
    if (step > 1)
        buffer_printf(out, ", %zu to a mark", step);
    buffer_putc(out, '\n');
    for (size_t i = 0; i < solution_count(problem); i++) {
        const struct solution *solution = solution_at(problem, i);
        if (!solution->is_reported)
            continue;
        bool has_marks = solution->by_test[0].is_set;
        add_padded(out, solution_name(solution) + dropped.of_solutions, name_width);
        add_tone(out, tones[standing_of(solution)]);
        buffer_printf(out, "  %-13s  ",
                      verdict_name(solution->broken.verdict != VERDICT_OK ? solution->broken.verdict
                                                                          : verdict_of(solution)));
        add_padded(out, expected_cell(solution), has_marks ? expected_width : 0);
        add_tone(out, TONE_PLAIN);
        if (has_marks) {
            buffer_printf(out, " %6.2f s  ", seconds_of(solution->slowest_ns));
            add_marks(out, solution->by_test, test_count(problem), step);
        }
        buffer_putc(out, '\n');
    }
}

void add_table_of_results(struct buffer *out, const struct contest *contest,
                          result_writer *add_own_result, const void *context) {
    size_t dropped = shared_folders(contest).of_problems;
    size_t width = strlen("problem");
    bool has_derived = false;
    bool has_assumed = false;
    for (size_t i = 0; i < judged_count(contest); i++)
        width = widen(out, judged_name(judged_at(contest, i)) + dropped, width);
    buffer_printf(out, "%-*s  solutions  tests    limit   slowest  result\n", (int)width,
                  "problem");
    for (size_t i = 0; i < judged_count(contest); i++) {
        const struct judged_problem *problem = judged_at(contest, i);
        const struct jury *jury = &problem->jury;
        bool is_assumed = jury->lacks_time_limit && !jury->has_derived_limit;
        has_derived |= jury->has_derived_limit;
        has_assumed |= is_assumed;
        add_padded(out, judged_name(problem) + dropped, width);
        buffer_printf(out, "  %9s  %5s  %5g s%c", grouped(standings_of(problem).solutions).text,
                      grouped(test_count(problem)).text, seconds_of(jury->limits.cpu_ns),
                      jury->has_derived_limit ? '*'
                      : is_assumed            ? '?'
                                              : ' ');
        if (slowest_accepted_ns(problem) > 0)
            buffer_printf(out, " %6.2f s  ", seconds_of(slowest_accepted_ns(problem)));
        else
            buffer_printf(out, "%11s", "");
        add_own_result(out, context, i);
        add_tone(out, TONE_PLAIN);
        buffer_putc(out, '\n');
    }
    buffer_puts(out, has_derived ? "* derived from the slowest accepted solution\n" : "");
    buffer_puts(out, has_assumed ? "? assumed, with no accepted solution to derive it from\n" : "");
}

static void add_result_at(struct buffer *out, const void *contest, size_t index) {
    const struct judged_problem *problem = judged_at(contest, index);
    add_tone(out, needs_attention(problem)                  ? TONE_BAD
                  : standings_of(problem).lacking_tools > 0 ? TONE_DOUBTFUL
                                                            : TONE_GOOD);
    add_result(out, problem);
}

void add_problem_table(struct buffer *out, const struct contest *contest) {
    add_table_of_results(out, contest, add_result_at, contest);
}

#include "report/markdown.h"

#include "report/contest_text.h"
#include "report/verify_text.h"
#include "support/base/clock.h"
#include "support/text/escape.h"

enum { SHOWN_OF_GROUP = 5 }; /* GitHub takes 64 KiB in a comment */

/* The user's text goes in a code span, since only there do "@name", "#1" and an address stay text.
 * The span's fence is longer than any run of backticks in it. */
static void add_code(struct buffer *out, struct span text, bool is_in_table) {
    size_t fence = 1;
    for (size_t i = 0, run = 0; i < text.size; i++) {
        run = text.data[i] == '`' ? run + 1 : 0;
        fence = larger(fence, run + 1);
    }
    for (size_t i = 0; i < fence; i++)
        buffer_putc(out, '`');
    buffer_puts(out, fence > 1 ? " " : "");
    for (const char *bar; is_in_table && (bar = memchr(text.data, '|', text.size)) != NULL;) {
        add_escaped(out, span_between(text.data, bar), ESCAPE_CONTROLS);
        buffer_puts(out, "\\|");
        text = span_between(bar + 1, text.data + text.size);
    }
    add_escaped(out, text, ESCAPE_CONTROLS);
    buffer_puts(out, fence > 1 ? " " : "");
    for (size_t i = 0; i < fence; i++)
        buffer_putc(out, '`');
}

/* Makes a list of these lines, and frees them. */
static void take_lines(struct buffer *out, struct buffer *lines) {
    buffer_puts(out, lines->size > 0 ? "\n" : "");
    for (struct span rest = buffer_span(lines); rest.size > 0;) {
        buffer_puts(out, "- ");
        add_code(out, span_cut(&rest, '\n'), false);
        buffer_putc(out, '\n');
    }
    buffer_free(lines);
}

#define PROBLEM_TABLE                                                                              \
    "\n| problem | solutions | tests | time limit | slowest accepted | result |\n"                 \
    "| --- | ---: | ---: | ---: | ---: | --- |\n"

/* All but the last cell. */
static void open_problem_row(struct buffer *out, const struct judged_problem *problem) {
    buffer_puts(out, "| ");
    add_code(out, span_of(judged_name(problem)), true);
    buffer_printf(out, " | %zu | %zu | %g s%s | ", standings_of(problem).solutions,
                  test_count(problem), seconds_of(problem->jury.limits.cpu_ns),
                  limit_origin(&problem->jury));
    if (slowest_accepted_ns(problem) > 0)
        buffer_printf(out, "%.2f s ", seconds_of(slowest_accepted_ns(problem)));
    buffer_puts(out, "| ");
}

static void add_group(struct buffer *out, struct finding_group group) {
    const struct verify_row *row = group.first;
    for (size_t i = 0; i < smaller(group.count, SHOWN_OF_GROUP); i++) {
        row = i > 0 ? next_in_group(row) : row;
        buffer_printf(out, "%s- **%s** %s", i > 0 ? "\n" : "", grade_name(row->grade), row->check);
        if (*row->subject) {
            buffer_putc(out, ' ');
            add_code(out, span_of(row->subject), false);
        }
        buffer_puts(out, ": ");
        add_code(out, span_of(row->message), false);
    }
    if (group.count > SHOWN_OF_GROUP)
        buffer_printf(out, "\n- and %zu more of the kind", group.count - SHOWN_OF_GROUP);
    buffer_printf(out, "%s%s\n", *row->advice ? "\\\n  " : "", row->advice);
}

void add_verify_markdown(struct buffer *out, const struct verification *verification) {
    struct buffer notes = {0};
    buffer_puts(out, "## ");
    add_verify_headline(out, verification);
    buffer_puts(out, "\n" PROBLEM_TABLE);
    for (size_t i = 0; i < verified_count(verification); i++) {
        open_problem_row(out, verified_at(verification, i)->problem);
        add_package_result(out, verification, verified_at(verification, i));
        buffer_puts(out, " |\n");
    }
    add_verify_notes(&notes, verification);
    take_lines(out, &notes);
    for (size_t i = 0; i < verified_count(verification); i++) {
        const struct verified_package *package = verified_at(verification, i);
        if (package->by_grade[GRADE_OK] == verify_row_count(package))
            continue;
        buffer_puts(out, "\n### ");
        add_code(out, span_of(judged_name(package->problem)), false);
        buffer_puts(out, "\n\n");
        for (struct finding_group group = {0}; next_group(package, &group);)
            add_group(out, group);
    }
}

static void add_solutions(struct buffer *out, const struct judged_problem *problem) {
    static const char *const answers[] = {
        [AS_EXPECTED] = "yes", [NOT_AS_EXPECTED] = "**no**", [UNDECIDED] = "not known"};
    buffer_puts(out, "\n| solution | verdict | expected | slowest |\n| --- | --- | --- | ---: |\n");
    for (size_t i = 0; i < solution_count(problem); i++) {
        const struct solution *solution = solution_at(problem, i);
        if (!solution->is_reported)
            continue;
        buffer_puts(out, "| ");
        add_code(out, span_of(solution_name(solution)), true);
        buffer_printf(out, " | %s | %s | ", verdict_name(verdict_of(solution)),
                      answers[standing_of(solution)]);
        if (solution->by_test[0].is_set)
            buffer_printf(out, "%.2f s ", seconds_of(solution->slowest_ns));
        buffer_puts(out, "|\n");
    }
}

void add_contest_markdown(struct buffer *out, const struct contest *contest, uint64_t faults) {
    bool is_one = judged_count(contest) == 1;
    struct buffer lines = {0};
    buffer_puts(out, "## ");
    add_headline(out, contest, faults);
    if (is_one)
        add_solutions(out, judged_at(contest, 0));
    else
        buffer_puts(out, PROBLEM_TABLE);
    for (size_t i = 0; i < judged_count(contest); i++) {
        add_surprises(&lines, judged_at(contest, i), WHOLE_NAMES);
        if (is_one)
            continue;
        open_problem_row(out, judged_at(contest, i));
        add_result(out, judged_at(contest, i));
        buffer_puts(out, " |\n");
    }
    add_contest_notes(&lines, contest);
    take_lines(out, &lines);
    if (is_one && solution_count(judged_at(contest, 0)) > 0) {
        buffer_putc(out, '\n');
        add_time_range(out, judged_at(contest, 0));
    }
}

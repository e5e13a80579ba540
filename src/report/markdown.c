/* The summaries of `verify` and `judge` as GitHub's Markdown. */
#include "report/summaries.h"

enum { SHOWN_OF_GROUP = 5 }; /* GitHub takes 64 KiB in a comment */

/* Makes a list of these lines, and frees them. */
static void take_lines(struct buffer *out, struct buffer *lines) {
    buffer_puts(out, lines->size > 0 ? "\n" : "");
    for (struct span rest = buffer_span(lines); rest.size > 0;) {
        buffer_puts(out, "- ");
        add_code_span(out, span_cut(&rest, '\n'), false);
        buffer_putc(out, '\n');
    }
    buffer_free(lines);
}

static void add_group(struct buffer *out, const struct row_group *group) {
    const char *advice = group->rows[0]->advice;
    for (size_t i = 0; i < smaller(group->count, SHOWN_OF_GROUP); i++) {
        const struct verify_row *row = group->rows[i];
        buffer_printf(out, "%s- **%s** %s", i > 0 ? "\n" : "", grade_name(row->grade), row->check);
        if (*row->subject) {
            buffer_putc(out, ' ');
            add_code_span(out, span_of(row->subject), false);
        }
        buffer_puts(out, ": ");
        add_code_span(out, span_of(row->message), false);
    }
    if (group->count > SHOWN_OF_GROUP)
        buffer_printf(out, "\n- and %zu more of the kind", group->count - SHOWN_OF_GROUP);
    buffer_printf(out, "%s%s\n", *advice ? "\\\n  " : "", advice);
}

void add_verify_markdown(struct buffer *out, const struct verification *verification) {
    struct buffer notes = {0};
    buffer_puts(out, "## ");
    add_verify_headline(out, verification);
    buffer_putc(out, '\n');
    add_verified_problems(out, MEDIUM_MARKDOWN, verification);
    add_verify_notes(&notes, verification);
    take_lines(out, &notes);
    for (size_t p = 0; p < verified_count(verification); p++) {
        const struct verified_package *package = verified_at(verification, p);
        if (row_group_count(package) == 0)
            continue;
        buffer_puts(out, "\n### ");
        add_code_span(out, span_of(judged_name(package->problem)), false);
        buffer_puts(out, "\n\n");
        for (size_t i = 0; i < row_group_count(package); i++)
            add_group(out, row_group_at(package, i));
    }
}

void add_judge_markdown(struct buffer *out, const struct judgement *judgement) {
    const struct contest *contest = judgement->contest;
    bool is_one = judged_count(contest) == 1;
    struct buffer lines = {0};
    buffer_puts(out, "## ");
    add_headline(out, contest, judgement->faults);
    if (is_one)
        add_solution_table(out, MEDIUM_MARKDOWN, judged_at(contest, 0), span_of(""));
    else
        add_judged_problems(out, MEDIUM_MARKDOWN, judgement);
    for (size_t i = 0; i < judged_count(contest); i++)
        buffer_add(&lines, judgement->findings[i]);
    add_contest_notes(&lines, contest);
    take_lines(out, &lines);
    if (is_one && solution_count(judged_at(contest, 0)) > 0) {
        buffer_putc(out, '\n');
        add_time_range(out, judged_at(contest, 0));
    }
}

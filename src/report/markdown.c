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

static void add_row(struct buffer *out, const struct verify_row *row, const char *subject,
                    const char *message) {
    buffer_printf(out, "- **%s** %s%s", grade_name(row->grade), row->check, *subject ? " " : "");
    if (*subject)
        add_code_span(out, span_of(subject), false);
    buffer_puts(out, ": ");
    add_code_span(out, span_of(message), false);
}

static void add_shared_group(struct buffer *out, const struct row_group *first) {
    const char *advice = first->rows[0]->advice;
    AUTO_FREE(buffer) subject = {0};
    add_shared_subject(&subject, first);
    add_row(out, first->rows[0], buffer_text(&subject), first->gist);
    for (const struct row_group *group = first; group; group = group->next_alike) {
        buffer_puts(out, group == first ? "\\\n  In " : ", ");
        add_code_span(out, span_of(group->package->name), false);
    }
    buffer_printf(out, ".%s%s\n", *advice ? " " : "", advice);
}

static void add_group(struct buffer *out, const struct row_group *group) {
    const char *advice = group->rows[0]->advice;
    for (size_t i = 0; i < smaller(group->count, SHOWN_OF_GROUP); i++) {
        buffer_puts(out, i > 0 ? "\n" : "");
        add_row(out, group->rows[i], group->rows[i]->subject, group->rows[i]->message);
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
    buffer_add(&notes, buffer_span(&verification->contest.notes));
    take_lines(out, &notes);
    const char *heading = "\n### In several packages\n\n";
    for (size_t p = 0; p < verified_count(verification); p++)
        for (size_t i = 0; i < row_group_count(verified_at(verification, p)); i++) {
            const struct row_group *group = row_group_at(verified_at(verification, p), i);
            if (group->is_repeat || !group->next_alike)
                continue;
            buffer_puts(out, heading);
            heading = "";
            add_shared_group(out, group);
        }
    for (size_t p = 0; p < verified_count(verification); p++) {
        const struct verified_package *package = verified_at(verification, p);
        bool has_heading = false;
        for (size_t i = 0; i < row_group_count(package); i++) {
            const struct row_group *group = row_group_at(package, i);
            if (group->is_repeat || group->next_alike)
                continue;
            if (!has_heading) {
                buffer_puts(out, "\n### ");
                add_code_span(out, span_of(judged_name(package->problem)), false);
                buffer_puts(out, "\n\n");
            }
            has_heading = true;
            add_group(out, group);
        }
    }
    add_score_tables(out, MEDIUM_MARKDOWN, &verification->contest);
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
    for (size_t i = 0; i < judged_count(contest); i++) {
        buffer_add(&lines, judgement->findings[i]);
        add_package_notes(&lines, judged_at(contest, i));
    }
    buffer_add(&lines, buffer_span(&contest->notes));
    take_lines(out, &lines);
    if (is_one && solution_count(judged_at(contest, 0)) > 0) {
        buffer_putc(out, '\n');
        add_time_range(out, judged_at(contest, 0));
    }
    add_score_tables(out, MEDIUM_MARKDOWN, contest);
}

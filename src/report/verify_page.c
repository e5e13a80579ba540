/* The page of `verify`: the contest at a glance, and each package's rows and solutions. */
#include "report/page.h"
#include "report/summaries.h"

static const char style[] =
    ".failed{color:var(--bad)}.skipped{color:var(--warn)}.ok{color:var(--good)}\n"
    ".group{border-left:3px solid;padding:.1em 0 .1em .7em;margin:.7em 0}"
    ".group p{color:var(--ink)}.group p.advice{color:var(--dim)}\n"
    "h2 small{font-size:.85em;font-weight:400;margin-left:.6em}.checks span{margin-right:.8em;"
    "white-space:nowrap}\n"
    "@media(max-width:40em){.glance tr>:nth-child(n+3){display:none}}\n";

/* Each check with how many of its rows are ok, in the colour of its worst. */
static void add_checks(struct buffer *out, const struct verified_package *package) {
    buffer_puts(out, "<p class=checks>");
    for (size_t first = 0, end = 0; first < verify_row_count(package); first = end) {
        const char *check = verify_row_at(package, first)->check;
        enum grade worst = GRADE_OK;
        size_t passed = 0;
        for (; end < verify_row_count(package) && verify_row_at(package, end)->check == check;
             end++) {
            enum grade grade = verify_row_at(package, end)->grade;
            worst = grade > worst ? grade : worst;
            passed += grade == GRADE_OK;
        }
        buffer_printf(out, "<span class=%s>%s %zu/%zu</span> ", grade_name(worst), check, passed,
                      end - first);
    }
    buffer_puts(out, "</p>\n");
}

static void add_group(struct buffer *out, const struct row_group *group) {
    const char *grade = grade_name(group->rows[0]->grade);
    size_t shown = smaller(group->count, MOST_SHOWN_OF_GROUP);
    buffer_printf(out, "<div class=\"group %s\">", grade);
    for (size_t i = 0; i < shown; i++) {
        const struct verify_row *row = group->rows[i];
        buffer_printf(out, "<p><b class=%s>%s</b> %s%s", grade, grade, row->check,
                      *row->subject ? " " : "");
        page_name(out, span_of(row->subject));
        buffer_puts(out, ": ");
        page_code(out, span_of(row->message));
        buffer_puts(out, "</p>\n");
    }
    if (group->count > shown)
        buffer_printf(out, "<p>and %zu more of the kind</p>\n", group->count - shown);
    if (*group->rows[0]->advice)
        buffer_printf(out, "<p class=advice>%s</p>", group->rows[0]->advice);
    buffer_puts(out, "</div>\n");
}

bool add_verify_page(struct buffer *out, const struct verification *verification,
                     struct error *error) {
    AUTO_FREE(buffer) text = {0};
    bool is_good = true;
    bool ok = true;
    for (size_t i = 0; i < verified_count(verification); i++)
        is_good &= verified_at(verification, i)->is_ready;
    buffer_printf(&text, "%s%s", contest_style, style);
    page_open(out, "dokubatch verify", buffer_text(&text));
    buffer_printf(out, "<h1 class=%s>", is_good ? "good" : "bad");
    add_verify_headline(out, verification);
    buffer_puts(out, "</h1>\n");
    page_paragraphs(out, buffer_span(&verification->contest.notes));
    buffer_puts(out, "<div class=glance>");
    add_verified_problems(out, MEDIUM_PAGE, verification);
    buffer_puts(out, "</div>\n");
    for (size_t i = 0; ok && i < verified_count(verification); i++) {
        const struct verified_package *package = verified_at(verification, i);
        struct cell result = verification->results[i];
        buffer_printf(out, "<section id=p%zu><h2>", i + 1);
        page_name(out, span_of(judged_name(package->problem)));
        buffer_printf(out, " <small class=%s>%s</small></h2>\n", tone_class(result.tone),
                      result.text);
        add_checks(out, package);
        for (size_t group = 0; group < row_group_count(package); group++)
            add_group(out, row_group_at(package, group));
        bool is_open = verified_count(verification) == 1 || package->has_failing_solution;
        ok = add_folded_solutions(out, package->problem, is_open, error);
        buffer_puts(out, "</section>\n");
    }
    page_close(out);
    return ok;
}

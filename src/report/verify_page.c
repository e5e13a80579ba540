#include "report/verify_page.h"

#include "report/contest_page.h"
#include "report/contest_text.h"
#include "report/page.h"
#include "report/verify_text.h"
#include "support/base/clock.h"

enum { SHOWN_OF_GROUP = 10 };

static const char style[] =
    ":root{--warn:#8a5a00}@media(prefers-color-scheme:dark){:root{--warn:#f0b849}}\n"
    ".failed{color:var(--bad)}.warning,.skipped{color:var(--warn)}.ok{color:var(--good)}\n"
    ".group{border-left:3px solid;padding:.1em 0 .1em .7em;margin:.7em 0}"
    ".group p{color:var(--ink)}.group p.advice{color:var(--dim)}\n"
    "h2 small{font-size:.85em;font-weight:400;margin-left:.6em}.checks span{margin-right:.8em;"
    "white-space:nowrap}\n"
    ".glance .number{text-align:left}"
    "@media(max-width:40em){.glance tr>:nth-child(n+3){display:none}}\n";

static const char *class_of(const struct verification *verification,
                            const struct verified_package *package) {
    return !is_ready(verification, package)                          ? "bad"
           : package->by_grade[GRADE_OK] < verify_row_count(package) ? "warning"
                                                                     : "good";
}

static void add_overview(struct buffer *out, const struct verification *verification) {
    buffer_puts(out, "<div class=glance>");
    page_open_table(out, "problem,result,solutions,tests,time limit,slowest accepted");
    for (size_t i = 0; i < verified_count(verification); i++) {
        const struct verified_package *package = verified_at(verification, i);
        const struct judged_problem *problem = package->problem;
        buffer_printf(out, "\n<tr><td><a href=#p%zu>", i + 1);
        page_name(out, span_of(judged_name(problem)));
        buffer_printf(out, "</a><td class=%s>", class_of(verification, package));
        add_package_result(out, verification, package);
        buffer_printf(out, "<td>%zu<td>%zu<td class=number>%g s%s<td class=number>",
                      solution_count(problem), test_count(problem),
                      seconds_of(problem->jury.limits.cpu_ns), limit_origin(&problem->jury));
        if (slowest_accepted_ns(problem) > 0)
            buffer_printf(out, "%.2f s", seconds_of(slowest_accepted_ns(problem)));
    }
    page_close_table(out);
    buffer_puts(out, "</div>\n");
}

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

static void add_group(struct buffer *out, struct finding_group group) {
    const struct verify_row *row = group.first;
    const char *grade = grade_name(row->grade);
    buffer_printf(out, "<div class=\"group %s\">", grade);
    for (size_t i = 0; i < smaller(group.count, SHOWN_OF_GROUP); i++) {
        row = i > 0 ? next_in_group(row) : row;
        buffer_printf(out, "<p><b class=%s>%s</b> %s%s", grade, grade, row->check,
                      *row->subject ? " " : "");
        page_name(out, span_of(row->subject));
        buffer_puts(out, ": ");
        page_code(out, span_of(row->message));
        buffer_puts(out, "</p>\n");
    }
    if (group.count > SHOWN_OF_GROUP)
        buffer_printf(out, "<p>and %zu more of the kind</p>\n", group.count - SHOWN_OF_GROUP);
    if (*row->advice)
        buffer_printf(out, "<p class=advice>%s</p>", row->advice);
    buffer_puts(out, "</div>\n");
}

static bool add_section(struct buffer *out, const struct verification *verification, size_t index,
                        struct error *error) {
    const struct verified_package *package = verified_at(verification, index);
    buffer_printf(out, "<section id=p%zu><h2>", index + 1);
    page_name(out, span_of(judged_name(package->problem)));
    buffer_printf(out, " <small class=%s>", class_of(verification, package));
    add_package_result(out, verification, package);
    buffer_puts(out, "</small></h2>\n");
    add_checks(out, package);
    for (struct finding_group group = {0}; next_group(package, &group);)
        add_group(out, group);
    bool is_open = verified_count(verification) == 1 || needs_attention(package->problem);
    bool ok = add_folded_solutions(out, package->problem, is_open, error);
    buffer_puts(out, "</section>\n");
    return ok;
}

bool add_verify_page(struct buffer *out, const struct verification *verification,
                     struct error *error) {
    struct buffer text = {0};
    bool is_good = true;
    bool ok = true;
    for (size_t i = 0; i < verified_count(verification); i++)
        is_good &= is_ready(verification, verified_at(verification, i));
    buffer_printf(&text, "%s%s", contest_style, style);
    page_open(out, "dokubatch verify", buffer_text(&text));
    buffer_printf(out, "<h1 class=%s>", is_good ? "good" : "bad");
    add_verify_headline(out, verification);
    buffer_puts(out, "</h1>\n");
    text.size = 0;
    add_verify_notes(&text, verification);
    page_paragraphs(out, buffer_span(&text));
    add_overview(out, verification);
    for (size_t i = 0; ok && i < verified_count(verification); i++)
        ok = add_section(out, verification, i, error);
    page_close(out);
    buffer_free(&text);
    return ok;
}

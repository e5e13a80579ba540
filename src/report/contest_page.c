/* The page of `judge`: solutions against tests, times against the limit, and each first failure. */
#include <inttypes.h>

#include "built_in/built_in.h"
#include "report/page.h"
#include "report/summaries.h"
#include "support/base/clock.h"
#include "support/base/names.h"

const char contest_style[] =
    ":root{--warn:#8a5a00}@media(prefers-color-scheme:dark){:root{--warn:#f0b849}}"
    ".warning{color:var(--warn)}\n"
    ".squares{min-width:11em;line-height:1}"
    "@media(min-width:52em){.squares{min-width:23.5em}}\n" /* the 20 tests of a set on one line */
    ".squares i,.key i{display:inline-block;box-sizing:border-box;width:1.35em;height:1.35em;"
    "margin:1px;border-radius:2px;font:700 .75em/1.35 monospace;text-align:center;"
    "vertical-align:top;color:var(--paper);background:var(--bad)}\n"
    ".squares s{display:block;margin:.35em 0 .1em;font-size:.7em;color:var(--dim);"
    "text-decoration:none}\n"
    "i.pass{background:var(--good);opacity:.4}i.slow{background:var(--data)}"
    "i.jury{background:var(--ink)}i.none{background:var(--faint);color:var(--dim)}.key "
    "i{vertical-align:middle}\n"
    ".key span,.nowrap,.number{white-space:nowrap}.key span{margin-right:.8em}\n"
    ".time{width:50%;min-width:8em}"
    ".time div{position:relative;background:var(--faint)}"
    ".time u{position:absolute;top:-.2em;bottom:-.2em;border-left:1px dashed var(--ink)}"
    ".time u.limit{border-left:2px solid var(--ink)}\n"
    ".time b{display:block;height:1em;min-width:2px;background:var(--data)}"
    ".time b.over{background:var(--bad)}\n"
    "h3.part{margin:1.2em 0 .4em}summary{cursor:pointer;margin:1.2em 0 "
    ".5em;font-weight:700}a{color:var(--data)}\n"
    "article{margin:0 0 1.2em}article h3{margin:0}"
    "pre{margin:.3em 0;padding:.5em "
    ".8em;font-size:.85em;background:var(--faint);overflow-x:auto}\n";

struct page {
    const struct judged_problem *problem;
    struct buffer *out;
    bool is_one_of_many;
};

static void add_subheading(const struct page *page, const char *text) {
    int level = page->is_one_of_many ? 3 : 2;
    buffer_printf(page->out, "<h%d class=part>%s</h%d>\n", level, text, level);
}

/* Under the heading of its package, a name need not repeat that. */
static struct span known_folder(const struct page *page) {
    const struct package *package = page->problem->package;
    return span_of(page->is_one_of_many && package ? package->prefix : "");
}

static void add_short_name(const struct page *page, const char *name) {
    page_name(page->out, span_of(without_folder(name, known_folder(page))));
}

static void add_introduction(const struct page *page, struct span findings) {
    const struct judged_problem *problem = page->problem;
    const struct limits *limits = &problem->jury.limits;
    AUTO_FREE(buffer) text = {0};
    if (problem->built_in)
        buffer_printf(&text, "%s. ", problem->built_in->title);
    buffer_printf(&text, "Each start had %g s of CPU time and %" PRIu64 " MiB of memory.\n",
                  seconds_of(limits->cpu_ns), limits->memory_kib >> 10);
    add_package_notes(&text, problem);
    buffer_add(&text, findings);
    page_paragraphs(page->out, buffer_span(&text));
}

static void add_times(const struct page *page) {
    struct buffer *out = page->out;
    AUTO_FREE(buffer) text = {0};
    double limit = seconds_of(page->problem->jury.limits.cpu_ns);
    struct margins margins = margins_of(page->problem);
    double whole = 1.1 * limit * margins.above; /* the seconds that a full bar stands for */
    add_subheading(page, "Slowest test against the time limit");
    add_time_range(&text, page->problem);
    buffer_printf(&text,
                  "The solid line is the limit of %g s. An accepted solution should end before the "
                  "first dashed line, at %.3g s, and a slow one reach the second, at %.3g s.\n",
                  limit, limit / margins.below, limit * margins.above);
    page_paragraphs(out, buffer_span(&text));
    page_open_table(out, "solution,CPU time,against the limit");
    for (size_t i = 0; i < solution_count(page->problem); i++) {
        const struct solution *solution = solution_at(page->problem, i);
        double seconds = seconds_of(solution->slowest_ns);
        bool is_over = solution->verdicts & TOO_SLOW;
        if (!solution->is_reported || !has_run(solution))
            continue;
        buffer_puts(out, "\n<tr><td>");
        add_short_name(page, solution_name(solution));
        double drawn = is_over && seconds < limit ? limit : seconds; /* it may have slept */
        buffer_printf(out,
                      "<td class=number>%.2f s<td class=time><div><b%s style=\"width:%.1f%%\"></b>"
                      "<u style=\"left:%.1f%%\"></u><u class=limit style=\"left:%.1f%%\"></u>"
                      "<u style=\"left:%.1f%%\"></u></div>",
                      seconds, is_over ? " class=over" : "",
                      drawn > whole ? 100 : 100 * drawn / whole,
                      100 * limit / margins.below / whole, 100 * limit / whole,
                      100 * limit * margins.above / whole);
    }
    page_close_table(out);
}

/* Appends the case that got the first wrong answer, as an input of its own. */
static bool add_wrong_case(struct buffer *text, const struct judged_problem *problem,
                           const struct failure *failure, struct error *error) {
    const struct test_part *part = part_at(problem, test_at(problem, failure->test)->first_part);
    const struct difference *difference = &failure->evidence.difference;
    uint64_t number = failure->outcome.first_case;
    while (number >= part->test.first_case + part->test.case_count)
        part++;
    buffer_printf(text, "case %" PRIu64 ", as an input of its own:\n", number);
    bool ok = add_case_alone(text, &part->test, number, error);
    buffer_printf(text, "\nexpected %s\nfound    %s\n", difference->expected.text,
                  difference->found.text);
    return ok;
}

static bool add_first_failure(const struct page *page, const struct solution *solution,
                              const struct failure *failure, struct error *error) {
    struct buffer *out = page->out;
    AUTO_FREE(buffer) text = {0};
    buffer_puts(out, "<article><h3>");
    add_short_name(page, solution_name(solution));
    buffer_printf(out, "</h3><p>%s", verdict_name(failure->outcome.verdict));
    if (failure->test != NOT_FOUND) {
        buffer_puts(out, " on ");
        add_short_name(page, test_at(page->problem, failure->test)->name.data);
    }
    buffer_puts(out, ": ");
    page_code(out, span_of(failure->outcome.message));
    buffer_puts(out, "</p>\n");
    if (failure->outcome.verdict == VERDICT_WRONG_ANSWER && page->problem->built_in &&
        !add_wrong_case(&text, page->problem, failure, error))
        return false;
    buffer_puts(&text, failure->evidence.last_lines);
    if (text.size > 0) {
        buffer_puts(out, "<pre>");
        for (struct span rest = buffer_span(&text); rest.size > 0;) {
            page_text(out, span_cut(&rest, '\n'));
            buffer_putc(out, '\n');
        }
        buffer_puts(out, "</pre>\n");
    }
    buffer_puts(out, "</article>\n");
    return true;
}

static void add_groups(const struct page *page) {
    if (!has_scores(page->problem) || standings_of(page->problem).solutions == 0)
        return;
    add_subheading(page, "Solutions against groups");
    add_score_table(page->out, MEDIUM_PAGE, page->problem);
    buffer_puts(page->out, "<p class=key>A letter is the first of a group's verdict, and a dash "
                           "is for one that a judge would not run.</p>\n");
}

static bool add_details(const struct page *page, struct error *error) {
    AUTO_FREE(buffer) text = {0};
    if (solution_count(page->problem) == 0)
        return true;
    add_subheading(page, "Solutions against tests");
    add_solution_table(page->out, MEDIUM_PAGE, page->problem, known_folder(page));
    add_sole_tests(&text, page->problem, WHOLE_NAMES);
    page_paragraphs(page->out, buffer_span(&text));
    add_times(page);
    for (size_t i = 0, shown = 0; i < solution_count(page->problem); i++) {
        const struct solution *solution = solution_at(page->problem, i);
        const struct failure *failure =
            solution->first.outcome.verdict != VERDICT_OK ? &solution->first : &solution->undecided;
        if (failure->outcome.verdict == VERDICT_OK)
            continue;
        if (shown++ == 0)
            add_subheading(page, "First failures");
        if (!add_first_failure(page, solution, failure, error))
            return false;
    }
    return true;
}

bool add_folded_solutions(struct buffer *out, const struct judged_problem *problem, bool is_open,
                          struct error *error) {
    if (solution_count(problem) == 0)
        return true;
    struct page page = {problem, out, .is_one_of_many = true};
    add_groups(&page);
    buffer_printf(out, "<details%s><summary>Solutions, times and failures</summary>\n",
                  is_open ? " open" : "");
    bool ok = add_details(&page, error);
    buffer_puts(out, "</details>");
    return ok;
}

bool add_judge_page(struct buffer *out, const struct judgement *judgement, struct error *error) {
    const struct contest *contest = judgement->contest;
    struct page page = {judged_at(contest, 0), out, .is_one_of_many = judged_count(contest) > 1};
    bool ok = true;
    page_open(out, "dokubatch judge", contest_style);
    buffer_printf(out, "<h1 class=%s>", tone_class(judgement->tone));
    add_headline(out, contest, judgement->faults);
    buffer_puts(out, "</h1>\n");
    page_paragraphs(out, buffer_span(&contest->notes));
    if (page.is_one_of_many) {
        add_judged_problems(out, MEDIUM_PAGE, judgement);
        for (size_t i = 0; ok && i < judged_count(contest); i++) {
            page.problem = judged_at(contest, i);
            buffer_printf(out, "<section id=p%zu><h2>", i + 1);
            page_text(out, span_of(judged_name(page.problem)));
            buffer_puts(out, "</h2>\n");
            add_introduction(&page, judgement->findings[i]);
            /* Only a problem with a finding is shown unfolded. */
            bool is_open = judgement->results[i].tone == TONE_BAD;
            ok = add_folded_solutions(out, page.problem, is_open, error);
            buffer_puts(out, "</section>\n");
        }
    } else {
        add_introduction(&page, judgement->findings[0]);
        add_groups(&page);
        ok = add_details(&page, error);
    }
    page_close(out);
    return ok;
}

/* The page of --html: solutions against tests, times against the limit, and each first failure. */
#include "report/page.h"

#include <inttypes.h>

#include "base/clock.h"
#include "commands/judge/judge.h"

static const char style[] =
    ".marks{min-width:11em;line-height:1}"
    "@media(min-width:52em){.marks{min-width:23.5em}}\n" /* the 20 tests of a set on one line */
    ".marks i,.key i{display:inline-block;box-sizing:border-box;width:1.35em;height:1.35em;"
    "margin:1px;border-radius:2px;font:700 .75em/1.35 monospace;text-align:center;"
    "vertical-align:top;color:var(--paper);background:var(--bad)}\n"
    "i.pass{background:var(--good);opacity:.4}i.slow{background:var(--data)}"
    "i.none{background:var(--faint);color:var(--dim)}.key i{vertical-align:middle}\n"
    ".key span,.verdict,.number{white-space:nowrap}.key span{margin-right:.8em}\n"
    ".time{width:50%;min-width:8em}"
    ".time div{background:var(--faint);border-right:2px solid var(--bad)}"
    ".time b{display:block;height:1em;min-width:2px;background:var(--data)}"
    ".time b.over{background:var(--bad)}\n"
    "article{margin:0 0 1.2em}article h3{margin:0}"
    "pre{margin:.3em 0;padding:.5em "
    ".8em;font-size:.85em;background:var(--faint);overflow-x:auto}\n";

struct page {
    const struct judge *judge;
    struct buffer *out;
    struct buffer text; /* to be escaped */
};

/* Makes a paragraph of each line that `add` writes. */
static void add_paragraphs(struct page *page, void (*add)(const struct judge *, struct buffer *)) {
    page->text.size = 0;
    add(page->judge, &page->text);
    for (struct span rest = buffer_span(&page->text); rest.size > 0;) {
        buffer_puts(page->out, "<p>");
        page_text(page->out, span_cut(&rest, '\n'));
        buffer_puts(page->out, "</p>\n");
    }
}

static void add_heading(struct page *page) {
    const struct judge *judge = page->judge;
    const struct limits *limits = &judge->options.jury->limits;
    bool is_good = judge->job->stats.faults == 0;
    for (size_t i = 0; i < submission_count(judge); i++)
        is_good &= is_as_expected(submission_at(judge, i));
    buffer_printf(page->out, "<h1 class=%s>", is_good ? "good" : "bad");
    judge_add_headline(judge, page->out);
    buffer_printf(page->out,
                  "</h1><p>%s%sEach start had %g s of CPU time and %" PRIu64
                  " MiB of memory.</p>\n",
                  judge->problem ? judge->problem->title : "", judge->problem ? ". " : "",
                  seconds_of(limits->cpu_ns), limits->memory_kib >> 10);
    add_paragraphs(page, judge_add_surprises);
}

static void open_mark(struct buffer *out, struct mark mark) {
    const char *kind = !mark.is_set || mark.verdict == VERDICT_BAD_INPUT ? " class=none"
                       : mark.verdict == VERDICT_TIME_LIMIT              ? " class=slow"
                       : mark.verdict == VERDICT_OK                      ? " class=pass"
                                                                         : "";
    buffer_printf(out, "<i%s", kind);
}

static void close_mark(struct buffer *out, struct mark mark) {
    buffer_printf(out, ">%.*s</i>", mark_letter(mark) != '.', &(char){mark_letter(mark)});
}

static void add_key(struct buffer *out) {
    buffer_puts(out, "<p class=key>");
    for (unsigned verdict = VERDICT_OK; verdict <= VERDICT_RUNTIME_ERROR; verdict++) {
        struct mark mark = {true, (uint8_t)verdict, 0};
        buffer_puts(out, "<span>");
        open_mark(out, mark);
        close_mark(out, mark);
        buffer_printf(out, " %s</span> ", verdict_name(verdict));
    }
    buffer_puts(out, "<br>Point at a square for its test and its time.</p>\n");
}

static void add_verdicts(const struct judge *judge, struct buffer *out) {
    buffer_puts(out, "<h2>Solutions against tests</h2>\n");
    page_open_table(out, "solution,verdict,expected,tests");
    for (size_t i = 0; i < submission_count(judge); i++) {
        const struct submission *submission = submission_at(judge, i);
        bool is_built = submission->build.outcome.verdict == VERDICT_OK;
        buffer_puts(out, "\n<tr><td>");
        page_name(out, buffer_span(&submission->name));
        buffer_printf(out, "<td class=verdict>%s<td class=%s<td class=marks>",
                      verdict_name(submission->first.outcome.verdict),
                      is_as_expected(submission) ? "good>yes" : "bad><b>no</b>");
        for (size_t test = 0; is_built && test < test_count(judge); test++) {
            struct mark mark = submission->marks[test];
            open_mark(out, mark);
            buffer_puts(out, " title=\"");
            page_text(out, buffer_span(&test_at(judge, test)->name));
            if (mark.is_set)
                buffer_printf(out, ": %s, %u ms\"", verdict_name(mark.verdict), mark.cpu_ms);
            else
                buffer_puts(out, ": not run\"");
            close_mark(out, mark);
        }
    }
    page_close_table(out);
    add_key(out);
}

static void add_times(struct page *page) {
    const struct judge *judge = page->judge;
    struct buffer *out = page->out;
    double limit = seconds_of(judge->options.jury->limits.cpu_ns);
    buffer_printf(out, "<h2>Slowest test against the limit of %g s</h2>\n", limit);
    add_paragraphs(page, judge_add_time_range);
    page_open_table(out, "solution,CPU time,share of the limit");
    for (size_t i = 0; i < submission_count(judge); i++) {
        const struct submission *submission = submission_at(judge, i);
        double seconds = seconds_of(submission->slowest_ns);
        bool is_over = submission->verdicts & VERDICT_BIT(VERDICT_TIME_LIMIT);
        if (submission->build.outcome.verdict != VERDICT_OK)
            continue;
        buffer_puts(out, "\n<tr><td>");
        page_name(out, buffer_span(&submission->name));
        buffer_printf(
            out,
            "<td class=number>%.2f s<td class=time><div><b%s style=\"width:%.1f%%\"></b></div>",
            seconds, is_over ? " class=over" : "",
            is_over || seconds > limit ? 100 : 100 * seconds / limit);
    }
    page_close_table(out);
}

static void add_lines(struct buffer *out, struct span text) {
    buffer_puts(out, "<pre>");
    while (text.size > 0) {
        page_text(out, span_cut(&text, '\n'));
        buffer_putc(out, '\n');
    }
    buffer_puts(out, "</pre>\n");
}

/* Appends the case that got the first wrong answer, as an input of its own. */
static bool add_wrong_case(struct page *page, const struct failure *failure, struct error *error) {
    const struct judge *judge = page->judge;
    const struct problem *problem = judge->problem;
    const struct test_part *part = part_at(judge, test_at(judge, failure->test)->first_part);
    uint64_t number = failure->outcome.first_case;
    while (number >= part->first_case + part->count)
        part++;
    struct extent extent = {part->cases.offset + (number - part->first_case) * problem->case_size,
                            problem->case_size};
    struct buffer one = {0};
    bool ok = judge_load(judge, extent, &one, error);
    buffer_printf(&page->text, "case %" PRIu64 ", as an input of its own:\n", number);
    if (ok)
        add_input(&page->text, problem, one.data, 1);
    buffer_free(&one);
    return ok;
}

static bool add_failure(struct page *page, const struct submission *submission,
                        struct error *error) {
    const struct failure *failure = &submission->first;
    const struct evidence *evidence = &failure->evidence;
    struct buffer *out = page->out;
    buffer_puts(out, "<article><h3>");
    page_name(out, buffer_span(&submission->name));
    buffer_printf(out, "</h3><p>%s", verdict_name(failure->outcome.verdict));
    if (failure->test != NOT_FOUND) {
        buffer_puts(out, " on ");
        page_name(out, buffer_span(&test_at(page->judge, failure->test)->name));
    }
    buffer_puts(out, ": ");
    page_code(out, span_of(failure->outcome.message));
    buffer_puts(out, "</p>\n");
    page->text.size = 0;
    if (failure->outcome.verdict == VERDICT_WRONG_ANSWER) {
        if (!add_wrong_case(page, failure, error))
            return false;
        buffer_printf(&page->text, "\nexpected %s\nfound    %s\n", evidence->expected.text,
                      evidence->found.text);
    }
    buffer_puts(&page->text, evidence->last_lines);
    if (page->text.size > 0)
        add_lines(out, buffer_span(&page->text));
    buffer_puts(out, "</article>\n");
    return true;
}

bool judge_add_page(const struct judge *judge, struct buffer *out, struct error *error) {
    struct page page = {.judge = judge, .out = out};
    bool ok = true;
    page_open(out, "dokubatch judge", style);
    add_heading(&page);
    add_verdicts(judge, out);
    add_paragraphs(&page, judge_add_sole_tests);
    add_times(&page);
    for (size_t i = 0, shown = 0; ok && i < submission_count(judge); i++) {
        if (submission_at(judge, i)->first.outcome.verdict == VERDICT_OK)
            continue;
        buffer_puts(out, shown++ == 0 ? "<h2>First failures</h2>\n" : "");
        ok = add_failure(&page, submission_at(judge, i), error);
    }
    page_close(out);
    ok = ok && buffer_check(&page.text, error) && buffer_check(out, error);
    buffer_free(&page.text);
    return ok;
}

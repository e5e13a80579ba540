#include "report/audit_results.h"

#include <inttypes.h>
#include <stdio.h>

#include "report/page.h"
#include "support/text/escape.h"

enum { SHOWN_CASES = 6 /* one row at the page's full width */, SHOWN_OVERLAPS = 10 };

static const char style[] =
    ".heat{border-collapse:separate;border-spacing:2px;font-size:11px}\n"
    ".heat td{width:18px;height:14px;padding:0}.heat th{padding:0 2px;line-height:1}\n"
    ".heat td[title]{background:var(--data)}.heat .none{background:var(--faint)}\n"
    ".cases{display:flex;flex-wrap:wrap;gap:1em}.cases figure{width:9.4em}\n"
    ".grid{border:2px solid}"
    ".grid td{width:1.4em;height:1.4em;padding:0;text-align:center;border:1px solid var(--dim)}\n"
    ".grid td.edge{border-right:2px solid}.grid tr.edge td{border-bottom:2px solid}\n"
    "pre{background:var(--faint);margin:0 0 .6em;padding:.4em .7em;max-height:16em;overflow:auto}\n"
    "del{color:var(--bad);margin-right:.3em}ins{color:var(--good);font-weight:700}.row>*{min-width:"
    "0}\n"
    "summary{color:var(--dim);margin-top:1em}h1+h2{margin-top:.2em}\n"
    "ul{columns:19em;margin:0;padding-left:1.2em}\n";

static void add_file_and_case(struct buffer *out, const struct audit *audit,
                              const struct examples *examples) {
    page_name(out, span_of(audit_file_name(audit, examples->file)));
    buffer_printf(out, ", case&nbsp;%" PRIu64, examples->case_number);
}

static void add_heading(struct buffer *out, const struct problem_audit *results) {
    buffer_printf(out, "<h1 class=%s>", is_weak(results) ? "bad" : "good");
    audit_add_verdict(results, out);
    buffer_printf(out, "</h1>\n<p>%s: %s case%s, %s distinct, %s up to symmetry.",
                  results->problem->title, grouped(results->cases).text, plural(results->cases),
                  grouped(results->repeats.distinct).text, grouped(results->repeats.classes).text);
    if (results->ambiguous.count > 0)
        buffer_printf(out, " %s with one stored solution but several valid ones.",
                      grouped(results->ambiguous.count).text);
    if (is_weak(results))
        buffer_puts(out,
                    "<p><code>dokubatch audit --strengthen DIR</code> writes the missing tests.\n");
}

static void add_label(struct buffer *out, const struct axis *axis, size_t step, const char *scope) {
    buffer_printf(out, "<th scope=%s>", scope);
    if (axis->labels)
        buffer_puts(out, axis->labels[step]);
    else
        buffer_printf(out, "%zu", step);
}

static unsigned bit_length(uint64_t number) {
    return number > 0 ? 64 - (unsigned)__builtin_clzll(number) : 0;
}

/* The shades are logarithmic, so that a single case shows beside a million. */
static void add_coverage_chart(struct buffer *out, const struct problem_audit *results) {
    const struct axis *across = &results->problem->auditor->across;
    const struct axis *down = &results->problem->auditor->down;
    const uint64_t *count = BUFFER_ITEMS(&results->chart, uint64_t);
    uint64_t most = 1;
    for (size_t i = 0; i < down->steps * across->steps; i++)
        most = larger(most, count[i]);

    buffer_printf(out, "<figure><h3>Cases by %s and %s</h3><table class=heat>", down->title,
                  across->title);
    buffer_printf(out, "<tr><td><th colspan=%zu>%s<tr><th>%s", across->steps, across->title,
                  down->title);
    for (size_t x = 0; x < across->steps; x++)
        add_label(out, across, x, "col");
    for (size_t y = 0; y < down->steps; y++) {
        buffer_puts(out, "\n<tr>");
        add_label(out, down, y, "row");
        for (size_t x = 0; x < across->steps; x++, count++)
            if (*count == 0)
                buffer_puts(out, "<td class=none>");
            else
                buffer_printf(out, "<td title=\"%s case%s\" style=\"opacity:%.2f\">",
                              grouped(*count).text, plural(*count),
                              0.2 + 0.8 * bit_length(*count) / bit_length(most));
    }
    buffer_printf(
        out, "</table><figcaption>Grey: no case. The strongest colour: %s.</figcaption></figure>\n",
        grouped(most).text);
}

static void add_answers_chart(struct buffer *out, const struct problem_audit *results) {
    const struct auditor *auditor = results->problem->auditor;
    const struct frequency *answers = BUFFER_ITEMS(&results->answers.frequencies, struct frequency);
    size_t answer_count = BUFFER_COUNT(&results->answers.frequencies, struct frequency);
    AUTO_FREE(buffer) bars = {0};
    for (size_t bin = 0, next = 0; bin < auditor->answer_bin_count; bin++) {
        uint64_t least = bin > 0 ? auditor->answer_bins[bin - 1] + 1 : 0;
        uint64_t most = auditor->answer_bins[bin];
        struct bar bar = {"", 0};
        (void)snprintf(bar.label, sizeof bar.label, "%" PRIu64 "&ndash;%" PRIu64, least, most);
        if (least == most)
            bar.label[strcspn(bar.label, "&")] = '\0';
        for (; next < answer_count && answers[next].value <= most; next++)
            bar.count += answers[next].cases;
        buffer_append(&bars, &bar, sizeof bar);
    }
    if (bars.size > 0)
        page_bar_chart(out, "Cases by answer", BUFFER_ITEMS(&bars, struct bar),
                       BUFFER_COUNT(&bars, struct bar));
}

static void add_grid(struct buffer *out, struct span puzzle, size_t box_side) {
    buffer_puts(out, "<table class=grid>");
    for (size_t y = 1; puzzle.size > 0; y++) {
        struct span row = span_cut(&puzzle, '|');
        buffer_puts(out, y % box_side == 0 ? "<tr class=edge>" : "<tr>");
        for (size_t x = 0; x < row.size; x++) {
            buffer_puts(out, (x + 1) % box_side == 0 ? "<td class=edge>" : "<td>");
            page_text(out, (struct span){row.data + x, row.data[x] != '.'});
        }
    }
    buffer_puts(out, "</table>");
}

/* Draws the first example, and opens its caption. The caller closes the caption and the figure. */
static void open_example(struct buffer *out, const struct problem *problem,
                         const struct examples *examples) {
    struct span rest = buffer_span(&examples->cells);
    struct span k = span_cut(&rest, ',');
    struct span puzzle = span_cut(&rest, ',');
    buffer_puts(out, "<figure>");
    if (problem->auditor->box_side > 0)
        add_grid(out, puzzle, problem->auditor->box_side);
    else
        page_code(out, puzzle);
    buffer_puts(out, "<figcaption>");
    if (k.size > 0)
        buffer_printf(out, "k = %.*s, ", (int)k.size, k.data);
    if (!problem->has_many_answers)
        buffer_printf(out, "answer %.*s<br>", (int)rest.size, rest.data);
}

/* Fills `order` with the mutants, those that the fewest cases kill first, and counts them. */
static size_t order_by_kills(const struct problem_audit *results, size_t *order) {
    size_t count = results->problem->auditor->mutant_count();
    for (size_t i = 0; i < count; i++) {
        size_t at = i;
        for (; at > 0 && results->kills[order[at - 1]].count > results->kills[i].count; at--)
            order[at] = order[at - 1];
        order[at] = i;
    }
    return count;
}

static void add_example_cases(struct buffer *out, const struct audit *audit,
                              const struct problem_audit *results, const char *title,
                              struct traits mutants) {
    size_t order[MOST_TRAITS];
    size_t count = order_by_kills(results, order);
    size_t shown = 0;
    for (size_t i = 0; i < count && shown < SHOWN_CASES; i++) {
        const struct examples *kills = &results->kills[order[i]];
        if (!traits_have(mutants, order[i]) || kills->cells.size == 0)
            continue;
        if (shown++ == 0)
            buffer_printf(out, "<h2>%s</h2><div class=cases>\n", title);
        open_example(out, results->problem, kills);
        buffer_printf(out, "kills <b>%s</b><br>", results->problem->auditor->mutant(order[i]).name);
        if (kills->count > 0)
            add_file_and_case(out, audit, kills);
        buffer_puts(out, "</figcaption></figure>\n");
    }
    buffer_puts(out, shown > 0 ? "</div>\n" : "");
}

static void add_mutants(struct buffer *out, const struct audit *audit,
                        const struct problem_audit *results) {
    size_t order[MOST_TRAITS];
    buffer_puts(out, "<h2>Wrong solutions</h2>");
    page_open_table(out, "Mutant,Its mistake,Killed by,First");
    for (size_t i = 0, count = order_by_kills(results, order); i < count; i++) {
        const struct examples *kills = &results->kills[order[i]];
        struct trait mutant = results->problem->auditor->mutant(order[i]);
        buffer_printf(out, "\n<tr%s><td>%s<td>", kills->count ? "" : " class=bad", mutant.name);
        page_text(out, span_of(mutant.description));
        buffer_printf(out, "<td>%s<td>",
                      kills->count ? grouped(kills->count).text : "<b>survives</b>");
        if (kills->count > 0)
            add_file_and_case(out, audit, kills);
    }
    page_close_table(out);
}

static void add_gaps(struct buffer *out, const struct problem_audit *results) {
    struct traits gaps = gaps_of(results);
    buffer_puts(out, traits_count(gaps) > 0 ? "<h2>Gaps</h2><ul>" : "<h2>Gaps</h2><p>None.<ul>");
    for (size_t i; traits_take(&gaps, &i);)
        buffer_printf(out, "<li>%s\n", results->problem->auditor->goal(i).description);
    buffer_puts(out, "</ul>\n");
}

static void add_overlaps(struct buffer *out, const struct audit *audit,
                         const struct problem_audit *results) {
    const struct overlap *overlaps = BUFFER_ITEMS(&results->repeats.overlaps, struct overlap);
    size_t count = BUFFER_COUNT(&results->repeats.overlaps, struct overlap);
    if (count == 0)
        return;
    buffer_puts(out, "<h2>Cases that files share</h2><p>");
    audit_add_leaked(&results->repeats, out);
    buffer_putc(out, '.');
    if (count > SHOWN_OVERLAPS)
        buffer_printf(out, " These are the largest of %s pairs of files.",
                      grouped(results->repeats.overlap_count).text);
    if (results->repeats.is_undercounted)
        buffer_printf(
            out,
            " Some cases are in more than %d files, so the numbers for pairs are lower bounds.",
            MOST_FILES_A_CASE);
    page_open_table(out, "File,Repeats from,The same,Symmetric");
    for (size_t i = 0; i < smaller(count, SHOWN_OVERLAPS); i++) {
        buffer_puts(out, "\n<tr><td>");
        page_name(out, span_of(audit_file_name(audit, overlaps[i].later)));
        buffer_puts(out, "<td>");
        page_name(out, span_of(audit_file_name(audit, overlaps[i].earlier)));
        buffer_printf(out, "<td>%s<td>%s", grouped(overlaps[i].same).text,
                      grouped(overlaps[i].symmetric).text);
    }
    page_close_table(out);
}

static void add_faults(struct buffer *out, const struct audit *audit) {
    uint64_t count = audit->fault_count;
    if (count == 0)
        return;
    buffer_printf(out,
                  "<section><h1 class=bad>%s fault%s</h1><p>What follows a fault was not audited.",
                  grouped(count).text, plural(count));
    for (struct span rest = buffer_span(&audit->faults); rest.size > 0;) {
        buffer_puts(out, "\n<p>");
        page_code(out, span_cut(&rest, '\n'));
    }
    buffer_puts(out, "</section>\n");
}

void add_audit_page(struct buffer *out, const struct audit *audit) {
    page_open(out, "dokubatch audit", style);
    for (size_t i = 0; i < audit->count; i++) {
        const struct problem_audit *results = &audit->findings[i];
        buffer_puts(out, "<section>");
        add_heading(out, results);
        buffer_puts(out, "<div class=row>");
        add_coverage_chart(out, results);
        add_answers_chart(out, results);
        buffer_puts(out, "</div>\n");
        add_example_cases(out, audit, results, "Cases that are missing", survivors_of(results));
        add_gaps(out, results);
        add_mutants(out, audit, results);
        add_example_cases(out, audit, results, "Cases that do rare work", results->coverage.kills);
        add_overlaps(out, audit, results);
        if (results->ambiguous.count > 0) {
            buffer_puts(out, "<h2>One stored solution, several valid ones</h2>");
            open_example(out, results->problem, &results->ambiguous);
            add_file_and_case(out, audit, &results->ambiguous);
            buffer_puts(out, "</figcaption></figure>\n");
        }
        buffer_puts(out, "</section>\n");
    }
    for (size_t i = 0; i < audit->package_count; i++)
        add_strength_section(out, &audit->packages[i]);
    add_faults(out, audit);
    page_close(out);
}

/* What the audit of another problem's package has found, for a terminal and for the page. */
#include "report/audit_results.h"
#include "report/page.h"

enum {
    INDENT = 11,       /* that of add_excerpt() */
    SHOWN_BEFORE = 50, /* bytes of a changed line, on each side of the change */
    SHOWN_AFTER = 50,
    SHOWN_INPUT = 2000, /* on the page */
};

void add_strength_verdict(struct buffer *out, const struct strength *strength) {
    size_t tried = tried_count(strength);
    size_t survivors = strength->by_state[MUTANT_SURVIVOR];
    size_t gaps = gap_count(&strength->gaps);
    if (strength->why_unmutated)
        buffer_printf(out, "Not audited, since %s.", strength->why_unmutated);
    else if (survivors > 0 && gaps > 0)
        buffer_printf(out, "Weak: %zu of %zu mutants survive%s, and there %s %zu gap%s.", survivors,
                      tried, survivors == 1 ? "s" : "", gaps == 1 ? "is" : "are", gaps,
                      plural(gaps));
    else if (survivors > 0)
        buffer_printf(out, "Weak: %zu of %zu mutants survive%s.", survivors, tried,
                      survivors == 1 ? "s" : "");
    else if (gaps > 0)
        buffer_printf(out, "Weak: there %s %zu gap%s.", gaps == 1 ? "is" : "are", gaps,
                      plural(gaps));
    else if (strength->why_unsearched)
        buffer_printf(out, "There was no search, since %s.", strength->why_unsearched);
    else if (tried == 0)
        buffer_printf(out, "No mutant was tried, since %s.",
                      strength->by_state[MUTANT_UNTRIED] + strength->solutions_unmutated > 0
                          ? "it needs more --seconds"
                          : "no slip fits its solutions");
    else if (strength->inputs_tried == 0)
        buffer_printf(out, "There was no search, since %s.",
                      strength->summary.sample_count > 0 || strength->summary.end == OUT_OF_INPUTS
                          ? "no new input was legal"
                          : "it needs more --seconds");
    else
        buffer_printf(out, "No survivor in %zu mutant%s and %s input%s, which proves nothing.",
                      tried, plural(tried), grouped(strength->inputs_tried).text,
                      plural(strength->inputs_tried));
}

static void add_mutant_counts(struct buffer *out, const struct strength *strength) {
    const size_t *by_state = strength->by_state;
    buffer_printf(out, "%zu caught, %zu survivor%s and %zu undecided.", by_state[MUTANT_CAUGHT],
                  by_state[MUTANT_SURVIVOR], plural(by_state[MUTANT_SURVIVOR]),
                  by_state[MUTANT_UNDECIDED]);
    if (by_state[MUTANT_UNTRIED] > 0)
        buffer_printf(out, " The time was too short for %zu more.", by_state[MUTANT_UNTRIED]);
    if (strength->solutions_unmutated > 0)
        buffer_printf(out, " %zu slower solution%s got none.", strength->solutions_unmutated,
                      plural(strength->solutions_unmutated));
}

static void add_search(struct buffer *out, const struct strength *strength) {
    buffer_printf(out, "%s input%s.", grouped(strength->inputs_tried).text,
                  plural(strength->inputs_tried));
    add_sample(out, &strength->summary);
    if (strength->gaps.is_incomplete)
        buffer_puts(out, " Not every bound was looked for.");
}

static bool was_searched(const struct strength *strength) {
    return !strength->why_unmutated && !strength->why_unsearched;
}

/* What stands before and after the slip on its line. */
static void find_context(const struct mutant *mutant, struct buffer *opening,
                         struct buffer *ending) {
    const struct slip *slip = mutant->slip;
    struct span source = buffer_span(&mutant->source->code.text);
    struct span rest = span_between(slip->from.data + slip->from.size, source.data + source.size);
    size_t size = smaller(slip->column - 1, SHOWN_BEFORE);
    struct span before = {slip->from.data - size, size};
    struct span after = span_cut(&rest, '\n');
    while (before.size > 0 && is_space(*before.data))
        before = span_after(before, 1);
    while (after.size > 0 && is_space(after.data[after.size - 1]))
        after.size--;
    buffer_puts(opening, before.size == SHOWN_BEFORE ? "..." : "");
    buffer_add(opening, before);
    buffer_append(ending, after.data, smaller(after.size, SHOWN_AFTER));
    buffer_puts(ending, after.size > SHOWN_AFTER ? "..." : "");
}

/* "a.c, line 7: '<=' becomes '<'" */
static void add_slip(struct buffer *out, const struct mutant *mutant) {
    const struct slip *slip = mutant->slip;
    escaped_printf(out, "%s, line %zu: ", mutant->source->name, slip->line);
    buffer_printf(out, "%s %s%s%s", quote(slip->from).text, *slip->to ? "becomes " : "is dropped",
                  *slip->to ? quote(span_of(slip->to)).text : "",
                  slip->is_everywhere ? ", everywhere" : "");
}

/* --- For a terminal --- */

static void end_item(struct buffer *out, const char *label, struct buffer *line) {
    buffer_printf(out, "  %-*s", INDENT - 2, label);
    add_wrapped(out, buffer_span(line), INDENT);
    line->size = 0;
}

/* `last` is the survivor before it, or NULL. */
static void add_survivor(struct buffer *out, const struct mutant *mutant,
                         const struct mutant *last) {
    AUTO_FREE(buffer) before = {0};
    AUTO_FREE(buffer) after = {0};
    find_context(mutant, &before, &after);
    buffer_puts(out, "\n  Survivor ");
    add_slip(out, mutant);
    buffer_puts(out, "\n  line     ");
    escaped_printf(out, "%s%s%s\n", buffer_text(&before), mutant->slip->to, buffer_text(&after));
    if (last && span_equals(buffer_span(&last->input), buffer_span(&mutant->input)))
        buffer_puts(out, "  input    the same\n");
    else
        add_excerpt(out, buffer_span(&mutant->input));
    buffer_printf(out, "  gets     %s: %s\n", verdict_name(mutant->outcome.verdict),
                  mutant->outcome.message);
}

void add_strength_text(struct buffer *out, const struct strength *strength) {
    AUTO_FREE(buffer) line = {0};
    escaped_printf(&line, "%s: ", strength->problem->package->name);
    add_strength_verdict(&line, strength);
    buffer_puts(&line,
                strength->report.findings.size > 0 ? " Something else is wrong: see below." : "");
    add_wrapped(out, buffer_span(&line), 0);
    line.size = 0;
    if (!strength->why_unmutated) {
        add_mutant_counts(&line, strength);
        end_item(out, "Mutants", &line);
    }
    if (was_searched(strength)) {
        add_search(&line, strength);
        end_item(out, "Search", &line);
    }
    for (size_t i = 0; i < gap_count(&strength->gaps); i++) {
        buffer_add(&line, buffer_span(&gap_at(&strength->gaps, i)->message));
        end_item(out, "Gap", &line);
    }
    const struct mutant *last = NULL;
    for (size_t i = 0; i < mutant_count(&strength->mutants); i++) {
        const struct mutant *mutant = mutant_at(&strength->mutants, i);
        if (mutant->state != MUTANT_SURVIVOR)
            continue;
        add_survivor(out, mutant, last);
        last = mutant;
    }
    buffer_puts(out, strength->report.findings.size + strength->report.notes.size > 0 ? "\n" : "");
    buffer_add(out, buffer_span(&strength->report.findings));
    buffer_add(out, buffer_span(&strength->report.notes));
    buffer_putc(out, '\n');
}

/* --- For the page --- */

static void add_marked(struct buffer *out, const char *tag, struct span text) {
    buffer_printf(out, "<%s>", tag);
    page_text(out, text);
    buffer_printf(out, "</%s>", tag);
}

static void add_changed_line(struct buffer *out, const struct mutant *mutant) {
    AUTO_FREE(buffer) before = {0};
    AUTO_FREE(buffer) after = {0};
    find_context(mutant, &before, &after);
    buffer_puts(out, "<p>");
    page_name(out, span_of(mutant->source->name));
    buffer_printf(out, ", line&nbsp;%zu%s<pre>", mutant->slip->line,
                  mutant->slip->is_everywhere ? ", and everywhere else" : "");
    page_text(out, buffer_span(&before));
    add_marked(out, "del", mutant->slip->from);
    add_marked(out, "ins", span_of(mutant->slip->to));
    page_text(out, buffer_span(&after));
    buffer_puts(out, "</pre>");
}

static void add_block(struct buffer *out, struct span text) {
    buffer_puts(out, "<pre>");
    for (struct span rest = text; rest.size > 0;) {
        page_text(out, span_cut(&rest, '\n'));
        buffer_puts(out, rest.size > 0 ? "\n" : "");
    }
    buffer_puts(out, "</pre>\n");
}

static void add_survivor_row(struct buffer *out, const struct mutant *mutant) {
    struct span input = buffer_span(&mutant->input);
    buffer_puts(out, "<div class=row><div>");
    add_changed_line(out, mutant);
    buffer_printf(
        out, "</div><div><p><span class=bad>%s</span>: ", verdict_name(mutant->outcome.verdict));
    page_text(out, span_of(mutant->outcome.message));
    add_block(out, (struct span){input.data, smaller(input.size, SHOWN_INPUT)});
    if (input.size > SHOWN_INPUT)
        buffer_printf(out, "<p>That is the start of %s bytes.", grouped(input.size).text);
    buffer_puts(out, "</div></div>\n");
}

void add_strength_section(struct buffer *out, const struct strength *strength) {
    const struct mutants *mutants = &strength->mutants;
    AUTO_FREE(buffer) lines = {0};
    buffer_puts(out, "<section><h1>");
    page_name(out, span_of(strength->problem->package->name));
    buffer_printf(out, "</h1>\n<h2%s>", has_weakness(strength) ? " class=bad" : "");
    add_strength_verdict(out, strength);
    buffer_puts(out, "</h2>\n");
    if (!strength->why_unmutated) {
        buffer_puts(&lines, "Mutants: ");
        add_mutant_counts(&lines, strength);
    }
    if (was_searched(strength)) {
        buffer_puts(&lines, "\nSearch: ");
        add_search(&lines, strength);
    }
    for (size_t i = 0; i < gap_count(&strength->gaps); i++) {
        buffer_puts(&lines, "\nGap: ");
        buffer_add(&lines, buffer_span(&gap_at(&strength->gaps, i)->message));
    }
    page_paragraphs(out, buffer_span(&lines));
    if (strength->report.findings.size > 0)
        add_block(out, buffer_span(&strength->report.findings));
    for (size_t i = 0; i < mutant_count(mutants); i++)
        if (mutant_at(mutants, i)->state == MUTANT_SURVIVOR)
            add_survivor_row(out, mutant_at(mutants, i));
    if (strength->by_state[MUTANT_UNDECIDED] > 0)
        buffer_puts(out, "<details><summary>The undecided mutants, which may be right</summary>\n");
    for (size_t i = 0; i < mutant_count(mutants); i++)
        if (mutant_at(mutants, i)->state == MUTANT_UNDECIDED)
            add_changed_line(out, mutant_at(mutants, i));
    buffer_puts(out, strength->by_state[MUTANT_UNDECIDED] > 0 ? "</details></section>\n"
                                                              : "</section>\n");
}

/* The report for a terminal: what is weak, and what to do about it, on one screen. */
#include "commands/audit/audit.h"
#include "support/text/prose.h"

/* With these limits, the report fits on a screen of 24 lines of 80 columns. */
enum {
    INDENT = 12,
    LISTED_SURVIVORS = 8,
    LISTED_GAPS = 10,
    LISTED_OVERLAPS = 3,
    LISTED_NAME_SIZE = 24
};

struct writer {
    const struct audit *audit;
    struct buffer *out;
    struct buffer line;
};

/* Moves the line to the report, wrapped and under its label. An empty line is left out. */
static void end_item(struct writer *writer, const char *label) {
    if (writer->line.size == 0)
        return;
    buffer_printf(writer->out, "  %-*s", INDENT - 2, label);
    add_wrapped(writer->out, buffer_span(&writer->line), INDENT);
    writer->line.size = 0;
}

static void add_short_file_name(struct writer *writer, uint32_t file) {
    struct span name = span_of(audit_file_name(writer->audit, file));
    if (name.size > LISTED_NAME_SIZE) {
        name = span_after(name, name.size - LISTED_NAME_SIZE);
        while (name.size > 0 && (name.data[0] & 0xC0) == 0x80)
            name = span_after(name, 1);
        buffer_puts(&writer->line, "...");
    }
    add_escaped(&writer->line, name, ESCAPE_CONTROLS);
}

static void add_survivors(struct writer *writer, const struct problem_audit *findings) {
    struct traits left = survivors_of(findings);
    size_t most_listed = writer->audit->count > 1 ? 2 : LISTED_SURVIVORS;
    if (traits_count(left) == most_listed + 1) /* "and 1 more" would take a line as well */
        most_listed++;
    for (size_t listed = 0, i; listed < most_listed && traits_take(&left, &i); listed++) {
        struct trait mutant = findings->problem->auditor->mutant(i);
        buffer_printf(&writer->line, "%s: %s", mutant.name, mutant.description);
        end_item(writer, listed == 0 ? "Survivors" : "");
    }
    if (traits_count(left) > 0)
        buffer_printf(&writer->line, "and %u more", traits_count(left));
    end_item(writer, "");
}

static void add_gaps(struct writer *writer, const struct problem_audit *findings) {
    struct traits left = gaps_of(findings);
    for (size_t listed = 0, i; listed < LISTED_GAPS && traits_take(&left, &i); listed++)
        buffer_printf(&writer->line, "%s%s", listed == 0 ? "never reached: " : ", ",
                      findings->problem->auditor->goal(i).name);
    if (traits_count(left) > 0)
        buffer_printf(&writer->line, " and %u more", traits_count(left));
    end_item(writer, "Gaps");
}

static void add_overlaps(struct writer *writer, const struct repeat_counts *repeats) {
    const struct overlap *overlaps = BUFFER_ITEMS(&repeats->overlaps, struct overlap);
    if (repeats->overlap_count == 0)
        return;
    audit_add_leaked(repeats, &writer->line);
    end_item(writer, "Shared");
    size_t listed = writer->audit->count > 1 ? 0 : smaller(repeats->overlap_count, LISTED_OVERLAPS);
    /* Among many pairs, one with a single symmetric case is not worth a line. */
    while (repeats->overlap_count > LISTED_OVERLAPS && listed > 0 &&
           overlaps[listed - 1].same == 0 && overlaps[listed - 1].symmetric == 1)
        listed--;
    const char *bound = repeats->is_undercounted ? "at least " : "";
    for (size_t i = 0; i < listed; i++) {
        add_short_file_name(writer, overlaps[i].later);
        buffer_puts(&writer->line, " from ");
        add_short_file_name(writer, overlaps[i].earlier);
        buffer_printf(&writer->line, ": %s%s the same, %s symmetric", bound,
                      grouped(overlaps[i].same).text, grouped(overlaps[i].symmetric).text);
        end_item(writer, "");
    }
    if (listed > 0 && repeats->overlap_count > listed)
        buffer_printf(&writer->line, "and %s%s more pair%s of files; --leaks FILE lists every case",
                      bound, grouped(repeats->overlap_count - listed).text,
                      plural(repeats->overlap_count - listed));
    end_item(writer, "");
}

static void add_advice(struct writer *writer, const char *strengthened) {
    bool has_weak = false;
    bool is_ambiguous = false;
    for (size_t i = 0; i < writer->audit->count; i++) {
        has_weak |= is_weak(&writer->audit->findings[i]);
        is_ambiguous |= writer->audit->findings[i].ambiguous.count > 0;
    }
    bool has_weak_package = false;
    for (size_t i = 0; i < writer->audit->package_count; i++)
        has_weak_package |= has_weakness(&writer->audit->packages[i]);
    struct buffer *line = &writer->line;
    buffer_puts(line, "Next:");
    if (writer->audit->fault_count > 0)
        buffer_puts(line, " Mend the faulty files: what follows a fault was not audited.");
    if (has_weak_package) {
        buffer_puts(
            line, " Read each input against the statement, since a validator may allow too much.");
        buffer_puts(line,
                    strengthened
                        ? ""
                        : " Then run again with --strengthen DIR to write the missing tests.");
    } else if (has_weak && strengthened) {
        escaped_printf(line,
                       " Keep the new tests in %s: with them, no survivor and no gap is left.",
                       strengthened);
    } else if (has_weak) {
        buffer_puts(line, " Run again with --strengthen DIR to write the missing tests.");
    }
    if (is_ambiguous)
        buffer_puts(line, " Grade with 'dokubatch check', which accepts every valid solution.");
    if (line->size == strlen("Next:") && writer->audit->package_count > 0)
        return;
    if (line->size == strlen("Next:"))
        buffer_puts(line, " Nothing to mend. Try a solution on them with 'dokubatch run'.");
    add_wrapped(writer->out, buffer_span(line), 0);
}

void audit_add_text(const struct audit *audit, const char *strengthened, struct buffer *out) {
    struct writer writer = {audit, out, {0}};
    for (size_t i = 0; i < audit->count; i++) {
        const struct problem_audit *findings = &audit->findings[i];
        audit_add_verdict(findings, out);
        buffer_printf(&writer.line, "%s %s case%s, %s distinct, in %s class%s",
                      grouped(findings->cases).text, findings->problem->name,
                      plural(findings->cases), grouped(findings->repeats.distinct).text,
                      grouped(findings->repeats.classes).text,
                      findings->repeats.classes == 1 ? "" : "es");
        buffer_putc(out, '\n');
        end_item(&writer, "Tests");
        add_survivors(&writer, findings);
        add_gaps(&writer, findings);
        uint64_t repeats = findings->cases - findings->repeats.distinct;
        uint64_t images = findings->repeats.distinct - findings->repeats.classes;
        if (repeats + images > 0)
            buffer_printf(&writer.line, "%s repeated, and %s more equal under symmetry",
                          grouped(repeats).text, grouped(images).text);
        end_item(&writer, "Waste");
        add_overlaps(&writer, &findings->repeats);
        if (findings->ambiguous.count > 0)
            buffer_printf(&writer.line, "%s with one stored solution but several valid ones",
                          grouped(findings->ambiguous.count).text);
        end_item(&writer, "Ambiguous");
        buffer_putc(out, '\n');
    }
    for (size_t i = 0; i < audit->package_count; i++)
        add_strength_text(out, &audit->packages[i]);
    add_advice(&writer, strengthened);
    buffer_free(&writer.line);
}

/* The same as a block of code, in which the user's text stays text, under a heading. */
void audit_add_markdown(const struct audit *audit, const char *strengthened, struct buffer *out) {
    AUTO_FREE(buffer) text = {0};
    size_t count = audit->count + audit->package_count;
    size_t weak = 0;
    for (size_t i = 0; i < count; i++)
        weak += i < audit->count ? is_weak(&audit->findings[i])
                                 : has_weakness(&audit->packages[i - audit->count]);
    size_t unsearched = 0;
    for (size_t i = 0; i < audit->package_count; i++)
        unsearched += !was_audited(&audit->packages[i]);
    buffer_printf(out, "## Weak tests were found in %zu of %zu problem%s", weak, count,
                  plural(count));
    if (unsearched > 0)
        buffer_printf(out, ", and %zu got no search", unsearched);
    buffer_puts(out, "\n\n");
    audit_add_text(audit, strengthened, &text);
    for (struct span rest = buffer_span(&text); rest.size > 0;) {
        struct span line = span_cut(&rest, '\n');
        buffer_printf(out, "%s%.*s\n", line.size > 0 ? "    " : "", (int)line.size, line.data);
    }
}

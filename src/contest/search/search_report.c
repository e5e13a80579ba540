#include "contest/search/search.h"

#include <inttypes.h>

#include "support/text/prose.h"

enum { LINES_SHOWN = 20, BYTES_SHOWN = 1000 };

static void add_excerpt(struct buffer *out, struct span input) {
    struct span rest = {input.data, smaller(input.size, BYTES_SHOWN)};
    for (int line = 0; rest.size > 0 && line < LINES_SHOWN; line++) {
        buffer_puts(out, line == 0 ? "  input    " : "           ");
        add_escaped(out, span_cut(&rest, '\n'), ESCAPE_CONTROLS);
        buffer_putc(out, '\n');
    }
    if (rest.size > 0 || input.size > BYTES_SHOWN)
        buffer_printf(out, "           ... --keep DIR saves all its %s bytes\n",
                      grouped(input.size).text);
}

/* Returns whether it is new. */
static bool add_finding_line(struct search_report *report, struct span line) {
    size_t known = names_count(&report->headlines);
    if (line.size == 0 || names_add(&report->headlines, line) < known)
        return false;
    buffer_add(&report->findings, line);
    buffer_putc(&report->findings, '\n');
    return true;
}

bool search_report_add_finding(struct search_report *report, const struct jury_finding *finding,
                               uint32_t seed, struct error *error) {
    if (!add_finding_line(report, buffer_span(&finding->line)))
        return true;
    if (seed > 0)
        buffer_printf(&report->findings, "  seed     %" PRIu32 "\n", seed);
    add_excerpt(&report->findings, buffer_span(&finding->input));
    struct result saved = {.has_streams = report->saved->folder != NULL,
                           .streams = {.tail = finding->input},
                           .stream_sizes = {[SAVED_INPUT] = finding->input.size}};
    return save_failure(report->saved, span_of("finding"), &saved, error);
}

static void add_nothing_found(struct buffer *out, const struct program *solution,
                              const struct search_result *result) {
    uint64_t tried = result->totals.starts;
    bool were_most_rejected = tried < result->rejected_count / 10;
    if (solution)
        escaped_printf(out, "%s", solution->sources->name);
    buffer_printf(out, "%s failure in %s legal input%s, which proves nothing.",
                  solution ? ": no" : "No", grouped(tried).text, plural(tried));
    if (result->rejected_count > 0)
        buffer_printf(out, " The validators rejected %s more%s%s",
                      grouped(result->rejected_count).text,
                      were_most_rejected ? ", the first with: " : ".",
                      were_most_rejected ? result->first_rejection.message : "");
    buffer_putc(out, '\n');
}

bool search_report_add(struct search_report *report, const struct program *solution,
                       const struct search_result *result, struct error *error) {
    struct buffer *notes = &report->notes;
    if (result->warning)
        report->warning = result->warning;
    /* With a generator, edits are only missed once there is something to shrink. */
    if (result->why_unedited && !report->has_said_why_unedited &&
        (result->generator_seed == 0 || search_has_failure(result))) {
        buffer_printf(notes, "No input was edited, since %s.\n", result->why_unedited);
        report->has_said_why_unedited = true;
    }
    if (search_found_nothing(result) && result->rounds_run > 0 && !result->counts_cases)
        add_nothing_found(notes, solution, result);
    if (search_found_nothing(result) && result->has_skipped_program)
        add_finding_line(report, span_of("the search went without a program whose tool is missing: "
                                         "--skip-missing allows that"));
    if (result->note.size > 0 &&
        !memmem(buffer_text(notes), notes->size, result->note.data, result->note.size)) {
        buffer_add(notes, buffer_span(&result->note));
        buffer_putc(notes, '\n');
    }
    return search_report_add_finding(report, &result->finding, result->generator_seed, error);
}

void search_report_free(struct search_report *report) {
    names_free(&report->headlines);
    buffer_free(&report->findings);
    buffer_free(&report->notes);
}

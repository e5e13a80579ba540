#include "contest/search/search_report.h"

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

bool search_report_add_finding(struct search_report *report, struct span headline, uint32_t seed,
                               const struct buffer *input, struct saved_failures *kept,
                               struct error *error) {
    size_t known = names_count(&report->headlines);
    size_t number = names_add(&report->headlines, headline);
    if (number != known)
        return number != NOT_FOUND;
    buffer_add(&report->findings, headline);
    buffer_putc(&report->findings, '\n');
    if (seed > 0)
        buffer_printf(&report->findings, "  seed     %" PRIu32 "\n", seed);
    add_excerpt(&report->findings, buffer_span(input));
    struct result saved = {.has_streams = kept->folder != NULL,
                           .streams = {.tail = *input},
                           .stream_sizes = {[SAVED_INPUT] = input->size}};
    return save_failure(kept, span_of("finding"), &saved, error);
}

static void add_nothing_found(struct buffer *out, const char *solution,
                              const struct search_result *result) {
    uint64_t tried = result->totals.starts;
    if (solution)
        add_escaped(out, span_of(solution), ESCAPE_CONTROLS);
    buffer_printf(out, "%s failure in %s legal input%s, which proves nothing.",
                  solution ? ": no" : "No", grouped(tried).text, plural(tried));
    if (result->rejected_count > 0)
        buffer_printf(out, " The validators rejected %s more%s%s",
                      grouped(result->rejected_count).text,
                      tried < result->rejected_count / 10 ? ", the first with: " : ".",
                      tried < result->rejected_count / 10 ? result->first_rejection.message : "");
    buffer_putc(out, '\n');
}

bool search_report_add(struct search_report *report, const char *solution,
                       const struct search_result *result, struct saved_failures *kept,
                       struct error *error) {
    bool has_finding = result->finding.size > 0;
    if (result->warning)
        report->warning = result->warning;
    /* With a generator, edits are only missed once there is something to shrink. */
    if (result->why_unedited && !report->has_said_why &&
        (result->generator_seed == 0 || search_has_failure(result))) {
        buffer_printf(&report->notes, "No input was edited, since %s.\n", result->why_unedited);
        report->has_said_why = true;
    }
    if (!has_finding && !search_has_failure(result) && result->rounds_run > 0)
        add_nothing_found(&report->notes, solution, result);
    return (!has_finding ||
            search_report_add_finding(report, buffer_span(&result->finding), result->generator_seed,
                                      &result->finding_input, kept, error));
}

void search_report_free(struct search_report *report) {
    names_free(&report->headlines);
    buffer_free(&report->findings);
    buffer_free(&report->notes);
}

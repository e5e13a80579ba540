#include "contest/search/search.h"

#include <inttypes.h>

#include "support/base/clock.h"
#include "support/text/prose.h"

enum { LINES_SHOWN = 20, BYTES_SHOWN = 1000 };

void add_excerpt(struct buffer *out, struct span input) {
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

bool search_report_add_line(struct search_report *report, struct span line) {
    size_t known = names_count(&report->headlines);
    if (line.size == 0 || names_add(&report->headlines, line) < known)
        return false;
    buffer_add(&report->findings, line);
    buffer_putc(&report->findings, '\n');
    return true;
}

bool search_report_save(const struct search_report *report, const char *name,
                        const struct buffer *input, struct error *error) {
    struct result saved = {.has_streams = report->saved->folder != NULL,
                           .streams = {.tail = *input},
                           .stream_sizes = {[SAVED_INPUT] = input->size}};
    return save_failure(report->saved, span_of(name), &saved, error);
}

bool search_report_add_finding(struct search_report *report, const struct jury_finding *finding,
                               uint32_t seed, struct error *error) {
    if (!search_report_add_line(report, buffer_span(&finding->line)))
        return true;
    if (seed > 0)
        buffer_printf(&report->findings, "  seed     %" PRIu32 "\n", seed);
    add_excerpt(&report->findings, buffer_span(&finding->input));
    return search_report_save(report, "finding", &finding->input, error);
}

bool search_report_add(struct search_report *report, const struct search_result *result,
                       struct error *error) {
    struct buffer *notes = &report->notes;
    if (result->note.size > 0 &&
        !memmem(buffer_text(notes), notes->size, result->note.data, result->note.size)) {
        buffer_add(notes, buffer_span(&result->note));
        buffer_putc(notes, '\n');
    }
    return search_report_add_finding(report, &result->finding, result->generator_seed, error);
}

static size_t count_unbroken(const struct search *search) {
    size_t count = 0;
    for (size_t i = 0; i < target_count(search); i++)
        count += search_found_nothing(&target_at(search, i)->result);
    return count;
}

void search_report_missing_tool(struct search_report *report, const struct accepted *accepted) {
    AUTO_FREE(buffer) line = {0};
    if (!accepted->lacks_tool || accepted->contest->toolchain->skips_missing)
        return;
    if (judged_count(accepted->contest) > 1)
        escaped_printf(&line, "%s: ", accepted->problem->package->name);
    buffer_puts(
        &line,
        "the search went without a program whose tool is missing: --skip-missing allows that");
    search_report_add_line(report, buffer_span(&line));
}

bool search_report_end(struct search_report *report, const struct search *search,
                       struct error *error) {
    const struct search_summary *summary = &search->summary;
    if (summary->warning)
        report->warning = summary->warning;
    if (count_unbroken(search) > 0 && !jury_knows_answers(search->jury))
        search_report_missing_tool(report, search->accepted);
    AUTO_FREE(buffer) line = {0};
    if (accepts_nothing(summary)) {
        escaped_printf(&line, "%s%s", search->jury->package ? search->jury->package->name : "",
                       search->jury->package ? ": " : "");
        buffer_printf(&line, "the validators accept no input, not even the smallest test: %s",
                      summary->first_rejection.message);
    }
    search_report_add_line(report, buffer_span(&line));
    /* A disagreement has said more. */
    return summary->has_disagreement ||
           search_report_add_finding(report, &summary->reference_failure, 0, error);
}

void add_sample(struct buffer *out, const struct search_summary *summary) {
    if (summary->sample_count == 0)
        return;
    uint64_t percent = 100 * summary->sample_legal / summary->sample_count;
    buffer_printf(out, " Of %s%s new input%s, %" PRIu64 "%% were legal",
                  summary->has_unvalidated ? "a sample of " : "",
                  grouped(summary->sample_count).text, plural(summary->sample_count), percent);
    if (percent < 10 && summary->rejected_count > 0)
        buffer_printf(out, ". The first was rejected by %s", summary->first_rejection.message);
    else
        buffer_putc(out, '.');
}

static void add_end(struct buffer *out, const struct search *search) {
    buffer_puts(out, "The search ended ");
    if (search->summary.end == OUT_OF_ROUNDS)
        buffer_printf(out, "after its %s round%s.", grouped(search->rounds.count).text,
                      plural(search->rounds.count));
    else if (search->summary.end == OUT_OF_TIME)
        buffer_printf(out, "after its %g seconds.", seconds_of(search->rounds.ns));
    else
        buffer_puts(out, "for want of new legal inputs.");
    if (search->jury->validators.count > 0)
        add_sample(out, &search->summary);
    buffer_putc(out, '\n');
}

void search_report_effort(struct search_report *report, const struct search *search) {
    const struct search_summary *summary = &search->summary;
    struct buffer *out = &report->notes;
    const char *package = judged_count(search->contest) > 1 ? search->jury->package->name : NULL;
    /* With a generator, edits are only missed once there is something to shrink. */
    if (summary->why_unedited &&
        (search->jury->generators.count == 0 || count_unbroken(search) < target_count(search)))
        escaped_printf(out, "No input%s%s was edited, since %s.\n", package ? " of " : "",
                       package ? package : "", summary->why_unedited);
    if (jury_knows_answers(search->jury) || summary->rounds_run == 0 || accepts_nothing(summary))
        return;
    for (size_t i = 0; i < target_count(search); i++) {
        const struct target *target = target_at(search, i);
        uint64_t tried = target->totals.starts;
        if (!search_found_nothing(&target->result) || target->is_excused)
            continue;
        if (search->makes_test)
            escaped_printf(out, "%s", target->program->sources->name);
        buffer_printf(out, "%s failure in %s %sinput%s, which proves nothing.\n",
                      search->makes_test ? ": no" : "No", grouped(tried).text,
                      summary->has_unvalidated ? "" : "legal ", plural(tried));
    }
    if (summary->end != NOT_ENDED && search->draws > 0)
        add_end(out, search);
}

void search_report_free(struct search_report *report) {
    names_free(&report->headlines);
    buffer_free(&report->findings);
    buffer_free(&report->notes);
}

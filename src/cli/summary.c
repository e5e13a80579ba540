#include "cli/session.h"

#include "support/base/clock.h"
#include "support/text/prose.h"

void add_verdict_counts(struct buffer *out, const struct report *report, bool has_answers) {
    uint64_t right = report->job->stats.cases_right;
    uint64_t cases = report->job->stats.cases + report->bad_rows;
    buffer_printf(out, "%s ok", grouped(report->files_by_verdict[VERDICT_OK]).text);
    for (enum verdict verdict = VERDICT_OK + 1; verdict < VERDICT_COUNT; verdict++) {
        uint64_t files = report->files_by_verdict[verdict];
        if (files > 0)
            buffer_printf(out, ", %s %s", grouped(files).text, verdict_name(verdict));
    }
    if (has_answers && cases > 0) {
        uint64_t hundredths = (right * 10000 + cases / 2) / cases;
        hundredths -= hundredths == 10000 && right < cases; /* 100% means all */
        buffer_printf(out, "; %s of %s cases right (%.2f%%)", grouped(right).text,
                      grouped(cases).text, (double)hundredths / 100);
    }
    buffer_putc(out, '\n');
    if (report->counts > 0)
        buffer_printf(out, "%s of them taken as counts, not grids (--expect chooses)\n",
                      grouped(report->counts).text);
}

void add_tests_written(struct buffer *out, const struct bundle *bundle, const char *adjective,
                       const char *destination) {
    uint64_t count = 0;
    for (; bundle; bundle = bundle->next)
        count += bundle->test_count;
    buffer_printf(out, "%s %stest%s written to %s\n", grouped(count).text, adjective, plural(count),
                  destination);
}

void add_totals(struct buffer *out, const struct stats *stats, uint64_t elapsed_ns) {
    double seconds = seconds_of(elapsed_ns + 1);
    for (size_t i = 0; i < names_count(&stats->columns); i++)
        buffer_printf(out, "columns: %s\n", names_at(&stats->columns, i).data);
    buffer_printf(out, "%s file%s, %s case%s, %s fault%s", grouped(stats->files).text,
                  plural(stats->files), grouped(stats->cases).text, plural(stats->cases),
                  grouped(stats->faults).text, plural(stats->faults));
    if (stats->skipped > 0)
        buffer_printf(out, ", %s skipped", grouped(stats->skipped).text);
    buffer_printf(out, " in %.3f s", seconds);
    if (seconds >= 1) /* a shorter run measures mostly its own start */
        buffer_printf(out, " (%s cases/s, %.1f MB/s)",
                      grouped((uint64_t)((double)stats->cases / seconds)).text,
                      (double)stats->bytes_inflated / seconds / 1e6);
    buffer_putc(out, '\n');
}

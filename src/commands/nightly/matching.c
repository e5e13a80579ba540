/*
 * Matches findings with rows. A row fails if it is not `ok`, and its solution or its file is the
 * key of a finding. So the command alone decides what fails.
 */
#include "commands/nightly/night.h"

/* Adds the row's solution and its file to `matched`, each if it is among `keys`. */
static bool match_row(const struct names *keys, struct key_parts row, struct names *matched) {
    bool has_solution = has_name(keys, row.solution);
    bool has_file = has_name(keys, row.file);
    if (has_solution)
        names_add(matched, row.solution);
    if (has_file)
        names_add(matched, row.file);
    return has_solution || has_file;
}

/* For a solution that passes every test, and should not, one row counts as failing. That is one
 * which both reports have, if possible, or else each new test would bring the finding up again. */
static void mark_wrong_passes(struct night_findings *findings, const struct side *report,
                              bool takes_added_rows) {
    for (size_t file = 0; file < names_count(&report->files); file++) {
        struct span solution = key_of(report, file).solution;
        if (solution.size > 0 && has_name(&findings->keys, solution) &&
            !has_name(&findings->failing, solution) &&
            (takes_added_rows || !is_added(summary_of(report, file)))) {
            summary_of(report, file)->is_failing = true;
            names_add(&findings->failing, solution);
        }
    }
}

/* What a solution that fails as expected prints may differ on each run. Returns the end of the rows
 * of the solution at `first`. */
static size_t mark_if_expected(const struct names *keys, const struct side *report, size_t first) {
    struct span solution = key_of(report, first).solution;
    bool has_expected_failure = false;
    size_t end = first;
    for (; end < names_count(&report->files) && span_equals(key_of(report, end).solution, solution);
         end++) {
        const struct file_summary *summary = summary_of(report, end);
        has_expected_failure |= summary->verdict != VERDICT_OK && !summary->is_failing;
    }
    if (solution.size > 0 && has_expected_failure && !has_name(keys, solution))
        for (size_t file = first; file < end; file++)
            summary_of(report, file)->compares_only_verdict = !summary_of(report, file)->is_failing;
    return end;
}

void match_findings(struct night_findings *findings, const struct side *report) {
    for (size_t i = 0; i < finding_count(&findings->list); i++)
        names_add(&findings->keys, finding_at(&findings->list, i)->key);
    for (size_t file = 0; file < names_count(&report->files); file++)
        if (summary_of(report, file)->verdict != VERDICT_OK)
            summary_of(report, file)->is_failing =
                match_row(&findings->keys, key_of(report, file), &findings->failing);
    mark_wrong_passes(findings, report, false);
    mark_wrong_passes(findings, report, true);
    for (size_t file = 0; file < names_count(&report->files);)
        file = mark_if_expected(&findings->keys, report, file);
}

void match_changes(struct night_findings *findings, const struct side *report) {
    for (size_t file = 0; file < names_count(&report->files); file++)
        if (summary_of(report, file)->is_failing && summary_of(report, file)->has_changed)
            match_row(&findings->keys, key_of(report, file), &findings->changed);
}

/*
 * Tonight's report and findings against the baseline's. A finding that only one of them has is a
 * change, unless a failing row stands for it.
 */
#include "commands/nightly/night.h"
#include "support/io/read/file_source.h"

static bool read_findings(const char *path, struct finding_list *findings, struct error *error) {
    AUTO_FREE(buffer) text = {0};
    return read_file_if_any(path, SIZE_MAX, &text, error) &&
           (findings_parse(findings, buffer_span(&text), error) || error_escalate(error, path));
}

bool is_new_finding(const struct night_comparison *comparison, const struct finding *finding) {
    const struct finding_list *old = &comparison->findings[OLD].list;
    bool has_row = has_name(&comparison->findings[NEW].failing, finding->key);
    bool has_changed_row = has_name(&comparison->findings[NEW].changed, finding->key);
    /* A row of verify can come to fail without a change, when --strict is added. */
    bool is_told_by_row = !comparison->diff.sides[NEW].report.columns.is_of_verify ||
                          comparison->is_first || has_changed_row;
    if (has_row && finding->solution.size == 0 && is_told_by_row)
        return false;
    /* With a baseline that has no list of findings, the user accepted only rows. */
    if (!comparison->is_first && !old->command)
        return !has_row || has_changed_row;
    return !has_name(&old->texts, finding->text);
}

/* A row may join in silence if it is ok, or has a failure that its solution is meant to have. */
static void mark_rows_to_accept(struct night_comparison *comparison) {
    const struct side *latest = &comparison->diff.sides[NEW];
    for (size_t file = 0; file < names_count(&latest->files); file++) {
        struct file_summary *summary = summary_of(latest, file);
        bool is_promised =
            VERDICT_BIT(summary->verdict) & SOLUTION_FAILURES &&
            !has_name(&comparison->findings[NEW].list.unpromised, key_of(latest, file).solution);
        summary->must_be_accepted =
            is_added(summary) &&
            (summary->is_failing || (summary->verdict != VERDICT_OK && !is_promised));
    }
}

/* Takes the new files that may join out of the comparison, and returns whether the baseline
 * gains anything. While a file is missing, a new one may be that file renamed, so none joins. */
static bool choose_additions(struct diff *diff) {
    for (size_t file = 0; file < names_count(&diff->sides[OLD].files); file++)
        if (summary_of(&diff->sides[OLD], file)->counterpart == NOT_FOUND)
            return false;
    bool has_additions = diff->sides[OLD].report.columns.digest == NOT_FOUND &&
                         diff->sides[NEW].report.columns.digest != NOT_FOUND;
    for (size_t file = 0; file < names_count(&diff->sides[NEW].files); file++) {
        struct file_summary *summary = summary_of(&diff->sides[NEW], file);
        if (is_added(summary) && !summary->must_be_accepted) {
            summary->is_compared = false;
            has_additions = true;
        }
    }
    return has_additions;
}

/* First those that have vanished, and then the new ones. */
static void add_changed_findings(struct night_comparison *comparison) {
    const struct night_findings *old = &comparison->findings[OLD];
    const struct night_findings *new = &comparison->findings[NEW];
    for (size_t i = 0; !comparison->is_other_command && i < finding_count(&old->list); i++) {
        const struct finding *finding = finding_at(&old->list, i);
        /* The row says whether a finding about a file is still the same, however it is worded. */
        bool is_told_by_row =
            has_name(&old->changed, finding->key) ||
            (finding->solution.size == 0 && has_name(&new->failing, finding->key));
        if (!is_told_by_row && !has_name(&new->list.texts, finding->text))
            diff_add_change(
                &comparison->diff, CHANGE_REMOVED,
                (struct key_parts){finding->solution, finding->file}, NULL,
                (struct changed_cell){span_of("finding"), finding->message, span_of("")});
    }
    for (size_t i = 0; i < finding_count(&new->list); i++) {
        const struct finding *finding = finding_at(&new->list, i);
        if (is_new_finding(comparison, finding) && !has_name(&new->changed, finding->key))
            diff_add_change(
                &comparison->diff, CHANGE_ADDED,
                (struct key_parts){finding->solution, finding->file}, NULL,
                (struct changed_cell){span_of("finding"), span_of(""), finding->message});
    }
}

static bool write_changes(struct night_comparison *comparison, struct error *error) {
    struct diff *diff = &comparison->diff;
    struct night_findings *findings = comparison->findings;
    AUTO_CLOSE(output) output;
    if (!output_open(&output, comparison->folder->paths[NIGHT_CHANGES], DEFLATE_NONE, error))
        return false;
    if (comparison->is_other_command) {
        struct changed_cell cell = {span_of("command"), span_of(findings[OLD].list.command),
                                    span_of(findings[NEW].list.command)};
        diff_write_header(diff, &output);
        diff_add_change(diff, CHANGE_CHANGED, (struct key_parts){span_of(""), span_of("")}, NULL,
                        cell);
    } else {
        mark_rows_to_accept(comparison);
        comparison->has_additions = choose_additions(diff);
        match_findings(&findings[OLD], &diff->sides[OLD]);
        if (!diff_write(diff, &output, error))
            return false;
        for (size_t side = OLD; side < SIDES; side++)
            match_changes(&findings[side], &diff->sides[side]);
    }
    add_changed_findings(comparison);
    return output_finish(&output, error) && atomic_file_commit(&output.file, error);
}

static bool read_reports(struct night_comparison *comparison, struct job *job, double slower,
                         struct error *error) {
    const char *const *paths = comparison->folder->paths;
    struct diff_options options = {{paths[NIGHT_BASELINE], paths[NIGHT_LATEST]},
                                   .slower = slower,
                                   .finds_renames = true,
                                   .is_digest_optional = true};
    if (!comparison->is_first && !comparison->is_other_command)
        return diff_open(&comparison->diff, job, options, error);
    comparison->diff.sides[NEW] = side_at(paths[NIGHT_LATEST], &job->io, 0, false);
    return side_read_alone(&comparison->diff.sides[NEW], error);
}

bool comparison_run(struct night_comparison *comparison, const struct night_folder *folder,
                    struct job *job, double slower, struct error *error) {
    *comparison =
        (struct night_comparison){folder, .is_first = !folder_has(folder, NIGHT_BASELINE)};
    struct finding_list *old = &comparison->findings[OLD].list;
    struct finding_list *new = &comparison->findings[NEW].list;
    if (!read_findings(folder->paths[NIGHT_LATEST_FINDINGS], new, error) ||
        (!comparison->is_first &&
         !read_findings(folder->paths[NIGHT_BASELINE_FINDINGS], old, error)))
        return false;
    if (!new->command)
        return FATAL(error, "the job left no list of its findings");
    comparison->is_other_command = old->command && strcmp(old->command, new->command) != 0;
    if (!read_reports(comparison, job, slower, error))
        return false;
    match_findings(&comparison->findings[NEW], &comparison->diff.sides[NEW]);
    bool ok = comparison->is_first || write_changes(comparison, error);
    for (enum change change = 0; change < CHANGE_KINDS; change++)
        comparison->change_count += comparison->diff.changes[change];
    return ok;
}

void comparison_count(const struct night_comparison *comparison, struct history_row *row) {
    const struct side *latest = &comparison->diff.sides[NEW];
    const struct night_findings *findings = &comparison->findings[NEW];
    row->figures[FIGURE_FILES] = (double)names_count(&latest->files);
    row->figures[FIGURE_CASES] = 0;
    /* What the findings name and no failing row shows counts as a file too. */
    row->figures[FIGURE_FAILING] =
        (double)(names_count(&findings->keys) - names_count(&findings->failing));
    row->figures[FIGURE_CHANGES] = (double)comparison->change_count;
    for (size_t file = 0; file < names_count(&latest->files); file++) {
        row->figures[FIGURE_CASES] += (double)summary_of(latest, file)->cases;
        row->figures[FIGURE_FAILING] += summary_of(latest, file)->is_failing;
    }
}

void comparison_close(struct night_comparison *comparison) {
    diff_close(&comparison->diff);
    for (size_t side = OLD; side < SIDES; side++) {
        struct night_findings *findings = &comparison->findings[side];
        findings_free(&findings->list);
        names_free(&findings->keys);
        names_free(&findings->failing);
        names_free(&findings->changed);
    }
}

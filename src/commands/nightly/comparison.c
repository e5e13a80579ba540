#include "commands/nightly/comparison.h"

#include "support/io/read/whole_file.h"

static bool read_findings(const char *path, struct finding_list *findings, struct error *error) {
    struct buffer text = {0};
    bool ok = read_file_if_any(path, SIZE_MAX, &text, error) &&
              (findings_parse(findings, buffer_span(&text), error) || error_escalate(error, path));
    buffer_free(&text);
    return ok;
}

bool is_new_finding(const struct night_comparison *comparison, size_t number) {
    const struct finding_list *old = &comparison->findings[OLD];
    const struct finding_list *new = &comparison->findings[NEW];
    struct subject subject = subject_of(&comparison->subjects, number);
    /* A row of verify can come to fail without a change, when --strict is added. */
    bool is_told_by_row = !comparison->diff.sides[NEW].report.columns.is_of_verify ||
                          comparison->is_first || subject.has_changed_failing_row;
    if (subject.has_failing_row && finding_at(new, number).solution.size == 0 && is_told_by_row)
        return false;
    /* An earlier release kept no findings. With its baseline, the user accepted only rows. */
    if (!comparison->is_first && old->command.size == 0)
        return !subject.has_failing_row || subject.has_changed_failing_row;
    return names_find(&old->items, names_at(&new->items, number)) == NOT_FOUND;
}

/* A row may join in silence if it is ok, or has a failure that its solution is meant to have. */
static void mark_rows_to_accept(struct night_comparison *comparison) {
    const struct side *latest = &comparison->diff.sides[NEW];
    for (size_t file = 0; file < names_count(&latest->files); file++) {
        struct file_summary *summary = summary_of(latest, file);
        bool is_promised = VERDICT_BIT(summary->verdict) & SOLUTION_FAILURES &&
                           names_find(&comparison->findings[NEW].unpromised,
                                      key_of(latest, file).solution) == NOT_FOUND;
        summary->must_be_accepted =
            is_added(summary) &&
            (summary->is_failing || (summary->verdict != VERDICT_OK && !is_promised));
    }
}

/* Takes the other new files out of the comparison, and returns whether the baseline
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

static bool add_changed_rows(struct night_comparison *comparison, struct output *output,
                             struct error *error) {
    struct diff *diff = &comparison->diff;
    if (comparison->is_other_command) {
        diff_write_header(diff, output);
        diff_add_change(diff, CHANGE_CHANGED, (struct key_parts){span_of(""), span_of("")}, NULL,
                        (struct difference){span_of("command"),
                                            buffer_span(&comparison->findings[OLD].command),
                                            buffer_span(&comparison->findings[NEW].command)});
        return true;
    }
    mark_rows_to_accept(comparison);
    comparison->has_additions = choose_additions(diff);
    return subjects_mark_failing(&comparison->old_subjects, &comparison->findings[OLD],
                                 &diff->sides[OLD], error) &&
           diff_write(diff, output, error) &&
           DONE_(subjects_note_changes(&comparison->old_subjects, &diff->sides[OLD])) &&
           DONE_(subjects_note_changes(&comparison->subjects, &diff->sides[NEW]));
}

static void add_vanished_findings(struct night_comparison *comparison) {
    const struct finding_list *old = &comparison->findings[OLD];
    for (size_t i = 0; !comparison->is_other_command && i < names_count(&old->items); i++) {
        struct finding finding = finding_at(old, i);
        /* The row says whether a finding about a file is still the same, however it is worded. */
        bool is_told_by_row =
            subject_of(&comparison->old_subjects, i).has_changed_failing_row ||
            (finding.solution.size == 0 && has_failing_row(&comparison->subjects, finding));
        if (!is_told_by_row &&
            names_find(&comparison->findings[NEW].items, names_at(&old->items, i)) == NOT_FOUND)
            diff_add_change(&comparison->diff, CHANGE_REMOVED,
                            (struct key_parts){finding.solution, finding.file}, NULL,
                            (struct difference){span_of("finding"), finding.message, span_of("")});
    }
}

static void add_new_findings(struct night_comparison *comparison) {
    const struct finding_list *findings = &comparison->findings[NEW];
    for (size_t i = 0; i < names_count(&findings->items); i++) {
        struct finding finding = finding_at(findings, i);
        if (is_new_finding(comparison, i) &&
            !subject_of(&comparison->subjects, i).has_changed_failing_row)
            diff_add_change(&comparison->diff, CHANGE_ADDED,
                            (struct key_parts){finding.solution, finding.file}, NULL,
                            (struct difference){span_of("finding"), span_of(""), finding.message});
    }
}

static bool write_changes(struct night_comparison *comparison, struct error *error) {
    struct output output;
    bool ok = output_open(&output, comparison->folder->paths[NIGHT_CHANGES], DEFLATE_NONE, error) &&
              add_changed_rows(comparison, &output, error);
    if (ok) {
        add_vanished_findings(comparison);
        add_new_findings(comparison);
    }
    ok = ok && output_finish(&output, error) && atomic_file_commit(&output.file, error);
    output_close(&output);
    for (enum change change = 0; change < CHANGE_KINDS; change++)
        comparison->change_count += comparison->diff.changes[change];
    return ok;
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
    struct finding_list *old = &comparison->findings[OLD];
    struct finding_list *new = &comparison->findings[NEW];
    if (!read_findings(folder->paths[NIGHT_LATEST_FINDINGS], new, error) ||
        (!comparison->is_first &&
         !read_findings(folder->paths[NIGHT_BASELINE_FINDINGS], old, error)))
        return false;
    comparison->is_other_command =
        old->command.size > 0 &&
        !span_equals(buffer_span(&old->command), buffer_span(&new->command));
    return read_reports(comparison, job, slower, error) &&
           subjects_mark_failing(&comparison->subjects, new, &comparison->diff.sides[NEW], error) &&
           (comparison->is_first || write_changes(comparison, error));
}

void comparison_count(const struct night_comparison *comparison, struct history_row *row) {
    const struct side *latest = &comparison->diff.sides[NEW];
    row->figures[FIGURE_FILES] = (double)names_count(&latest->files);
    row->figures[FIGURE_CASES] = 0;
    row->figures[FIGURE_FAILING] = (double)count_rowless_subjects(&comparison->subjects);
    row->figures[FIGURE_CHANGES] = (double)comparison->change_count;
    for (size_t file = 0; file < names_count(&latest->files); file++) {
        row->figures[FIGURE_CASES] += (double)summary_of(latest, file)->cases;
        row->figures[FIGURE_FAILING] += summary_of(latest, file)->is_failing;
    }
}

void comparison_close(struct night_comparison *comparison) {
    diff_close(&comparison->diff);
    for (size_t side = OLD; side < SIDES; side++)
        findings_free(&comparison->findings[side]);
    subjects_free(&comparison->subjects);
    subjects_free(&comparison->old_subjects);
}

/* Writes the baseline: a report, and the command and the findings that go with it. */
#include "commands/nightly/night.h"
#include "support/io/read/file_source.h"
#include "support/text/escape.h"

/* The findings go first, so that a first night that is killed leaves no report without them. */
bool adopt_latest(const struct night_folder *folder, struct error *error) {
    return (folder_has(folder, NIGHT_LATEST_FINDINGS)
                ? folder_copy(folder, NIGHT_LATEST_FINDINGS, NIGHT_BASELINE_FINDINGS, error)
                : folder_remove(folder, NIGHT_BASELINE_FINDINGS, error)) &&
           folder_copy(folder, NIGHT_LATEST, NIGHT_BASELINE, error);
}

/* The baseline takes tonight's wording of its findings, or gets a list of them if it has none. */
static bool update_findings(const struct night_comparison *comparison, struct error *error) {
    const struct night_findings *new = &comparison->findings[NEW];
    if (comparison->change_count > 0 && comparison->findings[OLD].list.command)
        return true;
    const char *path = comparison->folder->paths[NIGHT_BASELINE_FINDINGS];
    AUTO_FREE(buffer) before = {0};
    AUTO_FREE(buffer) after = {0};
    add_findings_start(&after, new->list.command, new->list.working_folder);
    for (size_t i = 0; i < finding_count(&new->list); i++) {
        const struct finding *finding = finding_at(&new->list, i);
        if (!is_new_finding(comparison, finding) && !has_name(&new->changed, finding->key))
            add_finding(&after, *finding);
    }
    return read_file_if_any(path, SIZE_MAX, &before, error) &&
           (span_equals(buffer_span(&before), buffer_span(&after)) ||
            write_whole_file(path, buffer_span(&after), error));
}

/* The new baseline has the columns of the latest report, and then those that the user has added. */
struct baseline_writer {
    const struct diff *diff;
    size_t users_columns[MOST_COLUMNS];
    size_t users_column_count;
    struct output output;
};

static void add_cell(struct baseline_writer *writer, struct span text) {
    add_text_cell(&writer->output.pending, text);
    buffer_putc(&writer->output.pending, ',');
}

/* The comma after the last cell becomes the line feed. */
static bool end_row(struct output *output, struct error *error) {
    output->pending.data[output->pending.size - 1] = '\n';
    return output_spill(output, error);
}

static bool write_header(struct baseline_writer *writer, struct error *error) {
    const struct side *sides = writer->diff->sides;
    for (size_t i = 0; i < sides[NEW].report.columns.count; i++)
        add_cell(writer, names_at(&sides[NEW].report.columns.names, i));
    for (size_t i = 0; i < writer->users_column_count; i++)
        add_cell(writer, names_at(&sides[OLD].report.columns.names, writer->users_columns[i]));
    return end_row(&writer->output, error);
}

/* A digest that the baseline lacks is taken from the latest report. */
static bool write_old_row(void *context, struct file_summary *summary, const struct stored_row *row,
                          struct error *error) {
    struct baseline_writer *writer = context;
    const struct diff *diff = writer->diff;
    const char *digest = summary_of(&diff->sides[NEW], summary->counterpart)->digest;
    for (size_t i = 0; i < diff->sides[NEW].report.columns.count; i++)
        add_cell(writer, diff->old_columns[i] != NOT_FOUND
                             ? row->cells[diff->old_columns[i]]
                             : (struct span){digest, strnlen(digest, DIGEST_SIZE)});
    for (size_t i = 0; i < writer->users_column_count; i++)
        add_cell(writer, row->cells[writer->users_columns[i]]);
    return end_row(&writer->output, error);
}

static bool write_joining_row(void *context, struct file_summary *summary,
                              const struct stored_row *row, struct error *error) {
    struct baseline_writer *writer = context;
    if (!is_added(summary) || summary->must_be_accepted)
        return true;
    buffer_add(&writer->output.pending, row->text);
    for (size_t i = 0; i <= writer->users_column_count; i++)
        buffer_putc(&writer->output.pending, ',');
    return end_row(&writer->output, error);
}

static bool update_report(struct night_comparison *comparison, struct error *error) {
    struct diff *diff = &comparison->diff;
    struct baseline_writer writer = {.diff = diff};
    const struct report_columns *old = &diff->sides[OLD].report.columns;
    const struct report_columns *new = &diff->sides[NEW].report.columns;
    for (size_t i = 0; i < old->count; i++)
        if (old->kinds[i] == COLUMN_FOREIGN && !has_name(&new->names, names_at(&old->names, i)))
            writer.users_columns[writer.users_column_count++] = i;
    /* With nothing of the old baseline to keep, the latest report is the new one as it stands. */
    if (comparison->change_count == 0 && writer.users_column_count == 0 && new->cpu_ms == NOT_FOUND)
        return folder_copy(comparison->folder, NIGHT_LATEST, NIGHT_BASELINE, error);
    bool ok = output_open(&writer.output, comparison->folder->paths[NIGHT_BASELINE],
                          diff->job->io.use_isal ? DEFLATE_ISAL : DEFLATE_ZLIB, error) &&
              write_header(&writer, error) &&
              side_visit_rows(&diff->sides[OLD], write_old_row, &writer, error) &&
              side_visit_rows(&diff->sides[NEW], write_joining_row, &writer, error) &&
              output_finish(&writer.output, error) &&
              atomic_file_commit(&writer.output.file, error);
    output_close(&writer.output);
    return ok;
}

bool update_baseline(struct night_comparison *comparison, struct error *error) {
    if (comparison->is_first)
        return adopt_latest(comparison->folder, error);
    return update_findings(comparison, error) &&
           (!comparison->has_additions || update_report(comparison, error));
}

/* The latest report against the baseline: what has changed, what fails, and what joins the
 * baseline. */
#include <inttypes.h>
#include <unistd.h>

#include "commands/nightly/nightly.h"
#include "package/expectation.h"
#include "text/escape.h"

enum {
    SHOWN_CHANGES = 20,
    SHOWN_FAILURES = 10,
    SHOWN_CHANGES_SIZE = 64 << 10, /* enough for that many rows that hold two N-doku grids */
};

bool night_read_latest(struct night *night, struct error *error) {
    static const atomic_bool never;
    const char *path = night->paths[NIGHT_LATEST];
    struct side *side = &night->diff.sides[NEW];
    *side = side_at(path, &night->job->io, 0, false);
    return side_summarise(side, NULL, &never, error) || error_escalate(error, path);
}

static struct span solution_of(const struct side *side, size_t file) {
    return parts_of_key(&side->report, names_at(&side->files, file)).solution;
}

/* Marks what fails among the rows of the solution at `first`, and returns their end. A verdict that
 * the solution's folder promises is no failure. The report does not say which ICPC format applies,
 * so this takes the stricter one. */
static size_t mark_unexpected(const struct side *side, size_t first) {
    const struct rule *rule = expectation_of_path(solution_of(side, first), true).rules;
    unsigned verdicts = 0;
    size_t end = first;
    for (; end < names_count(&side->files) &&
           span_equals(solution_of(side, end), solution_of(side, first));
         end++) {
        struct file_summary *summary = summary_of(side, end);
        verdicts |= VERDICT_BIT(summary->verdict);
        summary->is_failing =
            summary->verdict != VERDICT_OK && !(VERDICT_BIT(summary->verdict) & rule->permitted);
    }
    if (verdicts == VERDICT_BIT(VERDICT_OK) && rule->required)
        summary_of(side, first)->is_failing = true;
    return end;
}

static void mark_failing(const struct side *side) {
    for (size_t file = 0; file < names_count(&side->files);)
        if (side->report.columns.solution != NOT_FOUND) {
            file = mark_unexpected(side, file);
        } else {
            struct file_summary *summary = summary_of(side, file++);
            summary->is_failing = summary->verdict != VERDICT_OK;
        }
}

/* A row that is `ok` fails only if its solution was to fail somewhere. */
static const char *failure_name(enum verdict verdict) {
    return verdict == VERDICT_OK ? "passes, but should not" : verdict_name(verdict);
}

static void count_files(struct night *night) {
    const struct side *latest = &night->diff.sides[NEW];
    double *figures = night->row.figures;
    figures[FIGURE_FILES] = (double)names_count(&latest->files);
    figures[FIGURE_CASES] = figures[FIGURE_FAILING] = figures[FIGURE_CHANGES] = 0;
    for (size_t file = 0; file < names_count(&latest->files); file++) {
        figures[FIGURE_CASES] += (double)summary_of(latest, file)->cases;
        figures[FIGURE_FAILING] += summary_of(latest, file)->is_failing;
    }
}

static bool is_new(const struct file_summary *summary) {
    return summary->twin == NOT_FOUND;
}

/* While a file is missing, a new one may be that file under another name, so none joins. */
static bool choose_joining(struct diff *diff) {
    for (size_t file = 0; file < names_count(&diff->sides[OLD].files); file++)
        if (summary_of(&diff->sides[OLD], file)->twin == NOT_FOUND)
            return false;
    bool has_news = diff->sides[OLD].report.columns.digest == NOT_FOUND &&
                    diff->sides[NEW].report.columns.digest != NOT_FOUND;
    for (size_t file = 0; file < names_count(&diff->sides[NEW].files); file++) {
        struct file_summary *summary = summary_of(&diff->sides[NEW], file);
        if (is_new(summary) && !summary->is_failing) {
            summary->is_compared = false;
            has_news = true;
        }
    }
    return has_news;
}

typedef bool row_visitor(struct night *night, struct file_summary *summary,
                         const struct stored_row *row, void *context, struct error *error);

static bool visit_rows(struct night *night, size_t which, row_visitor *visit, void *context,
                       struct error *error) {
    struct side *side = &night->diff.sides[which];
    struct stored_row row;
    bool ok = stored_report_rewind(&side->report, NULL, error);
    while (ok && (ok = stored_report_next(&side->report, &row, error)) && row.line > 0) {
        size_t file = names_find(&side->files, row.key);
        ok = file != NOT_FOUND ? visit(night, summary_of(side, file), &row, context, error)
                               : FAULT(error, REPORT_HAS_CHANGED);
    }
    stream_close(&side->report.stream);
    return ok || error_escalate(error, side->report.path);
}

/* Says why a new file fails, which its row among the changes does not. */
static bool explain_failure(struct night *night, struct file_summary *summary,
                            const struct stored_row *row, void *shown, struct error *error) {
    const struct stored_report *report = &night->diff.sides[NEW].report;
    enum verdict verdict = stored_row_verdict(report, row);
    if (!is_new(summary) || !summary->is_failing || verdict != summary->verdict ||
        ++*(size_t *)shown > SHOWN_FAILURES)
        return true;
    struct key_parts key = parts_of_key(report, row->key);
    struct span message =
        report->columns.message != NOT_FOUND ? row->cells[report->columns.message] : span_of("");
    const struct span parts[] = {key.solution, key.file, span_of(failure_name(verdict)), message};
    size_t start = night->details.size;
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        buffer_puts(&night->details, parts[i].size > 0 && night->details.size > start ? ": " : "");
        add_escaped(&night->details, parts[i], ESCAPE_CONTROLS);
    }
    buffer_putc(&night->details, '\n');
    return buffer_check(&night->details, error);
}

static bool explain_new_failures(struct night *night, struct error *error) {
    const struct side *latest = &night->diff.sides[NEW];
    size_t shown = 0;
    for (size_t file = 0; file < names_count(&latest->files); file++)
        if (is_new(summary_of(latest, file)) && summary_of(latest, file)->is_failing)
            return visit_rows(night, NEW, explain_failure, &shown, error);
    return true;
}

static bool tell_first_failures(struct night *night, struct error *error) {
    const struct side *latest = &night->diff.sides[NEW];
    struct tally *tally = &night->diff.tally;
    for (size_t file = 0; file < names_count(&latest->files); file++)
        if (summary_of(latest, file)->is_failing &&
            !tally_count(tally, solution_of(latest, file), error, "%s",
                         failure_name(summary_of(latest, file)->verdict)))
            return false;
    add_tally(&night->summary, tally);
    if (!explain_new_failures(night, error))
        return false;
    if (night->summary.size > 0)
        buffer_printf(&night->details,
                      "This first report is now the baseline, failures included: %s\n",
                      night->paths[NIGHT_BASELINE]);
    return true;
}

static bool tell_changes(struct night *night, uint64_t count, struct error *error) {
    struct buffer changes = {0};
    add_tally(&night->summary, &night->diff.tally);
    bool ok = explain_new_failures(night, error) &&
              night_read(night, NIGHT_CHANGES, SHOWN_CHANGES_SIZE, &changes, error);
    buffer_printf(&night->details, "Changes since the baseline: %" PRIu64 ", all in %s\n", count,
                  night->paths[NIGHT_CHANGES]);
    struct span rest = buffer_span(&changes);
    for (int line = 0; line <= SHOWN_CHANGES && rest.size > 0; line++) {
        buffer_add(&night->details, span_cut(&rest, '\n'));
        buffer_putc(&night->details, '\n');
    }
    buffer_free(&changes);
    return ok;
}

static bool write_changes(struct night *night, struct error *error) {
    struct diff *diff = &night->diff;
    struct output output;
    night->has_new_baseline = choose_joining(diff);
    bool ok = output_open(&output, night->paths[NIGHT_CHANGES], DEFLATE_NONE, error) &&
              diff_write(diff, &output, error) && output_finish(&output, error) &&
              atomic_file_commit(&output.file, error);
    output_close(&output);
    uint64_t count = 0;
    for (enum change change = 0; change < CHANGE_KINDS; change++)
        count += diff->changes[change];
    night->row.figures[FIGURE_CHANGES] = ok ? (double)count : UNKNOWN;
    return ok && (count == 0 || tell_changes(night, count, error));
}

bool night_compare(struct night *night, bool has_findings, double slower, struct error *error) {
    struct diff_options options = {{night->paths[NIGHT_BASELINE], night->paths[NIGHT_LATEST]},
                                   .slower = slower,
                                   .finds_renames = true,
                                   .is_digest_optional = true};
    night->is_first = access(night->paths[NIGHT_BASELINE], F_OK) != 0 && errno == ENOENT;
    if (!(night->is_first ? night_read_latest(night, error)
                          : diff_open(&night->diff, night->job, options, error)))
        return false;
    if (has_findings)
        mark_failing(&night->diff.sides[NEW]);
    count_files(night);
    return (night->is_first ? tell_first_failures(night, error) : write_changes(night, error)) &&
           buffer_check(&night->summary, error) && buffer_check(&night->details, error);
}

static bool end_row(struct output *output, struct error *error) {
    if (output->pending.size > 0)
        output->pending.data[output->pending.size - 1] = '\n';
    return output_spill(output, error);
}

/* In the columns of the latest report. A digest that the baseline lacks is taken from there. */
static bool write_old_row(struct night *night, struct file_summary *summary,
                          const struct stored_row *row, void *context, struct error *error) {
    const struct diff *diff = &night->diff;
    struct output *output = context;
    const char *digest = summary_of(&diff->sides[NEW], summary->twin)->digest;
    for (size_t i = 0; i < diff->sides[NEW].report.columns.count; i++) {
        add_text_cell(&output->pending, diff->old_columns[i] != NOT_FOUND
                                            ? row->cells[diff->old_columns[i]]
                                            : (struct span){digest, strnlen(digest, DIGEST_SIZE)});
        buffer_putc(&output->pending, ',');
    }
    return end_row(output, error);
}

static bool write_joining_row(struct night *night, struct file_summary *summary,
                              const struct stored_row *row, void *output, struct error *error) {
    (void)night;
    return !is_new(summary) || summary->is_failing ||
           (output_write(output, row->text, error) && output_write(output, span_of("\n"), error));
}

bool night_update_baseline(struct night *night, struct error *error) {
    const struct report_columns *columns = &night->diff.sides[NEW].report.columns;
    /* With no change and no times to keep, the latest report is the new baseline as it stands. */
    bool is_copy = night->row.figures[FIGURE_CHANGES] == 0 && columns->cpu_ms == NOT_FOUND;
    if (night->is_first || (night->has_new_baseline && is_copy))
        return night_adopt_latest(night, error);
    if (!night->has_new_baseline)
        return true;
    struct output output;
    bool ok = output_open(&output, night->paths[NIGHT_BASELINE],
                          night->job->io.use_isal ? DEFLATE_ISAL : DEFLATE_ZLIB, error);
    for (size_t i = 0; i < columns->count; i++)
        buffer_printf(&output.pending, "%s,", names_at(&columns->names, i).data);
    ok = ok && end_row(&output, error) && visit_rows(night, OLD, write_old_row, &output, error) &&
         visit_rows(night, NEW, write_joining_row, &output, error) &&
         output_finish(&output, error) && atomic_file_commit(&output.file, error);
    output_close(&output);
    return ok;
}

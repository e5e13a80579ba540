#include "commands/diff/diff.h"

#include <inttypes.h>
#include <stdlib.h>

#include "bulk/cases/report_headers.h"
#include "support/text/escape.h"

/* A cpu_ms must grow by this much to count as slower: two ticks of the coarsest kernel clock. */
enum { NOISE_FLOOR_MS = 20 };

const char *change_name(enum change change) {
    static const char *const names[CHANGE_KINDS] = {"added", "removed", "changed", "slower",
                                                    "renamed"};
    return names[change];
}

/* Both sides are read at the same time. Each is a lane of the pool, with a single batch. */
struct both_readings {
    struct diff *diff;
    side_reading *read;
    struct pool *pool;
    size_t opened;
    atomic_bool has_failed;
};

static bool open_side(void *context, struct pool *pool, void **lane, struct error *error) {
    (void)error;
    struct both_readings *reading = context;
    if (reading->opened == 0 && reading->diff->job->threads > SIDES)
        reading->pool = pool;
    *lane = reading->opened < SIDES ? &reading->diff->sides[reading->opened++] : NULL;
    return true;
}

static bool read_side(void *context, void *lane, size_t slot, bool *is_last, struct error *error) {
    (void)slot;
    struct both_readings *reading = context;
    struct side *side = lane;
    *is_last = true;
    if (reading->read(side, reading->pool, &reading->has_failed, error))
        return true;
    reading->has_failed = true;
    return error_escalate(error, side->report.path);
}

static bool read_both(struct diff *diff, side_reading *read, struct error *error) {
    static const struct pool_stages stages = {.open = open_side, .fill = read_side};
    const struct job *job = diff->job;
    struct both_readings reading = {.diff = diff, .read = read};
    /* A side has work for two threads: one inflates, and one parses. */
    unsigned threads = (unsigned)smaller(job->threads, (size_t)2 * SIDES);
    return pool_run(&(struct pool_plan){&stages, &reading, threads, pool_slots_for(threads),
                                        job->io.cancel, job->cpus},
                    error);
}

static bool match_columns(struct diff *diff, struct error *error) {
    for (size_t side = OLD; side < SIDES; side++) {
        const struct stored_report *report = &diff->sides[side].report;
        const struct stored_report *other = &diff->sides[!side].report;
        for (size_t i = 0; i < report->columns.count; i++) {
            struct span name = names_at(&report->columns.names, i);
            size_t other_column = names_find(&other->columns.names, name);
            if (side == NEW)
                diff->old_columns[i] = other_column;
            if (other_column != NOT_FOUND ||
                (i == report->columns.digest && diff->options.is_digest_optional))
                continue;
            if (report->columns.kinds[i] != COLUMN_FOREIGN)
                return FATAL(
                    error, "%s and %s are reports of different kinds: only %s has the column %s%s",
                    diff->sides[OLD].report.path, diff->sides[NEW].report.path, report->path,
                    name.data,
                    diff->options.is_digest_optional ? ". 'nightly --accept' starts afresh" : "");
            FAULT(error, "the column %s is not compared, since the other report lacks it",
                  quote(name).text);
            diff->job->notify(NOTICE_WARNING, report->path, NOWHERE, error->text);
        }
    }
    const struct report_columns *columns = &diff->sides[NEW].report.columns;
    if (diff->options.finds_renames && !diff->options.is_digest_optional &&
        columns->digest == NOT_FOUND)
        return FATAL(error, "--renames needs reports with a digest column, "
                            "as from --digest or --format files");
    return diff->options.slower == 0 || columns->cpu_ms != NOT_FOUND ||
           FATAL(error, "--slower needs reports with a cpu_ms column, "
                        "as from run, judge or --format files");
}

static bool cut_short(const struct side *side, struct error *error) {
    return FATAL(error, "%s: found the report cut short inside a row, expected a line ending",
                 side->report.path);
}

/* Some spreadsheets do not end the last line, but we always do. So if no spreadsheet has saved it,
 * a report that lacks both a line ending and rows was cut. */
static bool check_ending(const struct diff *diff, size_t side, struct error *error) {
    const struct side *own = &diff->sides[side];
    const struct side *other = &diff->sides[!side];
    for (size_t file = 0; own->report.cut_column != NOT_FOUND && file < names_count(&other->files);
         file++) {
        size_t counterpart = summary_of(other, file)->counterpart;
        if (counterpart != NOT_FOUND &&
            summary_of(own, counterpart)->row_count >= summary_of(other, file)->row_count)
            continue;
        if (own->report.is_as_we_write)
            return cut_short(own, error);
        diff->job->notify(NOTICE_WARNING, own->report.path, NOWHERE,
                          "it lacks rows and its last line has no ending, so it may be cut short");
        break;
    }
    return true;
}

/* One file of both sides, being compared. */
struct file_comparison {
    struct diff *diff;
    struct cursor cursors[SIDES];
    /* The change that the tally counts: the first, but `slower` or `renamed` only if there is no
     * other. CHANGE_KINDS if there is none. */
    enum change change;
    struct span column;
};

void diff_add_change(struct diff *diff, enum change change, struct key_parts key,
                     const uint64_t *case_number, struct changed_cell cell) {
    struct buffer *out = &diff->output->pending;
    diff->changes[change]++;
    buffer_printf(out, "%s,", change_name(change));
    add_name_cell(out, key.file);
    buffer_putc(out, ',');
    if (case_number)
        buffer_printf(out, "%" PRIu64, *case_number);
    const struct span cells[] = {cell.column, cell.old, cell.new, key.solution};
    bool has_solutions = diff->sides[NEW].report.columns.solution != NOT_FOUND;
    for (size_t i = 0; i < COUNT_OF(cells) - !has_solutions; i++) {
        buffer_putc(out, ',');
        add_text_cell(out, cells[i]);
    }
    buffer_putc(out, '\n');
}

static void add_change(struct file_comparison *comparison, enum change change,
                       struct changed_cell cell) {
    if (comparison->diff->options.is_ignored[change])
        return;
    if (comparison->change >= CHANGE_SLOWER && change < comparison->change) {
        comparison->change = change;
        comparison->column = cell.column;
    }
    const struct cursor *row = &comparison->cursors[change == CHANGE_REMOVED ? OLD : NEW];
    bool has_case = row->side->report.columns.case_number != NOT_FOUND && change != CHANGE_RENAMED;
    diff_add_change(comparison->diff, change, key_of(row->side, row->file),
                    has_case ? &row->case_number : NULL, cell);
}

/* A cell that differs from `other` only because it was cut short or rounded is no change. It is an
 * error, since its true value is lost. */
static bool check_not_cut_or_rounded(const struct cursor *cursor, size_t column, struct span other,
                                     struct error *error) {
    const struct side *side = cursor->side;
    struct span cell = cursor->cells[column];
    if (column == side->report.cut_column && cursor->file == side->last_file &&
        cursor->case_number == side->last_case && cell.size < other.size &&
        span_equals(cell, (struct span){other.data, cell.size}))
        return cut_short(side, error);
    return side->report.columns.kinds[column] != COLUMN_DIGEST || !is_rounded_digest(cell, other) ||
           FATAL(error, "%s: found the digest %s, expected %s: " SPREADSHEET_ADVICE,
                 side->report.path, quote(cell).text, quote(other).text);
}

static bool compare_cells(struct file_comparison *comparison, struct error *error) {
    const struct diff *diff = comparison->diff;
    const struct cursor *cursors = comparison->cursors;
    const struct report_columns *columns = &diff->sides[NEW].report.columns;
    bool only_verdict = summary_of(cursors[NEW].side, cursors[NEW].file)->compares_only_verdict;
    for (size_t i = 0; i < columns->count; i++) {
        if (i == columns->solution || i == columns->file || i == columns->case_number ||
            i == columns->package || diff->old_columns[i] == NOT_FOUND ||
            (only_verdict && i != columns->verdict && i != columns->digest))
            continue;
        struct span old = cursors[OLD].cells[diff->old_columns[i]];
        struct span new = cursors[NEW].cells[i];
        struct changed_cell cell = {names_at(&columns->names, i), old, new};
        if (columns->kinds[i] != COLUMN_MEASURED && !span_equals(old, new)) {
            if (!check_not_cut_or_rounded(&cursors[OLD], diff->old_columns[i], new, error) ||
                !check_not_cut_or_rounded(&cursors[NEW], i, old, error))
                return false;
            add_change(comparison, CHANGE_CHANGED, cell);
        }
        if (i == columns->cpu_ms && diff->options.slower > 0 && old.size > 0 &&
            number_in(new) > number_in(old) * diff->options.slower &&
            number_in(new) >= number_in(old) + NOISE_FLOOR_MS)
            add_change(comparison, CHANGE_SLOWER, cell);
    }
    return true;
}

static struct key_parts key_at(const struct cursor *cursor) {
    return key_of(cursor->side, cursor->file);
}

/* UNKNOWN_VERDICT if the side lacks the file, or if its report has no verdicts. */
static unsigned verdict_at(const struct cursor *cursor) {
    return cursor->file != NOT_FOUND ? summary_of(cursor->side, cursor->file)->verdict
                                     : UNKNOWN_VERDICT;
}

static void tally_file(const struct file_comparison *comparison) {
    const struct cursor *old = &comparison->cursors[OLD];
    const struct cursor *new = &comparison->cursors[NEW];
    unsigned before = verdict_at(old);
    unsigned after = verdict_at(new);
    struct tally *tally = &comparison->diff->tally;
    struct span solution = key_at(new->file != NOT_FOUND ? new : old).solution;
    const char *change = change_name(comparison->change);
    const struct stored_report *report = &comparison->diff->sides[NEW].report;
    bool is_of_whole_file =
        old->file == NOT_FOUND || new->file == NOT_FOUND || comparison->change >= CHANGE_SLOWER;
    if (before != after && before != UNKNOWN_VERDICT && after != UNKNOWN_VERDICT)
        tally_count(tally, solution, "%s -> %s", stored_verdict_name(report, before),
                    stored_verdict_name(report, after));
    else if (old->file == NOT_FOUND && after != VERDICT_OK && after != UNKNOWN_VERDICT)
        tally_count(tally, solution, "added, %s", stored_verdict_name(report, after));
    else if (comparison->change == CHANGE_CHANGED)
        tally_count(tally, solution, "%s changed", comparison->column.data);
    else
        tally_count(tally, solution, "%s%s", is_of_whole_file ? "" : "cases ", change);
}

static bool compare_file(struct diff *diff, size_t old_file, size_t new_file, struct error *error) {
    static const struct changed_cell whole_row = {{"", 0}, {"", 0}, {"", 0}};
    struct file_comparison comparison = {diff, .change = CHANGE_KINDS};
    struct cursor *old = &comparison.cursors[OLD];
    struct cursor *new = &comparison.cursors[NEW];
    bool ok = cursor_open(old, &diff->sides[OLD], old_file, error);
    ok = cursor_open(new, &diff->sides[NEW], ok ? new_file : NOT_FOUND, error) && ok;
    if (ok && old->has_row && summary_of(old->side, old_file)->is_renamed)
        add_change(&comparison, CHANGE_RENAMED,
                   (struct changed_cell){span_of("file"), key_at(old).file, key_at(new).file});
    while (ok && (old->has_row || new->has_row)) {
        bool takes_old = old->has_row && (!new->has_row || old->case_number <= new->case_number);
        bool takes_new = new->has_row && (!old->has_row || new->case_number <= old->case_number);
        if (takes_old && takes_new)
            ok = compare_cells(&comparison, error);
        else
            add_change(&comparison, takes_new ? CHANGE_ADDED : CHANGE_REMOVED, whole_row);
        ok = ok && (!takes_old || cursor_advance(old, error)) &&
             (!takes_new || cursor_advance(new, error)) && output_spill(diff->output, error) &&
             (!*diff->job->io.cancel || INTERRUPTED(error));
    }
    reader_close(&old->reader);
    reader_close(&new->reader);
    if (old_file != NOT_FOUND)
        summary_of(&diff->sides[OLD], old_file)->has_changed = comparison.change != CHANGE_KINDS;
    if (new_file != NOT_FOUND)
        summary_of(&diff->sides[NEW], new_file)->has_changed = comparison.change != CHANGE_KINDS;
    if (ok && comparison.change != CHANGE_KINDS)
        tally_file(&comparison);
    return ok;
}

bool diff_open(struct diff *diff, struct job *job, struct diff_options options,
               struct error *error) {
    *diff = (struct diff){.job = job, .options = options};
    for (size_t side = OLD; side < SIDES; side++)
        diff->sides[side] =
            side_at(options.paths[side], &job->io, options.strip, options.slower > 0);
    if (!read_both(diff, side_summarise, error) || !match_columns(diff, error))
        return false;
    match_files(diff->sides, options.finds_renames);
    for (size_t side = OLD; side < SIDES; side++)
        for (size_t file = 0; file < names_count(&diff->sides[side].files); file++) {
            struct file_summary *summary = summary_of(&diff->sides[side], file);
            if (summary->counterpart == NOT_FOUND)
                summary->is_compared =
                    !options.is_ignored[side == NEW ? CHANGE_ADDED : CHANGE_REMOVED];
            else
                summary->is_compared =
                    summary->is_renamed ||
                    summary_of(&diff->sides[!side], summary->counterpart)->hash != summary->hash;
        }
    return check_ending(diff, OLD, error) && check_ending(diff, NEW, error);
}

void diff_write_header(struct diff *diff, struct output *output) {
    diff->output = output;
    const struct report_columns *columns = &diff->sides[NEW].report.columns;
    buffer_puts(&output->pending, DIFF_HEADER);
    if (columns->solution != NOT_FOUND)
        buffer_printf(&output->pending, ",%s", names_at(&columns->names, columns->solution).data);
    buffer_putc(&output->pending, '\n');
}

/* In the order of the old report, and then the files that only the new one has. */
bool diff_write(struct diff *diff, struct output *output, struct error *error) {
    diff_write_header(diff, output);
    bool ok = read_both(diff, side_spool, error);
    for (size_t file = 0; ok && file < names_count(&diff->sides[OLD].files); file++)
        if (summary_of(&diff->sides[OLD], file)->is_compared)
            ok = compare_file(diff, file, summary_of(&diff->sides[OLD], file)->counterpart, error);
    for (size_t file = 0; ok && file < names_count(&diff->sides[NEW].files); file++)
        if (summary_of(&diff->sides[NEW], file)->is_compared &&
            summary_of(&diff->sides[NEW], file)->counterpart == NOT_FOUND)
            ok = compare_file(diff, NOT_FOUND, file, error);
    return ok;
}

void diff_close(struct diff *diff) {
    for (size_t side = OLD; side < SIDES; side++)
        side_close(&diff->sides[side]);
    tally_free(&diff->tally);
}

#include "engine/diff.h"

#include <inttypes.h>
#include <stdlib.h>

#include "engine/diff_side.h"
#include "text/csv_writer.h"

enum { OLD, NEW, SIDES };

struct comparison {
    struct job *job;
    struct diff *diff;
    struct side sides[SIDES];

    /* For reading both sides at once, each as a lane of one batch. */
    bool (*read)(struct side *side, struct pool *pool, struct error *error);
    struct pool *pool;
    size_t opened;
};

const char *change_name(enum change change) {
    static const char *const names[CHANGE_KINDS] = {"added", "removed", "changed", "slower"};
    return names[change];
}

static bool open_side(void *context, struct pool *pool, void **lane, struct error *error) {
    (void)error;
    struct comparison *self = context;
    if (self->opened == 0)
        self->pool = self->job->threads > SIDES ? pool : NULL;
    *lane = self->opened < SIDES ? &self->sides[self->opened++] : NULL;
    return true;
}

static bool read_side(void *context, void *lane, size_t slot, bool *is_last, struct error *error) {
    (void)slot;
    const struct comparison *self = context;
    *is_last = true;
    return self->read(lane, self->pool, error);
}

static bool read_both(struct comparison *self,
                      bool (*read)(struct side *, struct pool *, struct error *),
                      struct error *error) {
    static const struct pool_stages stages = {.open = open_side, .fill = read_side};
    unsigned threads = (unsigned)smaller(self->job->threads, (size_t)2 * SIDES);
    self->read = read;
    self->opened = 0;
    return pool_run(&(struct pool_plan){&stages, self, threads, pool_slots_for(threads),
                                        self->job->io.cancel, self->job->cpus},
                    error);
}

static bool check_kinds(const struct comparison *self, struct error *error) {
    const struct stored_report *old = &self->sides[OLD].report;
    const struct stored_report *new = &self->sides[NEW].report;
    if (!span_equals(buffer_span(&old->columns.text), buffer_span(&new->columns.text)))
        return FAILURE(error, "%s and %s are reports of different kinds: their columns differ",
                       old->path, new->path);
    return self->diff->slower == 0 || old->cpu_column != NOT_FOUND ||
           FAILURE(error,
                   "--slower needs reports with a cpu_ms column, as from run or --format files");
}

static size_t counterpart(const struct comparison *self, size_t side, size_t file) {
    return names_find(&self->sides[!side].files, names_at(&self->sides[side].files, file));
}

static void mark_wanted(struct comparison *self, size_t side) {
    for (size_t file = 0; file < names_count(&self->sides[side].files); file++) {
        struct file_summary *summary = summary_of(&self->sides[side], file);
        size_t other = counterpart(self, side, file);
        const struct file_summary *twin =
            other != NOT_FOUND ? summary_of(&self->sides[!side], other) : NULL;
        summary->is_wanted =
            summary->is_unordered ||
            (twin ? twin->digest != summary->digest || twin->is_unordered
                  : !self->diff->is_ignored[side == NEW ? CHANGE_ADDED : CHANGE_REMOVED]);
    }
}

/* `column` is 0 where the whole row has come or gone. */
static void add_change(struct comparison *self, enum change change, const struct cursor *cursors,
                       size_t column) {
    if (self->diff->is_ignored[change])
        return;
    const struct cursor *keyed = &cursors[change == CHANGE_REMOVED ? OLD : NEW];
    struct buffer *out = &self->job->output->pending;
    self->diff->changes[change]++;
    buffer_printf(out, "%s,", change_name(change));
    add_name_cell(out, names_at(&keyed->side->files, keyed->file));
    buffer_putc(out, ',');
    if (keyed->side->report.has_cases)
        buffer_printf(out, "%" PRIu64, keyed->case_number);
    buffer_putc(out, ',');
    add_text_cell(out, column > 0 ? names_at(&keyed->side->report.columns, column) : span_of(""));
    for (size_t side = OLD; side < SIDES; side++) {
        buffer_putc(out, ',');
        add_text_cell(out, column > 0 ? cursors[side].cells[column] : span_of(""));
    }
    buffer_putc(out, '\n');
}

static double number_in(struct span cell) {
    char text[32] = "";
    memcpy(text, cell.data, smaller(cell.size, sizeof text - 1));
    return strtod(text, NULL);
}

static void compare_cells(struct comparison *self, const struct cursor *cursors) {
    const struct stored_report *report = &self->sides[NEW].report;
    for (size_t i = report->has_cases ? 2 : 1; i < names_count(&report->columns); i++) {
        struct span old = cursors[OLD].cells[i];
        struct span new = cursors[NEW].cells[i];
        if (!(report->measured >> i & 1) && !span_equals(old, new))
            add_change(self, CHANGE_CHANGED, cursors, i);
        if (i == report->cpu_column && self->diff->slower > 0 && old.size > 0 &&
            number_in(new) > number_in(old) * self->diff->slower &&
            number_in(new) >= number_in(old) + NOISE_FLOOR_MS)
            add_change(self, CHANGE_SLOWER, cursors, i);
    }
}

static bool compare_file(struct comparison *self, size_t old_file, size_t new_file,
                         struct error *error) {
    struct cursor cursors[SIDES];
    struct cursor *old = &cursors[OLD];
    struct cursor *new = &cursors[NEW];
    bool ok = cursor_open(old, &self->sides[OLD], old_file, error);
    ok = cursor_open(new, &self->sides[NEW], ok ? new_file : NOT_FOUND, error) && ok;
    while (ok && (old->has_row || new->has_row)) {
        bool takes_old = old->has_row && (!new->has_row || old->case_number <= new->case_number);
        bool takes_new = new->has_row && (!old->has_row || new->case_number <= old->case_number);
        if (takes_old && takes_new)
            compare_cells(self, cursors);
        else
            add_change(self, takes_new ? CHANGE_ADDED : CHANGE_REMOVED, cursors, 0);
        ok = (!takes_old || cursor_advance(old, error)) &&
             (!takes_new || cursor_advance(new, error)) && output_spill(self->job->output, error) &&
             (!*self->job->io.cancel || INTERRUPTED(error));
    }
    reader_close(&old->reader);
    reader_close(&new->reader);
    return ok;
}

/* In the order of the old report, and then the files that only the new one has. */
static bool compare_wanted(struct comparison *self, struct error *error) {
    buffer_puts(&self->job->output->pending, "change,file,case,column,old,new\n");
    bool ok = true;
    for (size_t file = 0; ok && file < names_count(&self->sides[OLD].files); file++)
        if (summary_of(&self->sides[OLD], file)->is_wanted)
            ok = compare_file(self, file, counterpart(self, OLD, file), error);
    for (size_t file = 0; ok && file < names_count(&self->sides[NEW].files); file++)
        if (summary_of(&self->sides[NEW], file)->is_wanted &&
            counterpart(self, NEW, file) == NOT_FOUND)
            ok = compare_file(self, NOT_FOUND, file, error);
    return ok;
}

bool diff_reports(struct job *job, struct diff *diff, struct error *error) {
    struct comparison self = {.job = job, .diff = diff};
    bool ok = true;
    for (size_t side = OLD; side < SIDES; side++) {
        self.sides[side].report =
            (struct stored_report){.path = diff->paths[side], .io = &job->io, .strip = diff->strip};
        self.sides[side].digests_cpu = diff->slower > 0;
        ok = ok && guard_check_path(job->selection.outputs, diff->paths[side], error);
    }
    ok = ok && read_both(&self, side_summarise, error) && check_kinds(&self, error);
    for (size_t side = OLD; ok && side < SIDES; side++)
        mark_wanted(&self, side);
    ok = ok && read_both(&self, side_spool_wanted, error) && compare_wanted(&self, error);
    job->stats.files = SIDES;
    for (size_t side = OLD; side < SIDES; side++) {
        diff->rows[side] = self.sides[side].row_count;
        job->stats.cases += diff->rows[side];
        side_close(&self.sides[side]);
    }
    return ok;
}

#include "engine/diff_side.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/hash.h"
#include "text/escape.h"

struct run {
    size_t file;
    uint64_t first_case;
    struct extent extent;
};

/* A spooled row is this, then its cells. */
struct record {
    uint64_t case_number;
    uint32_t sizes[MOST_COLUMNS];
};

static size_t record_size(const struct side *side) {
    return offsetof(struct record, sizes) + names_count(&side->report.columns) * sizeof(uint32_t);
}

static bool repeated_key(const struct side *side, size_t file, uint64_t case_number,
                         struct place place, struct error *error) {
    const char *name = names_at(&side->files, file).data;
    if (!side->report.has_cases)
        return FAULT_AT(error, place, "found the file %s twice, expected it once", name);
    return FAULT_AT(error, place, "found case %" PRIu64 " of %s twice, expected it once",
                    case_number, name);
}

static uint64_t digest_of(const struct side *side, const struct row *row) {
    const struct stored_report *report = &side->report;
    uint64_t digest = 0;
    for (size_t i = 1; i < row->count; i++)
        if (!(report->measured >> i & 1) || (side->digests_cpu && i == report->cpu_column))
            digest += hash_more(i * HASH_STEP, row->cells[i]);
    return hash_mix(digest);
}

/* Rows of one file come together, so `file` is usually right already. */
static size_t file_of(struct side *side, size_t file, struct span name, struct error *error) {
    return file != NOT_FOUND && span_equals(names_at(&side->files, file), name)
               ? file
               : names_add(&side->files, name, error);
}

static bool summarise_row(struct side *side, size_t file, const struct stored_row *stored,
                          struct error *error) {
    uint64_t number = stored->case_number;
    bool is_new = file == BUFFER_COUNT(&side->summaries, struct file_summary);
    if (is_new && !buffer_push(&side->summaries, sizeof(struct file_summary)))
        return OUT_OF_MEMORY(error);
    struct file_summary *summary = summary_of(side, file);
    if (is_new)
        summary->first_case = number;
    else if (number == summary->first_case || number == summary->last_case)
        return repeated_key(side, file, number, (struct place){stored->row.line, 1}, error);
    summary->is_unordered |= number < summary->last_case;
    summary->last_case = number;
    summary->digest += digest_of(side, &stored->row);
    side->row_count++;
    return true;
}

static bool spool_row(struct side *side, size_t file, const struct stored_row *stored,
                      struct error *error) {
    if (file >= BUFFER_COUNT(&side->summaries, struct file_summary))
        return FAULT(error, "the report changed while it was read");
    if (!summary_of(side, file)->is_wanted)
        return true;
    struct run *run =
        side->runs.size > 0 ? (struct run *)(void *)(side->runs.data + side->runs.size) - 1 : NULL;
    if (!run || run->file != file || summary_of(side, file)->is_unordered) {
        run = buffer_push(&side->runs, sizeof *run);
        if (!run)
            return OUT_OF_MEMORY(error);
        *run = (struct run){file, stored->case_number, {spool_whole(&side->spool).size, 0}};
    }
    const struct row *row = &stored->row;
    struct record record = {.case_number = stored->case_number};
    for (size_t i = 1; i < row->count; i++)
        record.sizes[i] = (uint32_t)row->cells[i].size;
    bool ok =
        spool_append(&side->spool, (struct span){(const char *)&record, record_size(side)}, error);
    for (size_t i = 1; ok && i < row->count; i++)
        ok = spool_append(&side->spool, row->cells[i], error);
    run->extent.size = spool_whole(&side->spool).size - run->extent.offset;
    return ok;
}

static bool read_through(struct side *side, struct pool *pool,
                         bool (*take)(struct side *, size_t, const struct stored_row *,
                                      struct error *),
                         struct error *error) {
    struct stored_row row;
    size_t file = NOT_FOUND;
    bool ok = stored_report_rewind(&side->report, pool, error);
    while (ok && (ok = stored_report_next(&side->report, &row, error)) && row.row.count > 0) {
        file = file_of(side, file, row.file, error);
        ok = file != NOT_FOUND && take(side, file, &row, error);
    }
    if (!ok)
        stream_blame_damage(&side->report.stream, error);
    stored_report_pause(&side->report);
    return ok || error_escalate(error, side->report.path);
}

bool side_summarise(struct side *side, struct pool *pool, struct error *error) {
    return read_through(side, pool, summarise_row, error);
}

static int compare_runs(const void *left, const void *right) {
    const struct run *a = left;
    const struct run *b = right;
    if (a->file != b->file)
        return a->file < b->file ? -1 : 1;
    return (a->first_case > b->first_case) - (a->first_case < b->first_case);
}

bool side_spool_wanted(struct side *side, struct pool *pool, struct error *error) {
    bool has_wanted = false;
    for (size_t file = 0; file < names_count(&side->files); file++)
        has_wanted |= summary_of(side, file)->is_wanted;
    if (has_wanted && !read_through(side, pool, spool_row, error))
        return false;
    struct run *runs = BUFFER_ITEMS(&side->runs, struct run);
    size_t count = BUFFER_COUNT(&side->runs, struct run);
    if (count > 0)
        qsort(runs, count, sizeof *runs, compare_runs);
    for (size_t left = count; left > 0; left--) {
        const struct run *run = &runs[left - 1];
        if (left < count && compare_runs(run, run + 1) == 0)
            return repeated_key(side, run->file, run->first_case, NOWHERE, error) ||
                   error_escalate(error, side->report.path);
        summary_of(side, run->file)->first_run = left - 1;
    }
    return true;
}

void side_close(struct side *side) {
    stored_report_close(&side->report);
    names_free(&side->files);
    buffer_free(&side->summaries);
    spool_free(&side->spool);
    buffer_free(&side->runs);
}

bool cursor_open(struct cursor *cursor, const struct side *side, size_t file, struct error *error) {
    *cursor = (struct cursor){
        side, file, .next_run = file != NOT_FOUND ? summary_of(side, file)->first_run : NOT_FOUND};
    reader_open_span(&cursor->reader, span_of(""));
    return cursor_advance(cursor, error);
}

bool cursor_advance(struct cursor *cursor, struct error *error) {
    const struct side *side = cursor->side;
    const struct run *runs = BUFFER_ITEMS(&side->runs, struct run);
    struct reader *reader = &cursor->reader;
    if (reader_want(reader, 1) == 0 && reader_check(reader, error) &&
        cursor->next_run < BUFFER_COUNT(&side->runs, struct run) &&
        runs[cursor->next_run].file == cursor->file) {
        struct source *source =
            spool_source_open(&side->spool, runs[cursor->next_run++].extent, error);
        if (!source)
            return false;
        reader_close(reader);
        reader_open(reader, source, false);
    }
    struct record record = {0};
    size_t size = record_size(side);
    cursor->has_row = reader_want(reader, size) >= size;
    if (cursor->has_row)
        memcpy(&record, reader->next, size);
    for (size_t i = 0; i < MOST_COLUMNS; i++)
        size += record.sizes[i];
    if (!cursor->has_row || reader_want(reader, size) < size)
        return reader_check(reader, error);
    reader->next += record_size(side);
    for (size_t i = 0; i < MOST_COLUMNS; reader->next += record.sizes[i++])
        cursor->cells[i] = (struct span){reader->next, record.sizes[i]};
    cursor->case_number = record.case_number;
    return true;
}

#include "commands/diff/side.h"

#include <inttypes.h>
#include <stdlib.h>

#include "support/base/hash.h"

#define REPORT_HAS_CHANGED "the report changed while it was read"

/* An unordered file has one for each row. With the copy that qsort() may make, that is the 32 bytes
 * a row that the manual states. */
struct sorted_run {
    uint64_t first_case;
    uint64_t offset; /* in the spool */
};

/* A spooled row starts with this, cut off after the size of its last cell. The cells follow. */
struct row_head {
    uint64_t case_number;
    uint32_t opens_run;
    uint32_t sizes[MOST_COLUMNS];
};

static size_t row_head_size(const struct side *side) {
    return offsetof(struct row_head, sizes) + side->report.columns.count * sizeof(uint32_t);
}

struct side side_at(const char *path, struct io *io, size_t strip, bool hashes_cpu) {
    return (struct side){stored_report_at(path, io, strip), .hashes_cpu = hashes_cpu};
}

static bool repeated_key(const struct side *side, size_t file, uint64_t case_number,
                         struct place place, struct error *error) {
    struct key_parts key = key_of(side, file);
    const char *name = key.file.data;
    if (side->report.columns.case_number == NOT_FOUND)
        return FAULT_AT(error, place, "found the file %s twice%s%s, expected it once", name,
                        key.solution.size > 0 ? " for " : "", key.solution.data);
    return FAULT_AT(error, place, "found case %" PRIu64 " of %s twice, expected it once",
                    case_number, name);
}

static bool summarise_row(struct side *side, size_t file, const struct stored_row *row,
                          uint64_t hash, struct error *error) {
    uint64_t number = row->case_number;
    bool is_new = file == BUFFER_COUNT(&side->summaries, struct file_summary);
    if (is_new)
        buffer_push(&side->summaries, sizeof(struct file_summary));
    struct file_summary *summary = summary_of(side, file);
    if (is_new)
        *summary = (struct file_summary){.first_case = number, .counterpart = NOT_FOUND};
    else if (number == summary->first_case || number == summary->last_case)
        return repeated_key(side, file, number, (struct place){row->line, 1}, error);
    summary->is_unordered |= number < summary->last_case;
    summary->last_case = number;
    summary->hash += hash;
    summary->row_count++;
    summary->run_count += file != side->last_file;
    side->row_count++;

    const struct report_columns *columns = &side->report.columns;
    unsigned verdict = stored_row_verdict(&side->report, row);
    uint64_t cases = verdict != VERDICT_BAD_INPUT;
    if (columns->cases != NOT_FOUND && !span_to_number(row->cells[columns->cases], &cases))
        cases = 0;
    summary->cases += cases;
    if (summary->verdict == VERDICT_OK)
        summary->verdict = verdict;
    if (columns->digest != NOT_FOUND && row->cells[columns->digest].size == DIGEST_SIZE)
        memcpy(summary->digest, row->cells[columns->digest].data, DIGEST_SIZE);
    return true;
}

static bool spool_row(struct side *side, size_t file, const struct stored_row *row, uint64_t hash,
                      struct error *error) {
    (void)hash;
    if (file >= BUFFER_COUNT(&side->summaries, struct file_summary))
        return FAULT(error, REPORT_HAS_CHANGED);
    struct file_summary *summary = summary_of(side, file);
    bool opens_run = summary->is_unordered || (summary->is_compared && file != side->last_file);
    if (opens_run && summary->end_run - summary->first_run == summary->run_count)
        return FAULT(error, REPORT_HAS_CHANGED);
    if (opens_run)
        side->runs[summary->end_run++] =
            (struct sorted_run){row->case_number, spool_whole(&side->spool).size};
    if (!summary->is_compared)
        return true;
    struct row_head head = {.case_number = row->case_number, .opens_run = opens_run};
    size_t count = side->report.columns.count;
    for (size_t i = 0; i < count; i++)
        head.sizes[i] = (uint32_t)row->cells[i].size;
    bool ok =
        spool_append(&side->spool, (struct span){(const char *)&head, row_head_size(side)}, error);
    for (size_t i = 0; ok && i < count; i++)
        ok = spool_append(&side->spool, row->cells[i], error);
    return ok;
}

typedef bool row_taker(struct side *side, size_t file, const struct stored_row *row, uint64_t hash,
                       struct error *error);

static bool read_all_rows(struct side *side, struct pool *pool, const atomic_bool *should_stop,
                          row_taker *take, struct error *error) {
    bool ok = stored_report_rewind(&side->report, pool, error);
    side->hash = 0;
    side->last_file = NOT_FOUND;
    for (struct stored_row row; ok && !*should_stop;) {
        ok = stored_report_next(&side->report, &row, error);
        if (!ok || row.line == 0)
            break;
        size_t file = side->last_file;
        if (file == NOT_FOUND || !span_equals(names_at(&side->files, file), row.key))
            file = names_add(&side->files, row.key);
        uint64_t hash = stored_row_hash(&side->report, &row, side->hashes_cpu);
        ok = take(side, file, &row, hash, error);
        side->hash = hash_mix(side->hash + hash) + file;
        side->last_file = file;
        side->last_case = row.case_number;
    }
    if (!ok)
        stream_blame_damage(&side->report.stream, error);
    stream_close(&side->report.stream);
    return ok;
}

bool side_summarise(struct side *side, struct pool *pool, const atomic_bool *should_stop,
                    struct error *error) {
    return read_all_rows(side, pool, should_stop, summarise_row, error);
}

bool side_read_alone(struct side *side, struct error *error) {
    static const atomic_bool never;
    return side_summarise(side, NULL, &never, error) || error_escalate(error, side->report.path);
}

bool side_visit_rows(struct side *side, row_visitor *visit, void *context, struct error *error) {
    struct stored_row row;
    bool ok = stored_report_rewind(&side->report, NULL, error);
    while (ok && (ok = stored_report_next(&side->report, &row, error)) && row.line > 0) {
        size_t file = names_find(&side->files, row.key);
        ok = file != NOT_FOUND ? visit(context, summary_of(side, file), &row, error)
                               : FAULT(error, REPORT_HAS_CHANGED);
    }
    stream_close(&side->report.stream);
    return ok || error_escalate(error, side->report.path);
}

static int compare_runs(const void *left, const void *right) {
    const struct sorted_run *a = left;
    const struct sorted_run *b = right;
    return (a->first_case > b->first_case) - (a->first_case < b->first_case);
}

bool side_spool(struct side *side, struct pool *pool, const atomic_bool *should_stop,
                struct error *error) {
    size_t file_count = names_count(&side->files);
    size_t run_count = 0;
    for (size_t file = 0; file < file_count; file++) {
        struct file_summary *summary = summary_of(side, file);
        summary->first_run = summary->end_run = run_count;
        if (summary->is_unordered)
            summary->run_count = summary->row_count;
        if (summary->is_unordered || summary->is_compared)
            run_count += summary->run_count;
    }
    if (run_count == 0)
        return true;
    side->runs = allocate(run_count, sizeof *side->runs);
    uint64_t first_hash = side->hash;
    if (!read_all_rows(side, pool, should_stop, spool_row, error))
        return false;
    if (*should_stop)
        return true;
    if (side->hash != first_hash)
        return FAULT(error, REPORT_HAS_CHANGED);

    for (size_t file = 0; file < file_count; file++) {
        const struct file_summary *summary = summary_of(side, file);
        if (!summary->is_unordered)
            continue;
        struct sorted_run *runs = side->runs + summary->first_run;
        qsort(runs, summary->run_count, sizeof *runs, compare_runs);
        for (size_t i = 1; i < summary->run_count; i++)
            if (runs[i].first_case == runs[i - 1].first_case)
                return repeated_key(side, file, runs[i].first_case, NOWHERE, error);
    }
    return true;
}

void side_close(struct side *side) {
    stored_report_close(&side->report);
    names_free(&side->files);
    buffer_free(&side->summaries);
    spool_free(&side->spool);
    free(side->runs);
}

bool cursor_open(struct cursor *cursor, const struct side *side, size_t file, struct error *error) {
    *cursor = (struct cursor){.side = side, .file = file};
    reader_open_span(&cursor->reader, span_of(""));
    if (file != NOT_FOUND) {
        cursor->next_run = summary_of(side, file)->first_run;
        cursor->rows_left = summary_of(side, file)->row_count;
    }
    return cursor_advance(cursor, error);
}

static bool peek_row_head(struct cursor *cursor, struct row_head *head) {
    size_t size = row_head_size(cursor->side);
    bool is_there = reader_want(&cursor->reader, size) >= size;
    if (is_there)
        memcpy(head, cursor->reader.next, size);
    return is_there;
}

bool cursor_advance(struct cursor *cursor, struct error *error) {
    struct reader *reader = &cursor->reader;
    struct row_head head = {0};
    cursor->has_row = cursor->rows_left > 0;
    if (!cursor->has_row)
        return true;
    cursor->rows_left--;
    if (!peek_row_head(cursor, &head) || head.opens_run) {
        if (!reader_check(reader, error))
            return false;
        const struct spool *spool = &cursor->side->spool;
        uint64_t offset = cursor->side->runs[cursor->next_run++].offset;
        struct extent rest = {offset, spool_whole(spool).size - offset};
        reader_close(reader);
        reader_open(reader, spool_source_open(spool, rest), false);
        (void)peek_row_head(cursor, &head); /* the reader keeps any error, for the check below */
    }
    size_t count = cursor->side->report.columns.count;
    size_t size = row_head_size(cursor->side);
    for (size_t i = 0; i < count; i++)
        size += head.sizes[i];
    if (reader_want(reader, size) < size)
        return reader_check(reader, error) && FATAL(error, "a temporary file is cut short");
    reader->next += row_head_size(cursor->side);
    for (size_t i = 0; i < count; reader->next += head.sizes[i++])
        cursor->cells[i] = (struct span){reader->next, head.sizes[i]};
    cursor->case_number = head.case_number;
    return true;
}

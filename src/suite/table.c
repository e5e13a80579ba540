#include "suite/table.h"

enum { LONGEST_ANSWER = 4 << 10, FOUND_LIMIT = 512 << 10 };

bool row_is_empty(const struct row *row) {
    for (size_t i = 0; i < row->count; i++)
        if (span_trim(row->cells[i]).size > 0)
            return false;
    return true;
}

struct span table_cell(const struct table *table, const struct row *row, enum column column) {
    size_t at = table->columns.at[column];
    return at < row->count ? span_trim(row->cells[at]) : (struct span){"", 0};
}

void add_answer_cell(struct buffer *found, struct span cell) {
    size_t size = smaller(cell.size, LONGEST_ANSWER);
    char *out = buffer_reserve(found, size + 1);
    if (!out)
        return;
    for (size_t i = 0; i < size; i++)
        *out++ = (char)(cell.data[i] == '\n' ? '|' : cell.data[i]);
    *out++ = '\n';
    buffer_commit(found, out);
}

/* Tables that were joined bring their own headers, perhaps in another order. */
static bool adopt_header(struct table *table) {
    if (table->is_jsonl)
        return false;
    struct columns columns = columns_of_header(&table->row, table->choice);
    bool is_header = columns.matched >= smaller(table->columns.matched, 2);
    if (is_header)
        table->columns = columns;
    return is_header;
}

static enum row_status next_row(struct table *table, struct error *error) {
    struct row *row = &table->row;
    if (table->is_jsonl) {
        struct row keys;
        enum row_status status = jsonl_reader_next(&table->jsonl, &keys, row, error);
        if (status == ROW_READ)
            table->columns = columns_of_header(&keys, table->choice);
        return status;
    }
    for (;;) {
        enum row_status status = csv_reader_next(&table->csv, row, error);
        if (status == ROW_END || status == ROW_BROKEN)
            return status;
        if (row->line < table->first_line)
            continue;
        struct span puzzle = table_cell(table, row, COLUMN_PUZZLE);
        /* A header's "grid" would pass for a box, so words are looked at first. */
        bool may_be_no_case = puzzle.size == 0 || is_lower(to_lower(puzzle.data[0]));
        if (status == ROW_BAD || !may_be_no_case || !(row_is_empty(row) || adopt_header(table)))
            return status;
    }
}

static struct place place_of(const struct table *table, size_t cell) {
    return table->is_jsonl ? (struct place){table->row.line, 1}
                           : csv_reader_place(&table->csv, &table->row, cell);
}

static bool check_shape(const struct table *table, struct error *error) {
    const struct row *row = &table->row;
    const struct columns *columns = &table->columns;
    if (columns->matched == 0)
        return FAULT_AT(error, place_of(table, 0), "found no puzzle, expected a key named '%s'",
                        table->choice->puzzle_column ? table->choice->puzzle_column : "puzzle");
    bool fits = columns->at[COLUMN_PUZZLE] < row->count &&
                (columns->at[COLUMN_K] == NOT_FOUND || columns->at[COLUMN_K] < row->count);
    for (size_t i = columns->width; i < row->count; i++)
        fits &= span_trim(row->cells[i]).size == 0;
    if (!fits)
        return FAULT_AT(error, place_of(table, smaller(row->count, columns->width)),
                        "found a row of %zu cell%s, expected %zu", row->count, plural(row->count),
                        columns->width);
    struct span cause = table_cell(table, row, COLUMN_ERROR);
    return cause.size == 0 ||
           FAULT_AT(error, place_of(table, columns->at[COLUMN_ERROR]),
                    "found a row with the error %s, expected a case", quote(cause).text);
}

static bool read_case(const struct table *table, const struct problem *problem, void *one,
                      struct error *error) {
    struct case_cells cells = {table_cell(table, &table->row, COLUMN_K),
                               table_cell(table, &table->row, COLUMN_PUZZLE)};
    bool is_in_k;
    if (!check_shape(table, error))
        return false;
    if (problem->read_cells(cells, table->wants_legal, one, &is_in_k, error))
        return true;
    error->place = place_of(table, table->columns.at[is_in_k ? COLUMN_K : COLUMN_PUZZLE]);
    return false;
}

static const struct problem *problem_of_row(const struct table *table) {
    struct span name = table_cell(table, &table->row, COLUMN_PROBLEM);
    const struct problem *named = name.size > 0 ? problem_named(name) : NULL;
    return named ? named : table->usual_problem;
}

enum row_status table_read(struct table *table, const struct problem **problem, void *cases,
                           size_t capacity, size_t *count, struct buffer *found,
                           struct error *error) {
    while (*count < capacity && (!found || found->size < FOUND_LIMIT || *count == 0)) {
        enum row_status status = table->has_row ? ROW_READ : next_row(table, error);
        if (status != ROW_READ)
            return status;
        table->has_row = problem_of_row(table) != *problem;
        if (table->has_row) {
            *problem = problem_of_row(table);
            break;
        }
        if (read_case(table, *problem, case_at(*problem, cases, *count), error)) {
            ++*count;
            if (found)
                add_answer_cell(found, table_cell(table, &table->row, COLUMN_ANSWER));
        } else if (!adopt_header(table) && (!table->is_jsonl || table->row.count > 0)) {
            return ROW_BAD;
        }
    }
    return ROW_READ;
}

void table_close(struct table *table) {
    csv_reader_free(&table->csv);
    jsonl_reader_free(&table->jsonl);
    buffer_free(&table->used);
    buffer_free(&table->warning);
}

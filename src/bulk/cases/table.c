/* Reads the rows of a table whose layout table_detect.c has found. */
#include "bulk/cases/table.h"

enum {
    LONGEST_ANSWER = 4 << 10, /* a 36 by 36 grid with spaced cells takes 2.6 KB */
    FOUND_LIMIT = 512 << 10,  /* bytes of answers for one read: half of what a batch may hold */
};

void add_answer_cell(struct buffer *found, struct span cell) {
    size_t size = smaller(cell.size, LONGEST_ANSWER);
    char *out = buffer_reserve(found, size + 1);
    memcpy(out, cell.data, size);
    const char *line_feed = memchr(cell.data, '\n', size);
    for (size_t i = line_feed ? (size_t)(line_feed - cell.data) : size; i < size; i++)
        out[i] = (char)(cell.data[i] == '\n' ? '|' : cell.data[i]);
    out[size] = '\n';
    buffer_commit(found, out + size + 1);
}

/* Tables that were joined bring their own headers, perhaps in another order. */
static bool adopt_header(struct table *table) {
    if (table->is_json || !names_the_puzzle(&table->row, table->choice))
        return false;
    struct columns columns = columns_of_header(&table->row, table->choice);
    bool is_header = columns.matched >= smaller(table->columns.matched, 2);
    if (is_header)
        table->columns = columns;
    return is_header;
}

static bool is_used(const struct table *table, enum column column) {
    return table->columns.at[column] != NOT_FOUND && column < COLUMN_SOLUTION &&
           (column == COLUMN_PUZZLE || !table->choice->holds_answers) &&
           (column != COLUMN_ANSWER || table->reads_answers);
}

static enum row_status next_json_row(struct table *table, struct error *error) {
    enum row_status status = json_reader_next(&table->json, error);
    if (status != ROW_READ)
        return status;
    table->row = table->json.values;
    if (table->json.has_same_keys)
        return ROW_READ;
    table->columns = columns_of_header(&table->json.keys, table->choice);
    for (enum column column = 0; column < COLUMN_KINDS; column++)
        if (is_used(table, column) &&
            !json_reader_check_unique(&table->json, table->columns.at[column], error))
            return ROW_BAD;
    return ROW_READ;
}

/* A stray quote is harmless in a column that we ignore. */
static bool allow_stray_quotes(struct table *table) {
    if (!csv_reader_allow_stray_quotes(&table->csv, &table->row, table->columns.width))
        return false;
    for (enum column column = 0; column < COLUMN_KINDS; column++) {
        struct span cell = table_cell(table, &table->row, column);
        if (is_used(table, column) && memchr(cell.data, '"', cell.size)) {
            csv_reader_keep_first_line(&table->csv, &table->row);
            table->row.count = 0;
            return false;
        }
    }
    return true;
}

/* Counts the comment just read into its run, which has the same limit as in judge text. */
static bool check_comment_run(struct table *table, struct error *error) {
    const struct reader *reader = table->csv.lines.reader;
    if (table->comments_line == 0) {
        table->comments_line = table->row.line;
        table->comments_offset =
            reader_offset(reader) - (uint64_t)(reader->next - table->row.text.data);
    }
    return reader_offset(reader) - table->comments_offset <= SPACE_LIMIT ||
           FAULT_AT(error, ((struct place){table->comments_line, 1}),
                    "found over 1 MiB of white space and comments, expected a row");
}

/* The word "grid" is also an N-doku box, so a header is ruled out before a case is read. */
ALWAYS_INLINE bool pass_empty_row_or_header(struct table *table) {
    struct span puzzle = table_cell(table, &table->row, COLUMN_PUZZLE);
    bool may_be_no_case = puzzle.size == 0 || is_lower(to_lower(puzzle.data[0]));
    return may_be_no_case && ((filled_width(&table->row) == 0 && !table->choice->holds_answers) ||
                              adopt_header(table));
}

ALWAYS_INLINE enum row_status next_csv_row(struct table *table, struct error *error) {
    struct row *row = &table->row;
    if (table->csv.lines.number < table->first_line &&
        !lines_pass_to(&table->csv.lines, table->first_line, error))
        return ROW_BROKEN;
    for (;;) {
        enum row_status status = csv_reader_next(&table->csv, row, error);
        if (status == ROW_END || (status == ROW_BROKEN && error->kind == ERROR_FATAL))
            return status;
        if (status != ROW_READ && !allow_stray_quotes(table)) {
            if (!row_is_comment(row) || table->choice->holds_answers)
                return status;
            if (!check_comment_run(table, error))
                return ROW_BROKEN;
            continue;
        }
        if (row->has_stray_quotes)
            table->quoting_fault = *error;
        if (!pass_empty_row_or_header(table))
            return ROW_READ;
        table->comments_line = 0;
    }
}

ALWAYS_INLINE enum row_status next_row(struct table *table, struct error *error) {
    return table->is_json ? next_json_row(table, error) : next_csv_row(table, error);
}

/* Passes a row that is not a case, if it is a comment. A first cell such as "#7" may be the row's
 * name, and then the row is a bad one. */
static bool pass_comment(struct table *table) {
    const struct row *row = &table->row;
    const struct columns *columns = &table->columns;
    if (table->is_json || !row_is_comment(row))
        return false;
    struct span first = span_trim(row->cells[0]);
    bool is_name = first.size > (first.data[0] == '#' ? 1 : 2) &&
                   !memchr(first.data, ' ', first.size) && columns->at[COLUMN_PUZZLE] != 0 &&
                   columns->at[COLUMN_K] != 0;
    if (row->count == columns->width && is_name)
        return false;
    csv_reader_keep_first_line(&table->csv, row);
    return true;
}

static struct place place_of(const struct table *table, size_t cell) {
    return table->is_json ? table->json.place : csv_reader_place(&table->csv, &table->row, cell);
}

static bool check_shape(const struct table *table, struct error *error) {
    const struct row *row = &table->row;
    const struct columns *columns = &table->columns;
    if (columns->matched == 0)
        return FAULT_AT(error, place_of(table, 0), "found no puzzle, expected a key named '%s'",
                        table->json.columns.puzzle);
    bool fits = columns->at[COLUMN_PUZZLE] < row->count &&
                (columns->at[COLUMN_K] == NOT_FOUND || columns->at[COLUMN_K] < row->count);
    if (!fits || (row->count > columns->width && filled_width(row) > columns->width))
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
    if (name.size == 0 || span_equals(name, span_of(table->usual_problem->name)))
        return table->usual_problem;
    const struct problem *named = problem_named(name);
    return named ? named : table->usual_problem;
}

/* A model that always says "1" must not pass where the rows have one solution each. */
static enum answer_kind expected_kind(const struct table *table, const struct problem *problem) {
    const size_t *at = table->columns.at;
    if (table->choice->expected != ANSWER_ANY ||
        (table->reads_answers && at[COLUMN_SOLUTION] == at[COLUMN_ANSWER]))
        return table->choice->expected;
    return problem->is_puzzle_cell(table_cell(table, &table->row, COLUMN_SOLUTION)) ? ANSWER_GRID
                                                                                    : ANSWER_ANY;
}

enum row_status table_read_answer(struct table *table, struct answer_row *row,
                                  struct error *error) {
    table->json.keeps_empty_rows = true;
    table->json.at.lines.skips_comments = table->json.at.scanner.skips_comments = false;
    enum row_status status = next_row(table, error);
    size_t rival = table->columns.rival[COLUMN_QUESTION];
    if (status == ROW_READ)
        *row = (struct answer_row){
            table_cell(table, &table->row, COLUMN_PUZZLE),
            {table_cell(table, &table->row, COLUMN_K),
             table_cell(table, &table->row, COLUMN_QUESTION)},
            table->is_json ? table->json.place : (struct place){table->row.line, 1},
            rival < table->row.count ? table->row.cells[rival] : span_of("")};
    return status;
}

/* `error` says why the row is not a case. Returns ROW_READ if it is a header or a comment. */
static enum row_status pass_other_row(struct table *table, struct error *error) {
    bool is_header = adopt_header(table);
    if (!is_header && pass_comment(table))
        return check_comment_run(table, error) ? ROW_READ : ROW_BROKEN;
    table->comments_line = 0;
    if (!is_header && table->row.has_stray_quotes) { /* they are the likely cause */
        csv_reader_keep_first_line(&table->csv, &table->row);
        *error = table->quoting_fault;
    }
    return is_header ? ROW_READ : ROW_BAD;
}

enum row_status table_read(struct table *table, const struct problem **problem, void *cases,
                           size_t capacity, size_t *count, struct buffer *found,
                           struct error *error) {
    table->reads_answers = found != NULL;
    while (*count < capacity && (!found || found->size < FOUND_LIMIT || *count == 0)) {
        enum row_status status = table->has_row ? ROW_READ : next_row(table, error);
        if (status != ROW_READ) {
            table->comments_line = 0;
            return status;
        }
        const struct problem *next_problem = problem_of_row(table);
        table->has_row = next_problem != *problem;
        if (table->has_row) {
            *problem = next_problem;
            break;
        }
        if (read_case(table, *problem, case_at(*problem, cases, *count), error)) {
            ++*count;
            if (table->kinds)
                buffer_putc(table->kinds, (char)expected_kind(table, *problem));
            if (found)
                add_answer_cell(found, table_cell(table, &table->row, COLUMN_ANSWER));
            table->comments_line = 0;
        } else if ((status = pass_other_row(table, error)) != ROW_READ) {
            return status;
        }
    }
    return ROW_READ;
}

void table_close(struct table *table) {
    csv_reader_free(&table->csv);
    json_reader_free(&table->json);
    buffer_free(&table->used);
    buffer_free(&table->warning);
}

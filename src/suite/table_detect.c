/* Finds a table's delimiter, header and problem by reading its first rows in each way. */
#include "suite/table.h"

enum {
    TITLE_LINES = 10,
    SAMPLE_ROWS = 10,
    SEARCH_SIZE = 2 << 20,
    NO_DELIMITER = 0x1F, /* for a single column, whose cells may hold any of the others */
};

static const struct problem *problem_of_cell(struct span cell) {
    for (size_t i = 0; i < problem_count; i++)
        if (problems[i]->is_puzzle_cell(span_trim(cell)))
            return problems[i];
    return NULL;
}

static bool holds_puzzle(const struct row *row) {
    for (size_t i = 0; i < row->count; i++)
        if (problem_of_cell(row->cells[i]))
            return true;
    return false;
}

static size_t filled_width(const struct row *row) {
    size_t width = row->count;
    while (width > 0 && span_trim(row->cells[width - 1]).size == 0)
        width--;
    return width;
}

static bool is_better(const struct columns *a, const struct columns *b) {
    return a->matched > b->matched ||
           (a->matched == b->matched && a->matched > 0 && a->width > b->width);
}

static void adopt(struct table *table, struct columns columns, const struct row *header) {
    table->columns = columns;
    table->used.size = table->warning.size = 0;
    columns_describe(&columns, header, &table->used, &table->warning);
}

/* The next row that has something in it, and no cells if it is bad. False when there is none
 * nearby. */
static bool sample(struct csv_reader *csv, struct row *row, struct error *error) {
    enum row_status status;
    do
        status = reader_offset(csv->lines.reader) < SEARCH_SIZE ? csv_reader_next(csv, row, error)
                                                                : ROW_END;
    while (status == ROW_READ && row_is_empty(row));
    return status == ROW_READ || status == ROW_BAD;
}

/* A row with a puzzle ends the search, so that no case is ever dropped as part of a title. */
static void seek_header(struct table *table, struct csv_reader *csv, struct error *error) {
    struct row row;
    for (int seen = 0; seen <= TITLE_LINES && sample(csv, &row, error); seen++) {
        struct columns columns = columns_of_header(&row, table->choice);
        bool is_data = columns.matched == 0 && holds_puzzle(&row);
        if (is_data && seen == 0 && filled_width(&row) <= 2 && !table->choice->puzzle_column)
            columns = columns_without_header(filled_width(&row) == 2);
        if (is_better(&columns, &table->columns)) {
            adopt(table, columns, is_data ? NULL : &row);
            table->csv.delimiter = (char)(row.count > 1 ? csv->delimiter : NO_DELIMITER);
            table->first_line = is_data ? row.line : csv->lines.number;
        }
        if (is_data)
            return;
    }
}

static void learn_from_row(struct table *table, const struct row *row) {
    if (!table->usual_problem)
        table->usual_problem = problem_named(table_cell(table, row, COLUMN_PROBLEM));
    if (!table->usual_problem)
        table->usual_problem = problem_of_cell(table_cell(table, row, COLUMN_PUZZLE));
}

static void seek_problem(struct table *table, struct csv_reader *csv, struct error *error) {
    struct row row;
    for (int seen = 0; seen <= TITLE_LINES + SAMPLE_ROWS && sample(csv, &row, error); seen++)
        if (row.line >= table->first_line)
            learn_from_row(table, &row);
}

static void look_ahead(struct table *table, struct reader *reader, char delimiter,
                       void (*seek)(struct table *, struct csv_reader *, struct error *),
                       struct error *error) {
    struct csv_reader csv = {.lines = lines_over(reader), .delimiter = delimiter};
    if (error->kind == ERROR_FAILURE)
        return;
    reader_pin(reader);
    seek(table, &csv, error);
    reader_rewind(reader);
    csv_reader_free(&csv);
}

static void detect_csv(struct table *table, struct reader *reader, struct error *error) {
    for (const char *delimiter = ",;\t"; *delimiter; delimiter++)
        look_ahead(table, reader, *delimiter, seek_header, error);
    if (table->columns.matched > 0)
        look_ahead(table, reader, table->csv.delimiter, seek_problem, error);
}

static void detect_jsonl(struct table *table, struct reader *reader, struct error *error) {
    struct jsonl_reader jsonl = {.lines = lines_over(reader)};
    reader_pin(reader);
    for (int seen = 0; seen < SAMPLE_ROWS && reader_offset(reader) < SEARCH_SIZE; seen++) {
        struct row keys;
        struct row values;
        enum row_status status = jsonl_reader_next(&jsonl, &keys, &values, error);
        if (status == ROW_END || status == ROW_BROKEN)
            break;
        struct columns columns = columns_of_header(&keys, table->choice);
        if (columns.matched > table->columns.matched) {
            adopt(table, columns, &keys);
            learn_from_row(table, &values);
        }
    }
    reader_rewind(reader);
    jsonl_reader_free(&jsonl);
}

bool table_detect(struct table *table, struct reader *reader, bool is_jsonl,
                  const struct format_choice *choice, struct error *error) {
    *table = (struct table){.choice = choice,
                            .is_jsonl = is_jsonl,
                            .csv.lines = lines_over(reader),
                            .jsonl.lines = lines_over(reader),
                            .usual_problem = choice->problem};
    error->kind = ERROR_NONE; /* a fault met here is met again when the rows are read */
    (is_jsonl ? detect_jsonl : detect_csv)(table, reader, error);
    if (!table->usual_problem)
        table->usual_problem = problems[problem_count - 1];
    table->has_answers =
        table->columns.matched > 0 && table->columns.at[COLUMN_ANSWER] != NOT_FOUND;
    return error->kind != ERROR_FAILURE && buffer_check(&table->used, error) &&
           buffer_check(&table->warning, error);
}

/* Finds the layout of a table: it reads the first rows in each possible way, and keeps the best. */
#include "bulk/cases/table.h"

enum {
    TITLE_LINES = 10,
    SEARCH_SIZE = 2 * ROW_LIMIT, /* detection sees at least two rows, however long they are */
    NO_DELIMITER = 0x1F,         /* for a single column, whose cells may hold any of the others */
    SAMPLED_LINES = TITLE_LINES + SAMPLE_ROWS,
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

static bool is_better(const struct columns *a, const struct columns *b) {
    return a->matched > b->matched ||
           (a->matched == b->matched && a->matched > 0 && a->width > b->width);
}

static void use_columns(struct table *table, struct columns columns, const struct row *header) {
    table->columns = columns;
    table->has_header = header != NULL;
    table->is_doubtful = header && header->has_stray_quotes;
    table->used.size = table->warning.size = 0;
    columns_describe(&columns, header, &table->used, &table->warning);
    table->model_column =
        header ? find_model_column(&columns, header, table->choice) : (struct phrase){""};
}

/* Reads the next row that is not empty; a bad one has no cells. False if there is none nearby. */
static bool sample(struct csv_reader *csv, struct row *row, size_t width, struct error *error) {
    enum row_status status;
    do
        status = reader_offset(csv->lines.reader) < SEARCH_SIZE ? csv_reader_next(csv, row, error)
                                                                : ROW_END;
    while (status == ROW_READ && filled_width(row) == 0);
    if (status == ROW_READ || status == ROW_END || error->kind == ERROR_FATAL)
        return status == ROW_READ;
    return csv_reader_allow_stray_quotes(csv, row, width) || status == ROW_BAD ||
           row_is_comment(row);
}

/* A row with a puzzle ends the search, so that no case is ever dropped as part of a title. */
static void seek_header(struct table *table, struct csv_reader *csv, struct error *error) {
    struct row row;
    for (int seen = 0; seen <= TITLE_LINES && sample(csv, &row, 0, error); seen++) {
        bool is_header = names_the_puzzle(&row, table->choice);
        if (!is_header && row_is_comment(&row) && !(table->has_header && holds_puzzle(&row))) {
            csv_reader_keep_first_line(csv, &row);
            seen--;
            continue;
        }
        struct columns columns = columns_of_header(&row, table->choice);
        bool is_data = !is_header && holds_puzzle(&row);
        if (is_data && seen == 0 && filled_width(&row) <= 2 && !table->choice->puzzle_column)
            columns = columns_without_header(filled_width(&row) == 2);
        if (is_better(&columns, &table->columns)) {
            use_columns(table, columns, is_data ? NULL : &row);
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

/* Whether the row of a table without a header holds a case. If not, `fault` says why. */
static bool holds_case(const struct table *table, const struct row *row, struct error *fault) {
    struct span cell = table_cell(table, row, COLUMN_PUZZLE);
    const struct problem *problem =
        table->usual_problem ? table->usual_problem : problems[problem_count - 1];
    void *one = allocate_raw(problem->case_size);
    bool is_in_k;
    bool ok =
        problem->read_cells((struct case_cells){span_of(""), cell}, false, one, &is_in_k, fault);
    free(one);
    fault->place = (struct place){row->line, 1};
    return ok;
}

static void seek_problem(struct table *table, struct csv_reader *csv, struct error *error) {
    struct row row;
    struct lines *lines = &csv->lines;
    struct error first_fault = {.kind = ERROR_NONE};
    bool is_guess = !table->has_header;
    if (!lines_pass_to(lines, table->first_line, error))
        return;
    while (table->good_samples + table->bad_samples < SAMPLED_LINES &&
           sample(csv, &row, table->columns.width, error)) {
        const struct problem *problem = problem_of_cell(table_cell(table, &row, COLUMN_PUZZLE));
        if (!problem && row_is_comment(&row)) {
            csv_reader_keep_first_line(csv, &row);
            continue;
        }
        if (problem || !row.has_stray_quotes)
            learn_from_row(table, &row);
        ++*(problem && problem == table->usual_problem ? &table->good_samples
                                                       : &table->bad_samples);
        struct error fault = {.kind = ERROR_NONE};
        is_guess = is_guess && !holds_case(table, &row, &fault);
        if (first_fault.kind == ERROR_NONE)
            first_fault = fault;
    }

    /* Without a header, only a cell that looked like a puzzle speaks for a table. If no sampled row
     * is a case, that was a wrong guess, and reading on would give a fault for each line. */
    bool all_look_like_puzzles = table->bad_samples == 0;
    if (!is_guess || (all_look_like_puzzles && table->good_samples < SAMPLED_LINES))
        return;
    table->columns.matched = 0;
    if (all_look_like_puzzles) /* and so a spreadsheet has probably spoilt them */
        FAULT_AT(&table->no_rows_fault, first_fault.place,
                 "%s (none of the first %d rows is a case)", first_fault.text, SAMPLED_LINES);
}

static void look_ahead(struct table *table, struct reader *reader, char delimiter,
                       void (*seek)(struct table *, struct csv_reader *, struct error *),
                       struct error *error) {
    AUTO_FREE(csv_reader) csv = csv_reader_over(reader, delimiter);
    if (error->kind == ERROR_FATAL)
        return;
    reader_pin(reader);
    seek(table, &csv, error);
    reader_rewind(reader);
}

static void detect_csv(struct table *table, struct reader *reader, struct error *error) {
    for (const char *delimiter = ",;\t"; *delimiter; delimiter++)
        look_ahead(table, reader, *delimiter, seek_header, error);
    if (table->columns.matched > 0)
        look_ahead(table, reader, table->csv.delimiter, seek_problem, error);
}

/* Reads the first rows from where `table->json` stands, and goes back. */
static void sample_json(struct table *table, struct error *error) {
    AUTO_FREE(json_reader) json = json_reader_at(table->json.at, table->json.columns);
    struct reader *reader = json.at.lines.reader;
    json.search_end = reader_offset(reader) + SEARCH_SIZE;
    reader_pin(reader);
    enum row_status status = ROW_READ;
    for (int seen = 0; seen < SAMPLE_ROWS && status != ROW_BROKEN; seen++) {
        status = json_reader_next(&json, error);
        table->are_rows_far = status == ROW_END && seen == 0 && json.at.lacks_rows;
        if (status == ROW_END)
            break;
        if (status != ROW_READ && seen == 0) {
            table->no_rows_fault = *error;
            table->is_broken = status == ROW_BROKEN;
        }
        bool is_good = status == ROW_READ && json.has_puzzle;
        table->opens_with_row |= is_good && seen == 0;
        ++*(is_good ? &table->good_samples : &table->bad_samples);
        if (status != ROW_READ)
            continue;
        struct columns columns = columns_of_header(&json.keys, table->choice);
        if (columns.matched > table->columns.matched) {
            use_columns(table, columns, &json.keys);
            learn_from_row(table, &json.values);
        }
        if (!table->model_column.text[0])
            table->model_column = json.noted_key;
    }
    if (table->columns.matched > 0 && json.at.array_name.text[0])
        buffer_printf(&table->used, ", in the array %s", json.at.array_name.text);
    reader_rewind(reader);
}

static struct table table_over(struct reader *reader, bool is_json, bool is_document,
                               const struct format_choice *choice) {
    return (struct table){
        .choice = choice,
        .is_json = is_json,
        .csv = csv_reader_over(reader, ','),
        .json = json_reader_at(json_start_of(reader, is_document), columns_in_json(choice)),
        .usual_problem = choice->problem};
}

/* JSON is read both as lines and as a document, and the way that gives better rows wins. A first
 * line that is a row settles it, since only lines can be read on after a mistake. */
static void detect_json(struct table *table, struct reader *reader, struct error *error) {
    sample_json(table, error);
    if (error->kind == ERROR_FATAL || (table->opens_with_row && !table->choice->records))
        return;
    struct table document = table_over(reader, true, true, table->choice);
    sample_json(&document, error);
    bool has_better_rows =
        document.good_samples + table->bad_samples > table->good_samples + document.bad_samples;
    if (document.are_rows_far ||
        (document.good_samples > 0 && (has_better_rows || table->choice->records)) ||
        (table->good_samples == 0 && table->choice->records)) {
        table_close(table);
        *table = document;
    } else {
        bool is_past_first_line =
            document.no_rows_fault.place.line > table->no_rows_fault.place.line;
        table->is_broken = document.is_broken && (table->is_broken || is_past_first_line);
        table->no_rows_fault = document.no_rows_fault;
        table_close(&document);
    }
}

static bool finish_detection(struct table *table, struct error *error) {
    table->has_answers =
        table->columns.matched > 0 && table->columns.at[COLUMN_ANSWER] != NOT_FOUND;
    if (!table->usual_problem)
        table->usual_problem = problems[problem_count - 1];
    if (table->model_column.text[0] && !table->are_rows_far)
        buffer_printf(
            &table->warning,
            "%scolumn %s looks like a model's answers, but is not graded (--answer-column chooses)",
            table->warning.size > 0 ? "; " : "", table->model_column.text);
    return error->kind != ERROR_FATAL;
}

bool table_detect(struct table *table, struct reader *reader, bool is_json,
                  const struct format_choice *choice, struct error *error) {
    *table = table_over(reader, is_json, false, choice);
    error->kind = ERROR_NONE; /* a fault met here is met again when the rows are read */
    (is_json ? detect_json : detect_csv)(table, reader, error);
    return finish_detection(table, error);
}

bool table_reach_rows(struct table *table, struct error *error) {
    table->are_rows_far = false;
    if (json_reader_find_row(&table->json, error) != ROW_READ)
        return false;
    table->usual_problem = table->choice->problem;
    error->kind = ERROR_NONE;
    sample_json(table, error);
    return finish_detection(table, error);
}

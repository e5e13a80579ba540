/* Cases from the rows of a CSV or JSON table. */
#ifndef BULK_CASES_TABLE_H
#define BULK_CASES_TABLE_H

#include "bulk/problems/problem.h"
#include "support/base/names.h"
#include "support/text/json_reader.h"

/* --- columns.c: which cell of a table's row holds what --- */

/* How to read a file. Each pointer is NULL unless the user chose. */
struct format_choice {
    const struct problem *problem;
    const char *puzzle_column;
    const char *answer_column;
    const char *records; /* the key of the array of rows in a JSON document */
    enum answer_kind expected;
    bool takes_bare_grids;      /* with no T and k: set for each file that may hold them */
    bool warns_of_model_column; /* a column is graded that the user has not named */

    /* For a table of answers. COLUMN_PUZZLE and `puzzle_column` are then those of the answers,
     * since that is the column that makes it a table, and COLUMN_QUESTION holds any puzzles. */
    bool holds_answers;
    const char *question_column; /* a name for it, besides the usual ones of a puzzle */
};

enum column {
    COLUMN_PUZZLE,
    COLUMN_K,
    COLUMN_ANSWER,
    COLUMN_PROBLEM,
    COLUMN_ERROR,
    COLUMN_SOLUTION, /* the table's own answers, even if another column is graded */
    COLUMN_QUESTION,
    COLUMN_KINDS
};

struct columns {
    size_t at[COLUMN_KINDS];    /* NOT_FOUND for a column that is not there */
    size_t rival[COLUMN_KINDS]; /* another that could have been meant */
    size_t matched;             /* 0 unless the puzzle is among them */
    size_t width;
};

/* Whether any cell has a name of the puzzle's column, as one of a header must. */
bool names_the_puzzle(const struct row *row, const struct format_choice *choice);

struct columns columns_of_header(const struct row *header, const struct format_choice *choice);

/* The names that a column of answers goes by, the best first, and then NULL. */
const char *answer_column_name(size_t rank);

/* With `warns_of_model_column`, the quoted name of a column that is not graded, but is named like
 * the answers of a model; or "". */
struct phrase find_model_column(const struct columns *columns, const struct row *header,
                                const struct format_choice *choice);

/* Which keys of JSON rows are columns. `choice` must outlive the result. */
struct json_columns columns_in_json(const struct format_choice *choice);

/* Puzzles, then perhaps solutions. */
struct columns columns_without_header(bool has_answers);

/* Says which columns are used, and warns if others also matched. */
void columns_describe(const struct columns *columns, const struct row *header, struct buffer *used,
                      struct buffer *warning);

/* --- table.c --- */

struct table {
    const struct format_choice *choice;
    bool wants_legal;
    bool is_json;
    struct csv_reader csv;
    struct json_reader json;
    struct columns columns;
    bool has_answers;
    const struct problem *usual_problem; /* of a row that names none */
    uint64_t first_line;                 /* those before it are the title and the header */
    struct buffer used;                  /* see columns_describe() */
    struct buffer warning;

    /* What detection saw. */
    bool has_header;
    bool is_doubtful;           /* its header may be a line of prose or of code */
    struct phrase model_column; /* see find_model_column() */
    bool opens_with_row;
    size_t good_samples;
    size_t bad_samples;
    bool are_rows_far;          /* in a JSON document, further in than it may look */
    struct error no_rows_fault; /* why a JSON document has no rows, or CSV is no table after all */
    bool is_broken;             /* that fault is a limit, or a mistake after the first line */

    /* If this is set, table_read() appends to it the answer_kind of each case. */
    struct buffer *kinds;
    bool reads_answers;
    uint64_t comments_offset; /* where the current run of comments starts */
    uint64_t comments_line;   /* the same; 0 outside such a run */
    struct row row;
    struct error quoting_fault; /* if the row has stray quotes */
    bool has_row;               /* it belongs to another problem than the rows before, and waits */
};

/* Looks at the start of `reader` without taking it, and sets `table->columns.matched` if a table is
 * there. Call table_close() whatever it returns. */
bool table_detect(struct table *table, struct reader *reader, bool is_json,
                  const struct format_choice *choice, struct error *error);

/* If `are_rows_far`, takes all that stands before the rows, and then detects again. */
bool table_reach_rows(struct table *table, struct error *error);

/* Reads like case_reader_read(), and may change `*problem` for the next call. */
enum row_status table_read(struct table *table, const struct problem **problem, void *cases,
                           size_t capacity, size_t *count, struct buffer *found,
                           struct error *error);

/* A row of a table of answers. A cell is empty if the row lacks it. */
struct answer_row {
    struct span answer;
    struct case_cells question; /* the case that the row says it answers */
    struct place place;
    struct span other_puzzle; /* from a second column that is named like one */
};

/* For a table that was detected with `choice->holds_answers`. */
enum row_status table_read_answer(struct table *table, struct answer_row *row, struct error *error);

/* Appends a cell or a line that holds one answer, as one line of bounded length. */
void add_answer_cell(struct buffer *found, struct span cell);

void table_close(struct table *table);

/* --- What the detection of a table and its reading both ask of a row --- */

/* The number of cells, without the empty ones at the end. */
static inline size_t filled_width(const struct row *row) {
    size_t width = row->count;
    while (width > 0 && span_trim(row->cells[width - 1]).size == 0)
        width--;
    return width;
}

/* Whether it starts like a comment. It may still turn out to be a header or a case. */
static inline bool row_is_comment(const struct row *row) {
    bool opens_with_empty_cell = row->count > 1 && row->cells[0].size == 0;
    return !opens_with_empty_cell && is_comment(span_trim(row->text));
}

/* The trimmed cell, which is empty if the table or the row lacks that column. */
ALWAYS_INLINE struct span table_cell(const struct table *table, const struct row *row,
                                     enum column column) {
    size_t at = table->columns.at[column];
    if (at >= row->count)
        return (struct span){"", 0};
    struct span cell = row->cells[at];
    bool is_trimmed = cell.size == 0 || (cell.data[0] > ' ' && cell.data[cell.size - 1] > ' ');
    return is_trimmed ? cell : span_trim(cell);
}

#endif

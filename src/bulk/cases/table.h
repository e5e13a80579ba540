/* Cases from the rows of a CSV or JSON table. */
#ifndef BULK_CASES_TABLE_H
#define BULK_CASES_TABLE_H

#include "bulk/cases/columns.h"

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
    bool are_rows_far; /* in a JSON document, further in than it may look */
    struct error
        no_rows_fault; /* why a JSON document has no rows, or why CSV is no table after all */
    bool is_broken;    /* that fault is a limit, or a mistake after the first line */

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

#endif

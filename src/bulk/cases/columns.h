/* Which cell of a table's row holds what. */
#ifndef BULK_CASES_COLUMNS_H
#define BULK_CASES_COLUMNS_H

#include "bulk/problems/problem.h"
#include "support/base/names.h"
#include "support/text/json_reader.h"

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

#endif

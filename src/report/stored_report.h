/*
 * One of our CSV reports, read back row by row, as often as needed. A spreadsheet may have saved it
 * since, so its columns are found by name, and its numbers are put back into plain digits.
 */
#ifndef REPORT_STORED_REPORT_H
#define REPORT_STORED_REPORT_H

#include "files/outcome.h"
#include "files/stream.h"
#include "support/base/names.h"
#include "support/base/span.h"
#include "support/io/spool.h"
#include "support/text/csv_reader.h"

/* --- spreadsheet.c --- */

/* What a spreadsheet does to the numbers of a report, and how much of that can be undone. */

#define SPREADSHEET_ADVICE "a spreadsheet has changed it, so import that column as text"

enum {
    DIGEST_SIZE = 16,
    DIGITS_ROOM = 24, /* for 16 digits and the separators that group them */
};

static inline size_t count_digits(struct span text) {
    size_t count = 0;
    while (count < text.size && is_digit(text.data[count]))
        count++;
    return count;
}

/* Puts a whole number or a digest back into plain digits, which then lie in `room`, and leaves any
 * other cell alone. False if digits are lost, or if the number can be read in two ways. */
bool restore_number(struct span *cell, bool is_digest, char delimiter, char room[DIGITS_ROOM]);

/* 0 for what is no number. */
double number_in(struct span cell);

/* Whether `cell` is what a spreadsheet, which keeps 15 digits, makes of a `digest` that reads as a
 * number. */
bool is_rounded_digest(struct span cell, struct span digest);

/* --- stored_report.c --- */

enum { MOST_COLUMNS = 32 }; /* our widest report has 12, and users add a few of their own */

enum column_kind {
    COLUMN_FOREIGN, /* one that the user has added */
    COLUMN_TEXT,
    COLUMN_NUMBER,   /* a spreadsheet may reformat the cells of this kind and those below */
    COLUMN_MEASURED, /* a time or a size, which differs from run to run */
    COLUMN_DIGEST,
};

/* The named columns, numbered in the order of the first header. */
struct report_columns {
    struct names names; /* in lower case */
    size_t count;
    enum column_kind kinds[MOST_COLUMNS];
    bool lists_failures;
    bool is_of_verify; /* then `solution` is its column `check`, and `file` its `subject` */
    /* Each is a column's number, or NOT_FOUND. */
    size_t package;
    size_t solution;
    size_t file;
    size_t case_number;
    size_t cases;
    size_t verdict;
    size_t message; /* or `error`, in a report of solve */
    size_t digest;
    size_t cpu_ms;
};

struct stored_report {
    const char *path;
    struct io *io;
    size_t strip; /* leading parts of each name to drop */

    struct report_columns columns;
    bool is_as_we_write; /* its header has commas and ends in LF */
    size_t cut_column;   /* of the last cell, if no line ending follows it; or NOT_FOUND */

    /* How the rows under the latest header are laid out. */
    size_t positions[MOST_COLUMNS];
    size_t width;   /* up to the last named column */
    bool is_padded; /* with spaces around the cells */
    uint64_t header_hash;

    bool is_started;
    bool is_regular;   /* a file that can be opened again */
    struct spool copy; /* of a pipe */
    struct stream stream;
    struct csv_reader csv;
    struct buffer key;
};

/* Its spans last until the next row is read. */
struct stored_row {
    uint64_t line;        /* 0 after the last row */
    struct span text;     /* as stored */
    struct span key;      /* the file; in a report of judge, the solution and a NUL come first */
    struct span message;  /* empty in a report without one */
    uint64_t case_number; /* 0 in a report without cases */
    struct span cells[MOST_COLUMNS];
    char digits[MOST_COLUMNS][DIGITS_ROOM];
};

struct stored_report stored_report_at(const char *path, struct io *io, size_t strip);

/* For a report of verify, these are the check, and the package with a slash and the subject. */
struct key_parts {
    struct span solution;
    struct span file;
};
struct key_parts parts_of_key(const struct stored_report *report, struct span key);

/* Starts, or starts again, at the first row. Idle workers of `pool` may read ahead, so close
 * `stream` before the pool ends. */
bool stored_report_rewind(struct stored_report *report, struct pool *pool, struct error *error);

bool stored_report_next(struct stored_report *report, struct stored_row *row, struct error *error);

void stored_report_close(struct stored_report *report);

/* For a word that is no verdict, and for a row of --failures, which names none. */
enum { UNKNOWN_VERDICT = VERDICT_COUNT };

/* An enum verdict, or UNKNOWN_VERDICT. A row of solve is `ok` or `bad-input`. The grades of verify
 * other than `ok` are numbered on after UNKNOWN_VERDICT. */
unsigned stored_row_verdict(const struct stored_report *report, const struct stored_row *row);

/* The word for any but UNKNOWN_VERDICT. */
const char *stored_verdict_name(const struct stored_report *report, unsigned verdict);

/* Rows of one file that have the same hash have the same cells, measurements aside. Rows that were
 * saved in different ways may have the same cells and different hashes. */
uint64_t stored_row_hash(const struct stored_report *report, const struct stored_row *row,
                         bool counts_cpu_ms);

#endif

/*
 * JSON as a table in which every row is an object, and so brings its own header. The rows stand one
 * on each line, or in a document: in an array, in an object that holds such an array, or one after
 * another.
 */
#ifndef SUPPORT_TEXT_JSON_READER_H
#define SUPPORT_TEXT_JSON_READER_H

#include "support/text/csv_reader.h"
#include "support/text/escape.h"
#include "support/text/json_scanner.h"
#include "support/text/scanner.h"

/* So many rows at the start of a table tell what it holds. */
enum { SAMPLE_ROWS = 10 };

enum key_use { KEY_IGNORED, KEY_WANTED, KEY_OF_PUZZLE };

/* Tells the reader which keys matter. */
struct json_columns {
    enum key_use (*use_of)(struct span key, const void *context);
    const void *context;
    const char *records; /* the key of the array of rows, or NULL for the first such array */
    const char *puzzle;  /* what faults call the key of the puzzle */
    bool (*is_worth_noting)(struct span ignored_key); /* may be NULL; see `noted_key` */
};

/* Where the reader stands. A copy of it, with buffers of its own, reads the same rows. */
struct json_position {
    bool is_document;
    struct lines lines;
    struct json_scanner scanner;
    size_t rows_depth;   /* of the array of rows while inside it, or else 0 */
    size_t passed_depth; /* likewise, of any other array */
    bool lacks_rows;     /* the current document has had no array of rows so far */
    struct place start;  /* of that document */
    struct phrase array_name;
    struct phrase rival_name; /* of a later array of rows, which was passed over */
};

struct json_reader {
    struct json_columns columns;
    struct json_position at;
    bool keeps_empty_rows; /* or else {} is passed over */
    uint64_t search_end;   /* the offset at which the search for an array stops with ROW_END */

    /* The last row: its wanted keys, and their values as text. null is empty, and an array is its
     * items, with "|" between inner arrays. */
    struct row keys;
    struct row values;
    struct place place;
    bool has_puzzle;         /* a key of the puzzle, whose value is not made of objects */
    struct phrase noted_key; /* quoted, or ""; only while `search_end` is set */
    bool has_same_keys;      /* as the row before, and none of them twice */

    struct json_shape shape;  /* of the last row, with the white space around it */
    uint64_t shape_lines;     /* line endings in it */
    struct place shape_brace; /* line endings before its brace, and the bytes since the last one */
    uint64_t unlike_rows;     /* since one last had the shape of the row before */

    struct buffer text;
    struct buffer members;
    struct buffer value_starts;
    struct buffer cells;
};

struct json_position json_start_of(struct reader *reader, bool is_document);
struct json_reader json_reader_at(struct json_position at, struct json_columns columns);

enum row_status json_reader_next(struct json_reader *reader, struct error *error);

/* In a document, passes all that stands before the next row, and then returns ROW_READ. */
enum row_status json_reader_find_row(struct json_reader *reader, struct error *error);

/* Faults if the last row has the key of this cell twice. */
bool json_reader_check_unique(const struct json_reader *reader, size_t cell, struct error *error);

void json_reader_free(struct json_reader *reader);

#endif

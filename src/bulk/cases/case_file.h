/*
 * The solved cases of one file, a part at a time, for code that reads it outside the pipeline:
 *
 *     bool ok = case_file_open(&file, ...);
 *     while (ok && case_file_next(&file, 256))
 *         ok = use(file.part, error);
 *     ok = ok && case_file_check(&file, error);
 *     case_file_close(&file);
 */
#ifndef BULK_CASES_CASE_FILE_H
#define BULK_CASES_CASE_FILE_H

#include "bulk/cases/table.h"
#include "files/stream.h"
#include "support/io/content.h"

/* --- case_reader.c --- */

/* Cases from judge text or from a table, whichever the content turns out to be. */

struct case_reader {
    const struct problem *problem; /* of the cases that come next */
    bool opens_like_input;
    bool is_report; /* one of our own */
    bool is_table;
    struct parser parser;
    struct table table;
};

/* Looks at the start of `reader` without taking it. Call case_reader_close() in any case. */
bool case_reader_open(struct case_reader *cases, struct reader *reader,
                      const struct format_choice *choice, bool wants_legal, struct error *error);

/* The rows of a JSON document may lie further in than case_reader_open() looks. This takes what
 * stands before them, and so learns their problem and columns. Reading does it too, if need be. */
bool case_reader_reach_rows(struct case_reader *cases, struct error *error);

/* The quoted name of a second array of rows in a JSON document, which was passed over; or "". It is
 * known once all cases are read. */
static inline struct phrase case_reader_unread_array(const struct case_reader *cases) {
    return cases->is_table ? cases->table.json.at.rival_name : (struct phrase){""};
}

/*
 * Appends up to `capacity` cases of the current problem to `out`, and sets `*count`, whatever the
 * status: a fault lies in the case after them. `found`, unless it is NULL, gets the answer cells of
 * a table.
 */
enum row_status case_reader_read(struct case_reader *cases, struct buffer *out, size_t capacity,
                                 size_t *count, struct buffer *found, struct error *error);

void case_reader_close(struct case_reader *cases);

/* --- case_file.c --- */

struct solved_cases {
    const struct problem *problem;
    const void *items;
    size_t count;
    uint64_t first_case;
};

struct case_file {
    /* The caller may change these after opening. */
    enum kernel kernel;
    bool passes_bad_rows; /* as `solve` does: such a row only takes up a case number */

    struct solved_cases part; /* lasts until the next call */
    struct case_reader reader;
    struct stream text;
    struct buffer items;
    enum row_status status;
    struct error error;
};

/* Both keep a pointer to `format`. Call case_file_close() whatever they return. The first takes any
 * compression, and "-" for standard input; the second takes plain bytes. */
bool case_file_open(struct case_file *file, const char *path, struct io *io,
                    const struct format_choice *format, bool wants_legal, struct error *error);
bool case_file_open_bytes(struct case_file *file, struct content bytes,
                          const struct format_choice *format, bool wants_legal,
                          struct error *error);

/* Reads and solves from 1 to `most` cases of one problem, into `part`. It returns false once all
 * cases before the end or a fault have been given. Then `part` is empty, and its `first_case` is
 * the number after the last. */
bool case_file_next(struct case_file *file, size_t most);

/* After the loop: false if a fault or an error ended it. */
bool case_file_check(const struct case_file *file, struct error *error);

/* Appends the solved cases of one legal input. */
bool load_cases(const struct problem *problem, struct content input, struct buffer *cases,
                struct error *error);

/* It also takes a zeroed one. */
void case_file_close(struct case_file *file);

#endif

/* Cases from judge text or from a table, whichever the content turns out to be. */
#ifndef BULK_CASES_CASE_READER_H
#define BULK_CASES_CASE_READER_H

#include "bulk/cases/table.h"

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

#endif

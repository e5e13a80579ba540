/* Reads the answers that somebody gave, for a few cases at a time: see struct found. */
#ifndef BULK_CASES_ANSWER_READER_H
#define BULK_CASES_ANSWER_READER_H

#include "bulk/cases/table.h"

struct answer_reader {
    bool is_by_lines; /* one line or one cell a case, as for a table, rather than tokens */
    struct scanner scanner;
    struct answer_table *table; /* if the answers have a header */
    struct phrase first_words;  /* the first line, if it may be a header that we do not know */
    const char *puzzle_column;  /* the user's name for it, or NULL; set it before the search */
    bool is_out_of_order; /* a row has another puzzle than its case, so no later row is read */
};

static inline struct answer_reader answer_reader_over(struct reader *reader, bool is_by_lines) {
    return (struct answer_reader){is_by_lines, .scanner = scanner_over(reader)};
}

/* Looks whether the answers are a table with the column `name`, or with a usual one if that is
 * NULL. If so, they are read from that column, and answer_reader_close() is due. */
bool answer_reader_find_column(struct answer_reader *answers, const char *name,
                               struct error *error);

/* Says that another column may be the one to grade; or it is empty. */
struct span answer_reader_warning(const struct answer_reader *answers);

void answer_reader_close(struct answer_reader *answers);

/* Appends what was given for these cases, which is less if the answers run out. With NULL for
 * `cases`, it takes the lines that belong to bad rows. */
bool answer_reader_take(struct answer_reader *answers, const struct problem *problem,
                        const void *cases, size_t count, struct buffer *found, struct error *error);

/* Faults if anything is left. */
bool answer_reader_end(struct answer_reader *answers, struct error *error);

#endif

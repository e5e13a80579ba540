/* Answers that somebody gave, cut to fit the cases as they come: see struct found. */
#ifndef SUITE_ANSWER_READER_H
#define SUITE_ANSWER_READER_H

#include "problems/problem.h"
#include "text/lines.h"

struct answer_reader {
    bool is_by_lines; /* one line a case, as for a table, rather than tokens */
    struct scanner scanner;
};

static inline struct answer_reader answer_reader_over(struct reader *reader, bool is_by_lines) {
    return (struct answer_reader){is_by_lines, scanner_over(reader)};
}

/* Appends what was given for these cases, which is less if the answers run out. */
bool answer_reader_take(struct answer_reader *answers, const struct problem *problem,
                        const void *cases, size_t count, struct buffer *found, struct error *error);

/* Faults if anything is left. */
bool answer_reader_end(struct answer_reader *answers, struct error *error);

#endif

/* Lines ended by LF, CRLF or CR, as tables are made of. */
#ifndef SUPPORT_TEXT_LINES_H
#define SUPPORT_TEXT_LINES_H

#include "support/io/read/reader.h"

enum { ROW_LIMIT = 1 << 20 }; /* holds a model's whole reply, and bounds the memory of a row */

/* Reading can go on after ROW_BAD, but not after ROW_BROKEN. */
enum row_status { ROW_READ, ROW_BAD, ROW_END, ROW_BROKEN };

struct lines {
    struct reader *reader;
    uint64_t number; /* of the line at the reader's position */
    bool skips_comments;
};

/* Offsets from the reader's position. They are equal if the line has no ending. */
struct line {
    size_t end;
    size_t next;
};

static inline struct lines lines_over(struct reader *reader) {
    return (struct lines){.reader = reader, .number = 1};
}

/* Measures the line that starts at offset `from`, without taking it. */
bool lines_peek(struct lines *lines, size_t from, struct line *line, struct error *error);

/* Takes blank lines, BOMs, Ctrl-Z and any comments that it skips, and measures the line after them.
 * Its `next` is 0 at the end. */
bool lines_peek_filled(struct lines *lines, struct line *line, struct error *error);

/* Takes the lines before the one with this number. */
bool lines_pass_to(struct lines *lines, uint64_t number, struct error *error);

/* Takes `count` lines, of which `last` is the last. */
static inline void lines_take(struct lines *lines, struct line last, uint64_t count) {
    lines->reader->next += last.next;
    lines->number += count;
}

#endif

/* JSON Lines, seen as a table in which every row brings its own header. */
#ifndef TEXT_JSONL_READER_H
#define TEXT_JSONL_READER_H

#include "text/csv_reader.h"

/* Set `lines`, and zero the rest. */
struct jsonl_reader {
    struct lines lines;
    struct buffer text;
    struct buffer cells; /* the keys, then their values */
};

/* Values come as text: null is empty, and an array is its items, with "|" between inner arrays. */
enum row_status jsonl_reader_next(struct jsonl_reader *reader, struct row *keys, struct row *values,
                                  struct error *error);

void jsonl_reader_free(struct jsonl_reader *reader);

#endif

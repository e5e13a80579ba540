#ifndef TEXT_CSV_READER_H
#define TEXT_CSV_READER_H

#include "base/buffer.h"
#include "text/lines.h"

/* It lasts until the next row is read. */
struct row {
    const struct span *cells;
    size_t count;
    struct span text; /* as stored, without its line ending */
    uint64_t line;
    bool has_line_ending;
};

/* Set `lines` and `delimiter`, and zero the rest. */
struct csv_reader {
    struct lines lines;
    char delimiter;
    struct buffer cells;
    struct buffer unquoted;
};

/* Reads the next row that is not a blank line. */
enum row_status csv_reader_next(struct csv_reader *reader, struct row *row, struct error *error);

/* Where a cell of the row just read starts. */
struct place csv_reader_place(const struct csv_reader *reader, const struct row *row, size_t cell);

void csv_reader_free(struct csv_reader *reader);

#endif

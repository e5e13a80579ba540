#ifndef SUPPORT_TEXT_CSV_READER_H
#define SUPPORT_TEXT_CSV_READER_H

#include "support/base/buffer.h"
#include "support/text/lines.h"

enum { CELL_LIMIT = 1 << 14 }; /* in a row: as many as a spreadsheet has columns */

/* Its cells and text last until the next row is read. */
struct row {
    const struct span *cells;
    size_t count;
    struct span text; /* as stored, without its line ending */
    uint64_t line;
    bool has_line_ending;
    bool has_stray_quotes;
};

struct csv_reader {
    struct lines lines;
    char delimiter;
    struct buffer cells;
    struct buffer unquoted;
};

static inline struct csv_reader csv_reader_over(struct reader *reader, char delimiter) {
    return (struct csv_reader){.lines = lines_over(reader), .delimiter = delimiter};
}

/* Reads the next row that is not a blank line. */
enum row_status csv_reader_next(struct csv_reader *reader, struct row *row, struct error *error);

/* Goes back into the row just read, whatever its status, so that only its first line is taken. */
void csv_reader_keep_first_line(struct csv_reader *reader, const struct row *row);

/*
 * Reads the row again after a fault, with stray quotes as part of their cells. Quotes inside a cell
 * stay as they are stored. Where that could be done in two ways, the row must get `width` cells,
 * unless that is 0. If it returns false, nothing has changed.
 */
bool csv_reader_allow_stray_quotes(struct csv_reader *reader, struct row *row, size_t width);

/* Where a cell of the row just read starts. */
struct place csv_reader_place(const struct csv_reader *reader, const struct row *row, size_t cell);

void csv_reader_free(struct csv_reader *reader);

#endif

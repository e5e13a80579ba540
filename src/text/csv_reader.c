/* A line without quotes is simply split. libcsv reads every other, and owns their diagnosis. */
#include "text/csv_reader.h"

#include <csv.h>

enum { CELL_LIMIT = 1 << 14 }; /* as many as a spreadsheet has columns */

/* Declines a line that has quotes, or very many cells. */
static bool split_plain(struct csv_reader *reader, struct span text) {
    enum { PLAIN_CELL_LIMIT = 64 };
    if (memchr(text.data, '"', text.size) ||
        !buffer_reserve(&reader->cells, PLAIN_CELL_LIMIT * sizeof(struct span)))
        return false;
    struct span *cells = BUFFER_ITEMS(&reader->cells, struct span);
    for (size_t count = 0; count < PLAIN_CELL_LIMIT; count++) {
        const char *end = memchr(text.data, reader->delimiter, text.size);
        cells[count] = end ? span_between(text.data, end) : text;
        if (!end) {
            reader->cells.size = (count + 1) * sizeof(struct span);
            return true;
        }
        text = span_after(text, cells[count].size + 1);
    }
    return false;
}

struct quoted_row {
    struct csv_reader *reader;
    size_t cell_count;
    bool has_ended;
};

static void take_cell(void *text, size_t size, void *context) {
    struct quoted_row *row = context;
    if (++row->cell_count > CELL_LIMIT)
        return;
    buffer_append(&row->reader->unquoted, text, size);
    buffer_append(&row->reader->cells, &(struct span){NULL, size}, sizeof(struct span));
}

static void end_row(int ending, void *context) {
    (void)ending;
    ((struct quoted_row *)context)->has_ended = true;
}

/* libcsv would trim spaces and tabs, though a tab may be the delimiter and a name may end in one.
 */
static int is_never_space(unsigned char c) {
    (void)c;
    return 0;
}

static int is_plain_space(unsigned char c) {
    return c == ' ';
}

static void point_cells_at_text(struct csv_reader *reader) {
    struct span *cells = BUFFER_ITEMS(&reader->cells, struct span);
    const char *text = buffer_span(&reader->unquoted).data;
    for (size_t i = 0; i < BUFFER_COUNT(&reader->cells, struct span); text += cells[i++].size)
        cells[i].data = text;
}

/* Feeds lines to libcsv until the row ends, and sets `line` to the last of `line_count`. */
static enum row_status feed_lines(struct csv_parser *parser, struct quoted_row *row,
                                  struct line *line, uint64_t *line_count, struct error *error) {
    struct lines *lines = &row->reader->lines;
    for (size_t from = 0;; from = line->next, ++*line_count) {
        if (from > 0 && !lines_peek(lines, from, line, error))
            return ROW_BROKEN;
        bool is_last = line->next == line->end || lines->reader->next[line->end] > '\r';
        size_t size = (is_last ? line->end : line->next) - from;
        size_t fed = csv_parse(parser, lines->reader->next + from, size, take_cell, end_row, row);
        if (csv_error(parser) == CSV_EPARSE) {
            FAULT_AT(error, ((struct place){lines->number, from > 0 ? 1 : fed + 1}),
                     "found a stray or unclosed quote, expected quotes around a whole cell");
            return ROW_BAD;
        }
        if (fed < size) {
            OUT_OF_MEMORY(error);
            return ROW_BROKEN;
        }
        if (row->has_ended || (is_last && csv_fini(parser, take_cell, end_row, row) == 0))
            return ROW_READ;
        if (is_last) {
            FAULT_AT(error, ((struct place){lines->number, 1}),
                     "found the end of the input, expected a closing quote");
            return ROW_BAD;
        }
    }
}

static enum row_status parse_quoted(struct csv_reader *reader, int (*is_padding)(unsigned char),
                                    struct line *line, uint64_t *line_count, struct error *error) {
    struct quoted_row row = {.reader = reader};
    struct csv_parser parser;
    (void)csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI); /* fails only for NULL */
    csv_set_delim(&parser, (unsigned char)reader->delimiter);
    csv_set_space_func(&parser, is_padding);
    reader->cells.size = reader->unquoted.size = 0;
    struct line last = *line;
    uint64_t count = 1;
    enum row_status status = feed_lines(&parser, &row, &last, &count, error);
    csv_free(&parser);

    if (!buffer_check(&reader->cells, error) || !buffer_check(&reader->unquoted, error))
        return ROW_BROKEN;
    if (status != ROW_READ) /* an open quote must not swallow the rows after it */
        return status;
    *line = last;
    *line_count = count;
    point_cells_at_text(reader);
    if (row.cell_count <= CELL_LIMIT)
        return ROW_READ;
    FAULT_AT(error, ((struct place){reader->lines.number, 1}),
             "found %zu cells, expected at most %d", row.cell_count, CELL_LIMIT);
    return ROW_BAD;
}

enum row_status csv_reader_next(struct csv_reader *reader, struct row *row, struct error *error) {
    struct lines *lines = &reader->lines;
    struct line line;
    if (!lines_peek_filled(lines, &line, error))
        return ROW_BROKEN;
    if (line.next == 0)
        return ROW_END;

    enum row_status status = ROW_READ;
    uint64_t line_count = 1;
    reader->cells.size = 0;
    if (!split_plain(reader, (struct span){lines->reader->next, line.end})) {
        status = parse_quoted(reader, is_never_space, &line, &line_count, error);
        if (status == ROW_BAD) /* people do put spaces around their quotes */
            status = parse_quoted(reader, is_plain_space, &line, &line_count, error);
    }
    if (status == ROW_BROKEN)
        return status;
    *row = (struct row){BUFFER_ITEMS(&reader->cells, struct span),
                        status == ROW_READ ? BUFFER_COUNT(&reader->cells, struct span) : 0,
                        {lines->reader->next, line.end},
                        lines->number,
                        line.next > line.end};
    lines_take(lines, line, line_count);
    return status;
}

struct place csv_reader_place(const struct csv_reader *reader, const struct row *row, size_t cell) {
    struct place place = {row->line, 1};
    bool is_quoted = false;
    for (size_t i = 0; i < row->text.size && cell > 0; i++) {
        char c = row->text.data[i];
        is_quoted ^= c == '"';
        cell -= !is_quoted && c == reader->delimiter;
        place = c == '\n' ? (struct place){place.line + 1, 1}
                          : (struct place){place.line, place.column + 1};
    }
    return place;
}

void csv_reader_free(struct csv_reader *reader) {
    buffer_free(&reader->cells);
    buffer_free(&reader->unquoted);
}

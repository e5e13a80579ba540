/* libcsv reads every row that the fast path declines, and owns its diagnosis. */
#include "support/text/csv_reader.h"

#include <csv.h>

#include "support/text/byte_masks.h"
#include "support/text/scanner.h"

/* ---- The fast path ---- */

enum { CLEAN_CELL_LIMIT = 256 };

/* Gives the delimiters, quotes, CRs and LFs of a text one by one. */
enum { STRIDE = 4 * BLOCK_SIZE };
struct stops {
    const char *next; /* the first byte that has not been looked at */
    const char *end;  /* a stride before the end of the text */
    uint64_t mask;    /* of those that are left in the stride before `next` */
    char delimiter;
};

/* NULL when there are no more. */
ALWAYS_INLINE const char *next_stop(struct stops *stops) {
    for (; stops->mask == 0; stops->next += STRIDE) {
        if (stops->next >= stops->end)
            return NULL;
#pragma GCC unroll 4
        for (size_t at = 0; at < STRIDE; at += BLOCK_SIZE) {
            byte_block block = block_at(stops->next + at);
            stops->mask |= mask_of((block == (uint8_t)stops->delimiter) | (block == '"') |
                                   (block == '\n') | (block == '\r'))
                           << at;
        }
    }
    const char *stop = stops->next - STRIDE + first_in(stops->mask);
    stops->mask &= stops->mask - 1;
    return stop;
}

/* Passes a quoted cell, and counts its line endings and doubled quotes. Returns the stop that
 * directly follows its closing quote, or NULL. */
ALWAYS_INLINE const char *pass_quoted(struct stops *stops, uint64_t *lines, size_t *doubled) {
    for (const char *stop; (stop = next_stop(stops));) {
        if (*stop != '"') {
            *lines += *stop == '\n' || (*stop == '\r' && stop[1] != '\n');
            continue;
        }
        if (next_stop(stops) != stop + 1)
            return NULL;
        if (stop[1] != '"')
            return stop + 1;
        ++*doubled;
    }
    return NULL;
}

/* Copies each cell that has doubled quotes, and makes them single. */
static void undouble_quotes(struct csv_reader *reader, const struct row *row) {
    struct span *cells = BUFFER_ITEMS(&reader->cells, struct span);
    reader->unquoted.size = 0;
    char *out = buffer_reserve(&reader->unquoted, row->text.size);
    for (struct span *cell = cells; cell < cells + row->count; cell++) {
        const char *start = out;
        const char *quote = memchr(cell->data, '"', cell->size);
        if (!quote)
            continue;
        for (struct span rest = *cell;; quote = memchr(rest.data, '"', rest.size)) {
            size_t size = quote ? (size_t)(quote + 1 - rest.data) : rest.size;
            out = mempcpy(out, rest.data, size);
            if (!quote)
                break;
            rest = span_after(rest, size + 1);
        }
        *cell = span_between(start, out);
    }
}

static bool opens_plainly(struct span text) {
    return span_trim(text).size > 0 && file_mark_size(text) == 0;
}

/* Takes a row that is well formed, and lies in the window with room to spare. */
static inline bool take_clean_row(struct csv_reader *reader, struct row *row) {
    struct reader *in = reader->lines.reader;
    const char *at = in->next;
    if (in->end - at <= STRIDE || reader->cells.capacity < CLEAN_CELL_LIMIT * sizeof(struct span))
        return false;
    struct stops stops = {at, at + smaller((size_t)(in->end - at), ROW_LIMIT) - STRIDE, 0,
                          reader->delimiter};
    struct span *cells = BUFFER_ITEMS(&reader->cells, struct span);
    uint64_t lines = 1;
    size_t doubled = 0;
    size_t count = 0;
    for (;; at++) {
        const char *stop = next_stop(&stops);
        if (!stop || count == CLEAN_CELL_LIMIT)
            return false;
        if (*at != '"') {
            cells[count++] = span_between(at, stop);
        } else if ((stop = pass_quoted(&stops, &lines, &doubled))) {
            cells[count++] = span_between(at + 1, stop - 1);
        } else {
            return false;
        }
        at = stop;
        if (*at != stops.delimiter)
            break;
    }
    *row = (struct row){.cells = cells,
                        .count = count,
                        .text = span_between(in->next, at),
                        .line = reader->lines.number,
                        .has_line_ending = true};
    if ((*at != '\n' && *at != '\r') || (!is_visible(*in->next) && !opens_plainly(row->text)))
        return false;
    if (doubled > 0)
        undouble_quotes(reader, row);
    in->next = at + (at[0] == '\r' && at[1] == '\n' ? 2 : 1);
    reader->lines.number += lines;
    return true;
}

/* ---- Any row ---- */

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

/* Keeps libcsv from trimming: a tab may be the delimiter, and a name may end in a space. */
static int is_never_space(unsigned char c) {
    (void)c;
    return 0;
}

static int is_plain_space(unsigned char c) {
    return c == ' ';
}

/* Feeds lines to libcsv until the row ends, and then sets `line` to the last of `line_count`. Both
 * stay as they are if it never does, since an open quote must not swallow the rows after it. */
static enum row_status parse_quoted(struct csv_reader *reader, int (*is_padding)(unsigned char),
                                    struct line *line, uint64_t *line_count, struct error *error) {
    struct lines *lines = &reader->lines;
    struct quoted_row row = {.reader = reader};
    __attribute__((cleanup(csv_free))) struct csv_parser parser;
    (void)csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI); /* fails only for NULL */
    csv_set_delim(&parser, (unsigned char)reader->delimiter);
    csv_set_space_func(&parser, is_padding);
    reader->cells.size = reader->unquoted.size = 0;
    struct line last = *line;
    uint64_t count = 1;
    for (size_t from = 0;; from = last.next, count++) {
        if (from > 0 && !lines_peek(lines, from, &last, error))
            return ROW_BROKEN;
        bool is_last = last.next == last.end || lines->reader->next[last.end] > '\r';
        size_t size = (is_last ? last.end : last.next) - from;
        size_t fed = csv_parse(&parser, lines->reader->next + from, size, take_cell, end_row, &row);
        if (csv_error(&parser) == CSV_EPARSE) {
            FAULT_AT(error, ((struct place){lines->number, from > 0 ? 1 : fed + 1}),
                     "found a stray or unclosed quote, expected quotes around a whole cell");
            return ROW_BAD;
        }
        if (fed < size)
            out_of_memory();
        if (row.has_ended || (is_last && csv_fini(&parser, take_cell, end_row, &row) == 0))
            break;
        if (is_last) {
            FAULT_AT(error, ((struct place){lines->number, 1}),
                     "found the end of the input, expected a closing quote");
            return ROW_BAD;
        }
    }

    *line = last;
    *line_count = count;
    struct span *cells = BUFFER_ITEMS(&reader->cells, struct span);
    const char *text = buffer_span(&reader->unquoted).data;
    for (size_t i = 0; i < BUFFER_COUNT(&reader->cells, struct span); text += cells[i++].size)
        cells[i].data = text;
    if (row.cell_count <= CELL_LIMIT)
        return ROW_READ;
    FAULT_AT(error, ((struct place){lines->number, 1}), "found %zu cells, expected at most %d",
             row.cell_count, CELL_LIMIT);
    return ROW_BAD;
}

__attribute__((noinline)) static enum row_status
read_any_row(struct csv_reader *reader, struct row *row, struct error *error) {
    struct lines *lines = &reader->lines;
    struct line line;
    *row = (struct row){.text = {"", 0}};
    if (!lines_peek_filled(lines, &line, error))
        return ROW_BROKEN;
    if (line.next == 0)
        return ROW_END;

    uint64_t line_count = 1;
    reader->cells.size = 0;
    buffer_reserve(&reader->cells, CLEAN_CELL_LIMIT * sizeof(struct span)); /* for the fast path */
    enum row_status status = parse_quoted(reader, is_never_space, &line, &line_count, error);
    if (status == ROW_BAD) /* people do put spaces around their quotes */
        status = parse_quoted(reader, is_plain_space, &line, &line_count, error);
    *row = (struct row){.cells = BUFFER_ITEMS(&reader->cells, struct span),
                        .count = status == ROW_READ ? BUFFER_COUNT(&reader->cells, struct span) : 0,
                        .text = {lines->reader->next, line.end},
                        .line = lines->number,
                        .has_line_ending = line.next > line.end};
    lines_take(lines, line, line_count);
    return status;
}

enum row_status csv_reader_next(struct csv_reader *reader, struct row *row, struct error *error) {
    return take_clean_row(reader, row) ? ROW_READ : read_any_row(reader, row, error);
}

/* Nothing has been read since the row was, so it is still in the window. */
static void go_back(struct csv_reader *reader, const struct row *row) {
    reader->lines.reader->next = row->text.data;
    reader->lines.number = row->line;
}

void csv_reader_keep_first_line(struct csv_reader *reader, const struct row *row) {
    struct line first;
    struct error ignored; /* the line has been measured before */
    go_back(reader, row);
    if (lines_peek(&reader->lines, 0, &first, &ignored))
        lines_take(&reader->lines, first, 1);
}

/* ---- Stray quotes ---- */

struct loose_split {
    struct span text; /* from the row on */
    char delimiter;
    bool pairs_quotes; /* "a "b", c" is one cell, if that is all on one line */
    size_t at;
    bool has_guessed;
    bool has_open_quote;
    size_t width;      /* of the table, or 0 */
    size_t long_cells; /* that go on past their line */
    bool has_run_on;   /* into the rows below, to judge by its cells */
};

static bool is_line_end(struct span text, size_t at) {
    return at == text.size || text.data[at] == '\n' || text.data[at] == '\r';
}

static bool is_cell_end(const struct loose_split *split, size_t at) {
    return is_line_end(split->text, at) || split->text.data[at] == split->delimiter;
}

static bool is_closing_quote(const struct loose_split *split, size_t at) {
    return at < split->text.size && split->text.data[at] == '"' &&
           is_cell_end(split, after_spaces(split->text, at + 1));
}

/* Only a cell whose quotes are all in order may go on past its line. So a stray quote never
 * swallows the rows after it. */
static struct span take_loose_cell(struct loose_split *split) {
    struct span text = split->text;
    size_t start = split->at;
    size_t opening = after_spaces(text, start);
    if (opening < text.size && text.data[opening] == '"') {
        size_t at = opening + 1;
        while (at < text.size &&
               (text.data[at] != '"' || span_starts_with(span_after(text, at), "\"\"")))
            at += text.data[at] == '"' ? 2 : 1;
        if (is_closing_quote(split, at)) {
            struct span cell = span_between(text.data + opening + 1, text.data + at);
            split->long_cells +=
                memchr(cell.data, '\n', cell.size) || memchr(cell.data, '\r', cell.size);
            split->at = after_spaces(text, at + 1);
            return cell;
        }
        split->has_guessed = true;
        split->has_open_quote |= at == text.size;
        for (at = opening + 1; split->pairs_quotes && !is_line_end(text, at); at++)
            if (is_closing_quote(split, at)) {
                split->at = at;
                break;
            }
    }
    while (!is_cell_end(split, split->at))
        split->at++;
    return span_between(text.data + start, text.data + split->at);
}

/* Counts the cells up to the end of the row, and stores them unless `cells` is NULL. A stray quote
 * at each end of every line would chain all the lines together, so it gives up early on those. */
static size_t split_loosely(struct loose_split *split, struct buffer *cells) {
    enum { MOST_LONG_CELLS = 32 };
    for (size_t count = 1;; count++, split->at++) {
        struct span cell = take_loose_cell(split);
        if (cells)
            buffer_append(cells, &cell, sizeof cell);
        bool is_surplus = split->width > 0 && count > split->width && span_trim(cell).size > 0;
        split->has_run_on = split->long_cells > (is_surplus ? 0 : MOST_LONG_CELLS);
        if (is_line_end(split->text, split->at) || count > CELL_LIMIT || split->has_run_on)
            return count;
    }
}

/* A quote that is never closed may also be a file that was cut, or a cell that is too long. */
static bool is_believable(struct loose_split split, size_t count) {
    if (count > CELL_LIMIT || split.at > ROW_LIMIT || split.has_run_on ||
        (split.has_guessed && split.width > 0 && count != split.width))
        return false;
    if (!split.has_open_quote)
        return true;
    if (split.at == split.text.size || split.text.size <= ROW_LIMIT)
        return split.at < split.text.size;
    split.at += span_starts_with(span_after(split.text, split.at), "\r\n") ? 2 : 1;
    return split_loosely(&split, NULL) == count;
}

/* Takes the lines that the first `size` bytes reach into. */
static bool take_lines(struct lines *lines, size_t size, struct line *last) {
    struct error ignored; /* it is met again */
    uint64_t count = 0;
    *last = (struct line){0, 0};
    do {
        if (!lines_peek(lines, last->next, last, &ignored))
            return false;
        count++;
    } while (last->end < size);
    lines_take(lines, *last, count);
    return true;
}

/* Takes the row if one of the two ways to read stray quotes gives a believable one. */
static bool take_loose_row(struct csv_reader *reader, struct span text, size_t width,
                           struct row *row, bool *has_run_on) {
    for (int pairs_quotes = 1; pairs_quotes >= 0; pairs_quotes--) {
        struct loose_split split = {.text = text,
                                    .delimiter = reader->delimiter,
                                    .pairs_quotes = pairs_quotes,
                                    .width = width};
        struct line last;
        reader->cells.size = 0;
        size_t count = split_loosely(&split, &reader->cells);
        *has_run_on |= split.has_run_on;
        if (!is_believable(split, count) || !take_lines(&reader->lines, split.at, &last))
            continue;
        row->cells = BUFFER_ITEMS(&reader->cells, struct span);
        row->count = count;
        row->text.size = last.end;
        row->has_line_ending = last.next > last.end;
        row->has_stray_quotes = true;
        return true;
    }
    return false;
}

bool csv_reader_allow_stray_quotes(struct csv_reader *reader, struct row *row, size_t width) {
    enum { VIEW_SIZE = ROW_LIMIT + sizeof "\r\n" };
    if (!memchr(row->text.data, '"', row->text.size))
        return false;
    go_back(reader, row);
    struct span text = reader_peek(reader->lines.reader, VIEW_SIZE);
    text.size = smaller(text.size, VIEW_SIZE);
    row->text.data = text.data;
    struct span first_line = {text.data, smaller(row->text.size + 1, text.size)};
    bool has_run_on = false;
    if (take_loose_row(reader, text, width, row, &has_run_on) ||
        (has_run_on && take_loose_row(reader, first_line, width, row, &has_run_on)))
        return true;
    csv_reader_keep_first_line(reader, row);
    return false;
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

#include "report/history.h"

#include "support/text/csv_reader.h"
#include "support/text/escape.h"

struct history_row history_row_at(time_t start) {
    struct history_row row = {.figures[FIGURE_STATUS] = NIGHT_FAILED};
    struct tm parts;
    if (gmtime_r(&start, &parts))
        (void)strftime(row.time, sizeof row.time, "%Y-%m-%dT%H:%M:%SZ", &parts);
    for (enum figure figure = FIGURE_FILES; figure < FIGURE_COUNT; figure++)
        row.figures[figure] = UNKNOWN;
    return row;
}

/* Without strtod(), which on 3,000 rows would take longer than all the rest of a small night. */
static bool parse_figure(struct span cell, double *figure) {
    *figure = UNKNOWN;
    if (cell.size == 0)
        return true;
    uint64_t whole;
    uint64_t fraction = 0;
    if (!span_to_number(span_cut(&cell, '.'), &whole) ||
        (cell.size > 0 && !span_to_number(cell, &fraction)))
        return false;
    double scale = 1;
    for (size_t i = 0; i < cell.size; i++)
        scale *= 10;
    *figure = (double)whole + (double)fraction / scale;
    return true;
}

static bool parse_row(const struct row *cells, struct history_row *row) {
    struct span time = span_trim(cells->cells[0]);
    for (enum figure figure = 0; figure < FIGURE_COUNT; figure++)
        row->figures[figure] = UNKNOWN;
    *(char *)mempcpy(row->time, time.data, smaller(time.size, sizeof row->time - 1)) = '\0';
    for (size_t i = 1; i < cells->count; i++) {
        struct span cell = span_trim(cells->cells[i]);
        if (i <= FIGURE_COUNT ? !parse_figure(cell, &row->figures[i - 1]) : cell.size > 0)
            return false;
    }
    return row->figures[FIGURE_STATUS] != UNKNOWN;
}

bool history_parse(struct history *history, struct error *error) {
    struct buffer *text = &history->text;
    if (text->size == 0)
        buffer_puts(text, HISTORY_HEADER "\n");
    else if (text->data[text->size - 1] != '\n')
        buffer_putc(text, '\n');
    struct reader reader;
    reader_open_span(&reader, buffer_span(text));
    AUTO_FREE(csv_reader) csv = csv_reader_over(&reader, ',');
    struct row cells;
    if (csv_reader_next(&csv, &cells, error) == ROW_BROKEN)
        return false;
    struct span names = span_of(HISTORY_HEADER);
    bool is_ours = true;
    for (size_t i = 0; i < cells.count; i++)
        is_ours &= span_equals_any_case(span_trim(cells.cells[i]), span_cut(&names, ','));
    if (!is_ours || names.size > 0)
        return FAULT(error, "found %s, expected " HISTORY_HEADER ": mend the file, or move it away",
                     quote(cells.text).text);
    for (;;) {
        enum row_status status = csv_reader_next(&csv, &cells, error);
        if (status == ROW_END)
            return true;
        struct history_row row;
        if (status == ROW_READ && parse_row(&cells, &row))
            buffer_append(&history->rows, &row, sizeof row);
        else
            history->bad_rows++;
        if (status == ROW_BROKEN)
            return false;
    }
}

void history_add(struct history *history, const struct history_row *row) {
    buffer_append(&history->rows, row, sizeof *row);
    buffer_puts(&history->text, row->time);
    for (enum figure figure = 0; figure < FIGURE_COUNT; figure++) {
        buffer_putc(&history->text, ',');
        if (row->figures[figure] != UNKNOWN)
            buffer_printf(&history->text, "%.*f", figure < FIGURE_WALL_SECONDS ? 0 : 3,
                          row->figures[figure]);
    }
    buffer_putc(&history->text, '\n');
}

void history_drop_last(struct history *history) {
    history->rows.size -= sizeof(struct history_row);
    const char *end = memrchr(history->text.data, '\n', history->text.size - 1);
    buffer_commit(&history->text, end + 1);
}

void history_free(struct history *history) {
    buffer_free(&history->text);
    buffer_free(&history->rows);
}

#include "report/history.h"

#include "base/utf8.h"
#include "text/escape.h"

struct history_row history_row_at(time_t start) {
    struct history_row row = {.figures[FIGURE_STATUS] = NIGHT_FAILED};
    struct tm parts;
    if (gmtime_r(&start, &parts))
        (void)strftime(row.time, sizeof row.time, "%Y-%m-%dT%H:%M:%SZ", &parts);
    for (enum figure figure = FIGURE_FILES; figure < FIGURE_COUNT; figure++)
        row.figures[figure] = UNKNOWN;
    return row;
}

/* strtod() would take longer on 3,000 rows than the rest of a small night does. */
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

static bool parse_row(struct span line, struct history_row *row) {
    struct span time = span_cut(&line, ',');
    *row = (struct history_row){0};
    memcpy(row->time, time.data, smaller(time.size, sizeof row->time - 1));
    for (enum figure figure = 0; figure < FIGURE_COUNT; figure++)
        if (!parse_figure(span_cut(&line, ','), &row->figures[figure]))
            return false;
    return line.size == 0 && row->figures[FIGURE_STATUS] != UNKNOWN;
}

bool history_parse(struct history *history, struct error *error) {
    struct buffer *text = &history->text;
    if (text->size == 0)
        buffer_puts(text, HISTORY_HEADER "\n");
    else if (text->data[text->size - 1] != '\n')
        buffer_putc(text, '\n');
    if (!buffer_check(text, error))
        return false;
    struct span rest = buffer_span(text);
    rest = span_after(rest, span_starts_with(rest, UTF8_BOM) ? UTF8_BOM_SIZE : 0);
    struct span header = span_trim(span_cut(&rest, '\n'));
    if (!span_equals_any_case(header, span_of(HISTORY_HEADER)))
        return FAULT(error, "found %s, expected " HISTORY_HEADER ": mend the file, or move it away",
                     quote(header).text);
    while (rest.size > 0) {
        struct span line = span_trim(span_cut(&rest, '\n'));
        struct history_row row;
        if (parse_row(line, &row))
            buffer_append(&history->rows, &row, sizeof row);
        else
            history->bad_rows += line.size > 0;
    }
    return buffer_check(&history->rows, error);
}

bool history_add(struct history *history, const struct history_row *row, struct error *error) {
    buffer_append(&history->rows, row, sizeof *row);
    buffer_puts(&history->text, row->time);
    for (enum figure figure = 0; figure < FIGURE_COUNT; figure++) {
        buffer_putc(&history->text, ',');
        if (row->figures[figure] != UNKNOWN)
            buffer_printf(&history->text, "%.*f", figure < FIGURE_WALL_SECONDS ? 0 : 3,
                          row->figures[figure]);
    }
    buffer_putc(&history->text, '\n');
    return buffer_check(&history->rows, error) && buffer_check(&history->text, error);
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

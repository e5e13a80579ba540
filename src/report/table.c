#include "report/table.h"

#include "report/page.h"
#include "support/text/escape.h"

enum { WIDEST_COLUMN = 100 }; /* a longer name pushes the rest of its own line, not of every line */

/* A cell that is shown. A renderer gets them row by row, the headings first. */
struct placed_cell {
    struct cell cell;
    const struct table_column *column;
    size_t x;
    bool is_heading;
    bool ends_row;
};

/* How many characters a terminal shows for the text. */
static size_t shown_length(const char *text) {
    AUTO_FREE(buffer) shown = {0};
    size_t length = 0;
    add_escaped(&shown, span_of(text), ESCAPE_CONTROLS);
    for (size_t i = 0; i < shown.size; i++)
        length += ((uint8_t)shown.data[i] & 0xC0) != 0x80;
    return length;
}

static void draw_on_terminal(struct buffer *out, const struct placed_cell *cells, size_t count) {
    size_t *widths = allocate(count, sizeof *widths);
    size_t spaces = 0; /* they wait for some text, so that no line ends in them */
    for (const struct placed_cell *at = cells; at < cells + count; at++)
        widths[at->x] = larger(widths[at->x], smaller(shown_length(at->cell.text), WIDEST_COLUMN));
    for (const struct placed_cell *at = cells; at < cells + count; at++) {
        size_t width = at->column->width > 0 ? at->column->width : widths[at->x];
        size_t padding = width - smaller(shown_length(at->cell.text), width);
        spaces = at->x == 0 ? 0 : spaces + 2 - at->column->is_close;
        spaces += at->column->is_number ? padding : 0;
        if (*at->cell.text) {
            buffer_printf(out, "%*s", (int)spaces, "");
            if (at->cell.tone != TONE_PLAIN)
                add_tone(out, at->cell.tone);
            add_escaped(out, span_of(at->cell.text), ESCAPE_CONTROLS);
            if (at->cell.tone != TONE_PLAIN)
                add_tone(out, TONE_PLAIN);
            spaces = 0;
        }
        spaces += at->column->is_number ? 0 : padding;
        buffer_puts(out, at->ends_row ? "\n" : "");
    }
    free(widths);
}

/* The span's fence is longer than any run of backticks in it. */
void add_code_span(struct buffer *out, struct span text, bool is_in_table) {
    size_t fence = 1;
    for (size_t i = 0, run = 0; i < text.size; i++) {
        run = text.data[i] == '`' ? run + 1 : 0;
        fence = larger(fence, run + 1);
    }
    for (size_t i = 0; i < fence; i++)
        buffer_putc(out, '`');
    buffer_puts(out, fence > 1 ? " " : "");
    for (const char *bar; is_in_table && (bar = memchr(text.data, '|', text.size)) != NULL;) {
        add_escaped(out, span_between(text.data, bar), ESCAPE_CONTROLS);
        buffer_puts(out, "\\|");
        text = span_between(bar + 1, text.data + text.size);
    }
    add_escaped(out, text, ESCAPE_CONTROLS);
    buffer_puts(out, fence > 1 ? " " : "");
    for (size_t i = 0; i < fence; i++)
        buffer_putc(out, '`');
}

static void draw_in_markdown(struct buffer *out, const struct placed_cell *cells, size_t count) {
    buffer_putc(out, '\n');
    for (const struct placed_cell *at = cells; at < cells + count; at++) {
        buffer_puts(out, "| ");
        if (at->cell.kind == CELL_NAME)
            add_code_span(out, span_of(at->cell.text), true);
        else
            buffer_printf(out, at->cell.kind == CELL_BOLD ? "**%s**" : "%s", at->cell.text);
        buffer_printf(out, "%s%s", *at->cell.text ? " " : "", at->ends_row ? "|\n" : "");
        if (!at->is_heading || !at->ends_row)
            continue;
        for (const struct placed_cell *heading = cells; heading <= at; heading++)
            buffer_puts(out, heading->column->is_number ? "| ---: " : "| --- ");
        buffer_puts(out, "|\n");
    }
}

static void draw_on_page(struct buffer *out, const struct placed_cell *cells, size_t count) {
    page_open_table(out, "");
    for (const struct placed_cell *at = cells; at < cells + count; at++) {
        const char *style = at->column->is_number ? "nowrap" : at->column->style;
        if (at->is_heading)
            buffer_puts(out, "<th>");
        else
            buffer_printf(out, "%s<td class=\"%s %s\">", at->x == 0 ? "\n<tr>" : "",
                          tone_class(at->cell.tone), style ? style : "");
        if (at->cell.section > 0)
            buffer_printf(out, "<a href=#p%zu>", at->cell.section);
        if (at->cell.kind == CELL_NAME)
            page_name(out, span_of(at->cell.text));
        else
            buffer_printf(out, at->cell.kind == CELL_BOLD ? "<b>%s</b>" : "%s", at->cell.text);
        buffer_puts(out, at->cell.section > 0 ? "</a>" : "");
    }
    page_close_table(out);
}

/* A `row` of NULL stands for the headings. */
void table_add_row(struct summary_table *table, const struct cell *row) {
    for (size_t x = 0; table->shown[x] != END_OF_COLUMNS; x++) {
        const struct table_column *column = &table->columns[table->shown[x]];
        struct placed_cell placed = {row ? row[table->shown[x]] : column->heading, column, x,
                                     .is_heading = !row,
                                     .ends_row = table->shown[x + 1] == END_OF_COLUMNS};
        if (!row && table->medium == MEDIUM_TERMINAL && column->terminal_heading)
            placed.cell.text = column->terminal_heading;
        buffer_append(&table->cells, &placed, sizeof placed);
    }
}

struct summary_table table_start(enum medium medium, const struct table_column *columns,
                                 const int *shown) {
    struct summary_table table = {medium, columns, .shown = shown};
    table_add_row(&table, NULL);
    return table;
}

void table_draw(struct buffer *out, struct summary_table *table) {
    const struct placed_cell *cells = BUFFER_ITEMS(&table->cells, struct placed_cell);
    size_t count = BUFFER_COUNT(&table->cells, struct placed_cell);
    if (table->medium == MEDIUM_TERMINAL)
        draw_on_terminal(out, cells, count);
    else if (table->medium == MEDIUM_MARKDOWN)
        draw_in_markdown(out, cells, count);
    else
        draw_on_page(out, cells, count);
    buffer_free(&table->cells);
    arena_free(&table->texts);
}

/* A table for people. The same cells are drawn on a terminal, in Markdown or on a page. */
#ifndef REPORT_TABLE_H
#define REPORT_TABLE_H

#include "support/base/arena.h"
#include "support/text/prose.h"

enum medium { MEDIUM_TERMINAL, MEDIUM_MARKDOWN, MEDIUM_PAGE };

/* Words are our own, and a name is the user's text. Only a page can show HTML. */
enum cell_kind { CELL_WORDS, CELL_BOLD, CELL_NAME, CELL_HTML };

struct cell {
    const char *text;
    enum cell_kind kind;
    enum tone tone;
    size_t section; /* on a page it links to the id "p" with this number, unless that is 0 */
};

struct table_column {
    struct cell heading;
    const char *terminal_heading; /* NULL for the same */
    bool is_number;               /* it is aligned to the right, or on a page kept to one line */
    size_t width;                 /* on a terminal; 0 fits the widest cell */
    bool is_close;                /* on a terminal, one space comes before it instead of two */
    const char *style;            /* on a page, the class of its cells; or NULL */
};

struct summary_table {
    enum medium medium;
    const struct table_column *columns;
    const int *shown;
    struct buffer cells;
    struct arena texts; /* for the cells, whose texts must last until they are drawn */
};

/* `shown` has the indexes of the columns to show, in their order, and then END_OF_COLUMNS. */
enum { END_OF_COLUMNS = -1 };
struct summary_table table_start(enum medium medium, const struct table_column *columns,
                                 const int *shown);

/* `row` has a cell for each column, shown or not. */
void table_add_row(struct summary_table *table, const struct cell *row);

/* Appends the table, and frees it. */
void table_draw(struct buffer *out, struct summary_table *table);

/* The user's text in Markdown. Only in a code span do "@name", "#1" and an address stay text. */
void add_code_span(struct buffer *out, struct span text, bool is_in_table);

#endif

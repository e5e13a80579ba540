/*
 * The parts of an HTML page that needs nothing else: no script, no font, no request. It suits a
 * phone and a dark screen.
 *
 * The style sheet has the colours --ink, --dim, --paper, --faint, --data, --good and --bad, for
 * var(), and these classes:
 *
 *   good, bad   text in that colour
 *   number      a table cell that is aligned to the right
 *   row         its children stand side by side where there is room
 *   wide        it scrolls sideways if its content does not fit, as every <figure> does
 *
 * Titles, headings and labels are our own text, and are taken as HTML. The user's text goes through
 * page_text(), page_code() or page_name().
 */
#ifndef REPORT_PAGE_H
#define REPORT_PAGE_H

#include "support/text/prose.h"

/* `style` holds the page's own rules, which come after the common ones. */
void page_open(struct buffer *out, const char *title, const char *style);
void page_close(struct buffer *out);

/* "good", "bad", nothing, or "warning", which a page that needs it must define. */
const char *tone_class(enum tone tone);

/* Escaped, for text or a quoted attribute. */
void page_text(struct buffer *out, struct span text);

/* A paragraph for each line. */
void page_paragraphs(struct buffer *out, struct span lines);

/* A message or a line of output, in a fixed-width font. */
void page_code(struct buffer *out, struct span text);

/* The name of a file. However long it is, it leaves room for the other columns of a table. */
void page_name(struct buffer *out, struct span name);

/* `headings` are separated by commas. The caller writes each row as "<tr><td>...<td>...". */
void page_open_table(struct buffer *out, const char *headings);
void page_close_table(struct buffer *out);

struct bar {
    char label[48];
    uint64_t count;
};

void page_bar_chart(struct buffer *out, const char *title, const struct bar *bars, size_t count);

#endif

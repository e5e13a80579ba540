/* The user's bytes, made safe to show. What is not printable UTF-8 is spelled \xNN. */
#ifndef SUPPORT_TEXT_ESCAPE_H
#define SUPPORT_TEXT_ESCAPE_H

#include "support/base/buffer.h"

enum escape {
    ESCAPE_INVALID,  /* for JSON: only what is not UTF-8 */
    ESCAPE_CONTROLS, /* for one line of a terminal */
    ESCAPE_LINES,    /* for a terminal: line feeds stay */
    ESCAPE_MARKUP,   /* for XML and HTML, in text or in a quoted attribute */
};

void add_escaped(struct buffer *out, struct span text, enum escape escape);

/* Like buffer_printf(), with ESCAPE_CONTROLS for all but a line feed that ends `format`. */
PRINTF_LIKE(2) void escaped_printf(struct buffer *out, const char *format, ...);

/* Appends a space and the word, quoted if a shell needs that. */
void add_shell_word(struct buffer *out, const char *word);

/* A few words for a message, returned by value so that they can stand in an argument list. */
struct phrase {
    char text[80];
};

/* '12.5' in its quotes, shortened if it is long. */
struct phrase quote(struct span text);

/* The character that opens `text`: '5', a tab, U+00A0, or the end of the input. */
struct phrase name_character(struct span text);

static inline const char *plural(uint64_t count) {
    return count == 1 ? "" : "s";
}

/* --- csv_writer.c: each appends one cell, quoted only if it must be, and no comma --- */

/* A name that a spreadsheet would run as a formula gets "./" in front. */
void add_name_cell(struct buffer *out, struct span name);

/* Any other text gets "'" in that case. */
void add_text_cell(struct buffer *out, struct span text);

#endif

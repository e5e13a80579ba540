/* Text for people to read. */
#ifndef TEXT_PROSE_H
#define TEXT_PROSE_H

#include "base/buffer.h"

enum { SCREEN_WIDTH = 80 };

/* Appends a paragraph to a line that already has `indent` columns, and indents further lines alike.
 */
void add_wrapped(struct buffer *out, struct span text, size_t indent);

/* 1,234,567 */
struct grouped {
    char text[32];
};
struct grouped grouped(uint64_t number);

#endif

/* Text for people to read. */
#ifndef SUPPORT_TEXT_PROSE_H
#define SUPPORT_TEXT_PROSE_H

#include "support/base/buffer.h"

enum { SCREEN_WIDTH = 80 };

/* Wraps a paragraph. The current line already has `indent` columns, and each new one gets them. */
void add_wrapped(struct buffer *out, struct span text, size_t indent);

/* A summary marks where a colour starts with a NUL and one of these, which no name can hold. */
enum tone { TONE_PLAIN, TONE_GOOD, TONE_DOUBTFUL, TONE_BAD, TONES };

static inline void add_tone(struct buffer *out, enum tone tone) {
    buffer_putc(out, '\0');
    buffer_putc(out, (char)tone);
}

/* 1,234,567 */
struct grouped {
    char text[32];
};
struct grouped grouped(uint64_t number);

#endif

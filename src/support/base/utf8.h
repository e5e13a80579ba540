#ifndef SUPPORT_BASE_UTF8_H
#define SUPPORT_BASE_UTF8_H

#include "support/base/span.h"

#define UTF8_BOM "\xEF\xBB\xBF"
#define NO_BREAK_SPACE "\xC2\xA0"
enum { UTF8_BOM_SIZE = 3, UTF8_LONGEST = 4, REPLACEMENT_CHARACTER = 0xFFFD };

/* `text` after the byte order mark that some editors put at the start of a file, if it has one. */
static inline struct span without_bom(struct span text) {
    return span_starts_with(text, UTF8_BOM) ? span_after(text, UTF8_BOM_SIZE) : text;
}

/* The size of the character that opens `text`, or 0 if no well-formed one does. */
size_t utf8_decode(struct span text, uint32_t *character);

/* How many bytes at the start of `text` are well-formed characters. */
size_t utf8_valid_size(struct span text);

/* Writes at most UTF8_LONGEST bytes and returns their end. */
char *utf8_encode(uint32_t character, char *out);

/* The size of `text` without a character that was cut short at its end. */
size_t utf8_whole_size(struct span text);

#endif

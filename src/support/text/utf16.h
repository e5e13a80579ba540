#ifndef SUPPORT_TEXT_UTF16_H
#define SUPPORT_TEXT_UTF16_H

#include "support/io/read/reader.h"

bool starts_with_utf16_bom(struct reader *reader);

/* Turns the UTF-16 in `in`, which it borrows, into UTF-8, BOMs included. What is not a character
 * becomes U+FFFD, which no parser accepts. */
struct source *utf16_source_open(struct reader *in, struct error *error);

#endif

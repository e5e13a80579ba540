/* Each function appends one cell, quoted only if it must be, and no comma. */
#ifndef TEXT_CSV_WRITER_H
#define TEXT_CSV_WRITER_H

#include "base/buffer.h"

/* A name that a spreadsheet would run as a formula gets "./" in front. */
void add_name_cell(struct buffer *out, struct span name);

/* Any other text gets "'" in that case. */
void add_text_cell(struct buffer *out, struct span text);

#endif

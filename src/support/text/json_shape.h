/*
 * The fast path for JSON rows. The rows of a table nearly always differ only in their values. A
 * shape is all the rest of one row, so a row that matches it needs no look at its keys.
 */
#ifndef SUPPORT_TEXT_JSON_SHAPE_H
#define SUPPORT_TEXT_JSON_SHAPE_H

#include "support/text/json_scanner.h"

/* A zeroed one matches nothing. */
struct json_shape {
    struct buffer parts;
    struct buffer fixed_text;
    size_t cell_count;
    struct buffer cell_text;
};

/*
 * Learns from the next `size` bytes, which hold a well-formed object, and which `json` is about to
 * read. Cell i is the value that starts `cell_starts[i]` bytes ahead of the reader. Some rows, such
 * as one with an object in a cell, give no shape.
 */
void json_shape_learn(struct json_shape *shape, struct json_scanner json, size_t size,
                      const size_t *cell_starts, size_t cell_count);

static inline void json_shape_forget(struct json_shape *shape) {
    shape->parts.size = 0;
}

/* If `text` opens with a row of this shape, sets its cells and returns its size; or else 0. */
size_t json_shape_match(struct json_shape *shape, struct span text, struct span *cells);

void json_shape_free(struct json_shape *shape);

#endif

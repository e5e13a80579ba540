/*
 * Builds a JSON document from the outside in. A zeroed one is an open, empty object. A key is NULL
 * inside an array.
 */
#ifndef SUPPORT_TEXT_DOCUMENT_H
#define SUPPORT_TEXT_DOCUMENT_H

#include "support/base/buffer.h"

enum { DOCUMENT_DEPTH = 8 };

struct document {
    struct json_t *open[DOCUMENT_DEPTH];
    size_t depth;
};

void document_open_object(struct document *document, const char *key);
void document_open_array(struct document *document, const char *key);
void document_close(struct document *document);

void document_count(struct document *document, const char *key, uint64_t count);
void document_real(struct document *document, const char *key, double real);
void document_null(struct document *document, const char *key);

/* Bytes that are not UTF-8 are spelled \xNN. */
void document_text(struct document *document, const char *key, const char *text);

/* Appends the document to `out` and frees it. */
void document_finish(struct document *document, struct buffer *out);

#endif

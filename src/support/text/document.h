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

/* --- json_sections.c --- */

/* Reads settings from JSON: an object of sections, each an object of plain values or of lists. */

enum json_setting_kind { JSON_TEXT, JSON_TEXTS, JSON_COUNT, JSON_OTHER };

struct json_setting {
    const char *section;
    const char *key; /* NULL once at the start of each section */
    enum json_setting_kind kind;
    struct span texts; /* each ended by NUL */
    uint64_t count;
};

typedef bool json_setting_taker(void *context, const struct json_setting *setting,
                                struct error *error);

/* Hands each setting to `take`, in the order of the text, until that returns false. */
bool json_read_sections(struct span text, json_setting_taker *take, void *context,
                        struct error *error);

#endif

#include "support/text/document.h"

#include <jansson.h>

#include "support/text/escape.h"

/* Takes over `value`. */
static void add(struct document *document, const char *key, json_t *value) {
    if (!document->open[0])
        document->open[0] = json_object();
    json_t *parent = document->open[document->depth];
    (void)(key ? json_object_set_new(parent, key, value) : json_array_append_new(parent, value));
}

static void open_container(struct document *document, const char *key, json_t *container) {
    add(document, key, container);
    document->open[++document->depth] = container;
}

void document_open_object(struct document *document, const char *key) {
    open_container(document, key, json_object());
}

void document_open_array(struct document *document, const char *key) {
    open_container(document, key, json_array());
}

void document_close(struct document *document) {
    document->depth--;
}

void document_count(struct document *document, const char *key, uint64_t count) {
    add(document, key, json_integer((json_int_t)count));
}

void document_real(struct document *document, const char *key, double real) {
    add(document, key, json_real(real));
}

void document_null(struct document *document, const char *key) {
    add(document, key, json_null());
}

void document_text(struct document *document, const char *key, const char *text) {
    AUTO_FREE(buffer) valid = {0};
    add_escaped(&valid, span_of(text), ESCAPE_INVALID);
    add(document, key, json_string(buffer_text(&valid)));
}

static int append(const char *text, size_t size, void *out) {
    buffer_append(out, text, size);
    return 0;
}

void document_finish(struct document *document, struct buffer *out) {
    (void)json_dump_callback(document->open[0], append, out,
                             JSON_INDENT(2) | JSON_REAL_PRECISION(9));
    json_decref(document->open[0]);
    buffer_putc(out, '\n');
}

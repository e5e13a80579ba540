/* Growable bytes, also used as a growable array. A zeroed buffer is empty and ready. */
#ifndef SUPPORT_BASE_BUFFER_H
#define SUPPORT_BASE_BUFFER_H

#include <stdarg.h>

#include "support/base/error.h"
#include "support/base/span.h"

struct buffer {
    char *data;
    size_t size;
    size_t capacity;
};

#define BUFFER_ITEMS(buffer, type) ((type *)(void *)(buffer)->data)
#define BUFFER_COUNT(buffer, type) ((buffer)->size / sizeof(type))

/* For a buffer of `struct type` in a `struct owner`, this defines ONE_count() and ONE_at(). */
#define DEFINE_LIST(one, owner, member, type)                                                      \
    static inline size_t one##_count(const struct owner *self) {                                   \
        return BUFFER_COUNT(&self->member, struct type);                                           \
    }                                                                                              \
    static inline struct type *one##_at(const struct owner *self, size_t index) {                  \
        return &BUFFER_ITEMS(&self->member, struct type)[index];                                   \
    }

/* Room for `size` more bytes. buffer_commit() keeps those written, up to `end`. */
char *buffer_reserve(struct buffer *buffer, size_t size);
void buffer_commit(struct buffer *buffer, const char *end);

/* Appends `size` zero bytes and returns them. */
void *buffer_push(struct buffer *buffer, size_t size);

void buffer_append(struct buffer *buffer, const void *data, size_t size);
void buffer_add(struct buffer *buffer, struct span text);
void buffer_puts(struct buffer *buffer, const char *text);
void buffer_putc(struct buffer *buffer, char c);
PRINTF_LIKE(2) void buffer_printf(struct buffer *buffer, const char *format, ...);
__attribute__((format(printf, 2, 0))) void buffer_vprintf(struct buffer *buffer, const char *format,
                                                          va_list arguments);

/* The contents as a string, or as a span. Both last until the buffer next changes. */
const char *buffer_text(struct buffer *buffer);
struct span buffer_span(const struct buffer *buffer);

void buffer_free(struct buffer *buffer);

#endif

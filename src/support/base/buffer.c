#include "support/base/buffer.h"

#include <stdio.h>

enum { FIRST_CAPACITY = 256 }; /* holds most names and messages */

/* One byte always stays spare, for the NUL of buffer_text(). */
char *buffer_reserve(struct buffer *buffer, size_t size) {
    if (size > SIZE_MAX / 4 - buffer->size)
        out_of_memory();
    if (buffer->size + size >= buffer->capacity) {
        size_t capacity = buffer->capacity ? buffer->capacity * 2 : FIRST_CAPACITY;
        if (capacity <= buffer->size + size)
            capacity = buffer->size + size + 1;
        buffer->data = reallocate(buffer->data, capacity, 1);
        buffer->capacity = capacity;
    }
    return buffer->data + buffer->size;
}

void buffer_commit(struct buffer *buffer, const char *end) {
    buffer->size = (size_t)(end - buffer->data);
}

void *buffer_push(struct buffer *buffer, size_t size) {
    char *room = buffer_reserve(buffer, size);
    buffer->size += size;
    return memset(room, 0, size);
}

void buffer_append(struct buffer *buffer, const void *data, size_t size) {
    if (size == 0)
        return;
    memcpy(buffer_reserve(buffer, size), data, size);
    buffer->size += size;
}

void buffer_add(struct buffer *buffer, struct span text) {
    buffer_append(buffer, text.data, text.size);
}

void buffer_puts(struct buffer *buffer, const char *text) {
    buffer_add(buffer, span_of(text));
}

void buffer_putc(struct buffer *buffer, char c) {
    buffer_append(buffer, &c, 1);
}

void buffer_vprintf(struct buffer *buffer, const char *format, va_list arguments) {
    for (size_t size = 128;;) {
        char *room = buffer_reserve(buffer, size);
        va_list copy;
        va_copy(copy, arguments);
        size_t needed = (size_t)vsnprintf(room, size + 1, format, copy);
        va_end(copy);
        if (needed <= size) {
            buffer->size += needed;
            return;
        }
        size = needed;
    }
}

void buffer_printf(struct buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(buffer, format, arguments);
    va_end(arguments);
}

const char *buffer_text(struct buffer *buffer) {
    if (!buffer->data)
        return "";
    buffer->data[buffer->size] = '\0';
    return buffer->data;
}

struct span buffer_span(const struct buffer *buffer) {
    return (struct span){buffer->data ? buffer->data : "", buffer->size};
}

void buffer_free(struct buffer *buffer) {
    free(buffer->data);
    *buffer = (struct buffer){0};
}

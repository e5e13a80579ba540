#include "base/arena.h"

struct arena_block {
    struct arena_block *previous;
    max_align_t bytes[];
};

void *arena_push(struct arena *arena, size_t size) {
    struct arena_block *block = calloc(1, sizeof *block + size);
    arena->failed |= !block;
    if (!block)
        return NULL;
    block->previous = arena->last;
    arena->last = block;
    return block->bytes;
}

struct span arena_copy(struct arena *arena, struct span bytes) {
    static const union {
        max_align_t alignment;
        char text[1];
    } nothing;
    char *copy = bytes.size > 0 ? arena_push(arena, bytes.size + 1) : NULL;
    if (!copy)
        return (struct span){nothing.text, 0};
    memcpy(copy, bytes.data, bytes.size);
    return (struct span){copy, bytes.size};
}

struct span arena_take(struct arena *arena, struct buffer *buffer) {
    arena->failed |= buffer->failed;
    struct span copy = arena_copy(arena, buffer_span(buffer));
    buffer_free(buffer);
    return copy;
}

const char *arena_printf(struct arena *arena, const char *format, ...) {
    struct buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    return arena_take(arena, &text).data;
}

void arena_free(struct arena *arena) {
    while (arena->last) {
        struct arena_block *block = arena->last;
        arena->last = block->previous;
        free(block);
    }
    arena->failed = false;
}

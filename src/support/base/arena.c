#include "support/base/arena.h"

struct arena_block {
    struct arena_block *previous;
    max_align_t bytes[];
};

/* Under AddressSanitizer each thing gets a block of its own, so that an overrun is seen. */
#ifdef __SANITIZE_ADDRESS__
enum { BLOCK_SIZE = 0 };
#else
enum { BLOCK_SIZE = 2048 };
#endif

void *arena_push(struct arena *arena, size_t size) {
    size += -size % _Alignof(max_align_t);
    if (size > 0 && size <= arena->room) {
        arena->room -= size;
        return arena->free + arena->room;
    }
    size_t room = size * 4 < BLOCK_SIZE + 1 ? BLOCK_SIZE : 0;
    struct arena_block *block = allocate(1, sizeof *block + size + room);
    block->previous = arena->last;
    arena->last = block;
    if (room > 0) {
        arena->free = (char *)block->bytes + size;
        arena->room = room;
    }
    return block->bytes;
}

struct span arena_copy(struct arena *arena, struct span bytes) {
    static const union {
        max_align_t alignment;
        char text[1];
    } nothing;
    if (bytes.size == 0)
        return (struct span){nothing.text, 0};
    char *copy = arena_push(arena, bytes.size + 1);
    memcpy(copy, bytes.data, bytes.size);
    return (struct span){copy, bytes.size};
}

struct span arena_take(struct arena *arena, struct buffer *buffer) {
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
    *arena = (struct arena){0};
}

/* Memory for many small things that are all freed together. A zeroed arena is empty and ready. */
#ifndef SUPPORT_BASE_ARENA_H
#define SUPPORT_BASE_ARENA_H

#include "support/base/buffer.h"

struct arena {
    struct arena_block *last;
    char *free;  /* the unused part of a block, */
    size_t room; /* and its size */
};

/* Zeroed bytes. */
void *arena_push(struct arena *arena, size_t size);

/* A copy with a NUL after it. */
struct span arena_copy(struct arena *arena, struct span bytes);

/* The same for the contents of `buffer`, which it frees. */
struct span arena_take(struct arena *arena, struct buffer *buffer);

PRINTF_LIKE(2) const char *arena_printf(struct arena *arena, const char *format, ...);

void arena_free(struct arena *arena);

#endif

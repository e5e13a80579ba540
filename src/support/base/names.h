/* A set of strings, numbered from 0 in the order added. A zeroed one is empty and ready. */
#ifndef SUPPORT_BASE_NAMES_H
#define SUPPORT_BASE_NAMES_H

#include "support/base/buffer.h"

#define NOT_FOUND SIZE_MAX

struct names {
    struct buffer text;
    struct buffer ends; /* of size_t: where each name's terminating NUL is in `text` */
    struct name_slot *slots;
    size_t slot_count;
};

size_t names_count(const struct names *names);

/* NUL-terminated, and valid until the next names_add(). */
struct span names_at(const struct names *names, size_t number);

size_t names_find(const struct names *names, struct span name);

/* Starts to load the name's place into the processor's cache. */
void names_prefetch(const struct names *names, struct span name);

/* The number of `name`, which is added if it is new. */
size_t names_add(struct names *names, struct span name);

/* Whether the set, which is of real paths, has this one or a folder above it. */
bool names_cover_path(const struct names *paths, struct span path);

void names_free(struct names *names);

#endif

/* A set of 64-bit keys, each with a small value, in at most 20 bytes a key and 8 MiB more. */
#ifndef SUPPORT_BASE_KEY_SET_H
#define SUPPORT_BASE_KEY_SET_H

#include <stddef.h>

#include "support/base/error.h"

enum { KEY_VALUE_BITS = 40 };

/* A zeroed one is empty and ready. */
struct key_set {
    struct key_slot *slots;
    size_t slot_count;
    uint64_t capacity; /* the slots at which a search can start */
    uint64_t count;
};

/* The key's value, or 0 if it is not in the set. */
uint64_t key_set_get(const struct key_set *set, uint64_t key);

/* Adds the key or changes its value, which is above 0 and has at most KEY_VALUE_BITS bits. */
void key_set_put(struct key_set *set, uint64_t key, uint64_t value);

/* Like key_set_put(), but a key that is there keeps its value. Returns that, or 0. */
uint64_t key_set_add(struct key_set *set, uint64_t key, uint64_t value);

/* Starts to load the key's place into the processor's cache. */
void key_set_prefetch(const struct key_set *set, uint64_t key);

void key_set_free(struct key_set *set);

#endif

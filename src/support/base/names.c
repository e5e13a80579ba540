#include "support/base/names.h"

#include "support/base/hash.h"

/* With the hash at hand, neither a search nor growing has to look at other names. */
struct name_slot {
    uint32_t hash;
    uint32_t count; /* the name's number plus one, or 0 in a free slot */
};

size_t names_count(const struct names *names) {
    return BUFFER_COUNT(&names->ends, size_t);
}

struct span names_at(const struct names *names, size_t number) {
    const size_t *ends = BUFFER_ITEMS(&names->ends, size_t);
    size_t start = number > 0 ? ends[number - 1] + 1 : 0;
    return (struct span){names->text.data + start, ends[number] - start};
}

/* With a NULL `name`, this is the first free slot for `hash`. */
static struct name_slot *slot_for(const struct names *names, uint32_t hash,
                                  const struct span *name) {
    for (size_t probe = hash;; probe++) {
        struct name_slot *slot = &names->slots[probe & (names->slot_count - 1)];
        if (slot->count == 0 ||
            (name && slot->hash == hash && span_equals(names_at(names, slot->count - 1), *name)))
            return slot;
    }
}

size_t names_find(const struct names *names, struct span name) {
    uint32_t count = names->slots ? slot_for(names, (uint32_t)hash_more(0, name), &name)->count : 0;
    return count ? count - 1 : NOT_FOUND;
}

void names_prefetch(const struct names *names, struct span name) {
    if (names->slots)
        __builtin_prefetch(&names->slots[hash_more(0, name) & (names->slot_count - 1)]);
}

static void grow(struct names *names) {
    struct name_slot *old = names->slots;
    size_t old_count = old ? names->slot_count : 0;
    size_t count = old ? old_count * 2 : 64;
    if (count > UINT32_MAX)
        out_of_memory();
    names->slots = allocate_raw(count * sizeof *old);
    /* A fresh page from calloc() would fault twice, since a slot is read before it is written. */
    explicit_bzero(names->slots, count * sizeof *old);
    names->slot_count = count;
    for (size_t i = 0; i < old_count; i++)
        if (old[i].count > 0)
            *slot_for(names, old[i].hash, NULL) = old[i];
    free(old);
}

size_t names_add(struct names *names, struct span name) {
    size_t count = names_count(names);
    if (count >= names->slot_count / 2)
        grow(names);
    uint32_t hash = (uint32_t)hash_more(0, name);
    struct name_slot *slot = slot_for(names, hash, &name);
    if (slot->count == 0) {
        size_t end = names->text.size + name.size;
        buffer_add(&names->text, name);
        buffer_putc(&names->text, '\0');
        buffer_append(&names->ends, &end, sizeof end);
        *slot = (struct name_slot){hash, (uint32_t)count + 1};
    }
    return slot->count - 1;
}

bool names_cover_path(const struct names *paths, struct span path) {
    for (size_t size = path.size; size > 0; size--)
        if ((size == path.size || size == 1 || path.data[size] == '/') &&
            names_find(paths, (struct span){path.data, size}) != NOT_FOUND)
            return true;
    return false;
}

void names_free(struct names *names) {
    buffer_free(&names->text);
    buffer_free(&names->ends);
    free(names->slots);
    *names = (struct names){0};
}

/*
 * A hash table with linear probing that keeps its keys in the order of their hashes. So it can grow
 * in place, in one pass from front to back, and never holds two copies of itself.
 */
#include "support/base/key_set.h"

#include <stdlib.h>

#include "support/base/hash.h"

/* The table is at most 87% full, and grows by 20%: 13 / 0.87 * 1.2 is under 20. */
enum { FULL_PERCENT = 87, GROWN_PERCENT = 120, FIRST_CAPACITY = 100, SPARE_SLOTS = 64 };

/* Adding to so full a table is slow. So it keeps this many more slots free, or else half. */
enum { SLACK_SLOTS = 512 << 10 };

/* The hash is one-to-one with the key. A free slot is all zeros. */
struct __attribute__((packed)) key_slot {
    uint64_t hash;
    uint32_t low_value;
    uint8_t high_value;
};

static uint64_t value_of(const struct key_slot *slot) {
    return (uint64_t)slot->high_value << 32 | slot->low_value;
}

static bool is_free(const struct key_slot *slot) {
    return (slot->low_value | slot->high_value) == 0;
}

static void set_value(struct key_slot *slot, uint64_t value) {
    slot->low_value = (uint32_t)value;
    slot->high_value = (uint8_t)(value >> 32);
}

static size_t first_index(const struct key_set *set, uint64_t hash) {
    return (hash >> 32) * set->capacity >> 32;
}

/* The key's slot, or where it belongs. */
static struct key_slot *slot_for(const struct key_set *set, uint64_t hash) {
    struct key_slot *slot = &set->slots[first_index(set, hash)];
    while (!is_free(slot) && slot->hash < hash)
        slot++;
    return slot;
}

static void add_slots(struct key_set *set, size_t more) {
    set->slots = reallocate(set->slots, set->slot_count + more, sizeof *set->slots);
    memset(set->slots + set->slot_count, 0, more * sizeof *set->slots);
    set->slot_count += more;
}

/* No key moves up by more than the slots that are added. So once all have been moved that far, each
 * in turn can go down to its place. */
static void grow(struct key_set *set) {
    uint64_t percent = set->capacity < SLACK_SLOTS ? 200 : GROWN_PERCENT;
    uint64_t capacity = larger(set->capacity * percent / 100, FIRST_CAPACITY);
    size_t added = capacity - set->capacity;
    if (capacity > UINT32_MAX)
        out_of_memory();
    add_slots(set, added);
    set->capacity = capacity;
    struct key_set grown = *set;
    memmove(grown.slots + added, grown.slots, (grown.slot_count - added) * sizeof *grown.slots);
    memset(grown.slots, 0, added * sizeof *grown.slots);
    for (size_t from = added, to = 0; from < grown.slot_count; from++) {
        struct key_slot slot = grown.slots[from];
        grown.slots[from] = (struct key_slot){0};
        to = larger(to, first_index(&grown, slot.hash));
        grown.slots[to] = slot; /* a free one too, which is faster than a branch */
        to += !is_free(&slot);
    }
}

uint64_t key_set_add(struct key_set *set, uint64_t key, uint64_t value) {
    if (2 * set->count >= set->capacity &&
        100 * set->count + (uint64_t)FULL_PERCENT * SLACK_SLOTS >= FULL_PERCENT * set->capacity)
        grow(set);
    /* Searches do not wrap around: they end in spare slots, of which the last must stay free. */
    bool has_spare = set->slot_count > set->capacity && is_free(&set->slots[set->slot_count - 2]);
    if (!has_spare)
        add_slots(set, SPARE_SLOTS);
    uint64_t hash = hash_mix(key);
    struct key_slot *slot = slot_for(set, hash);
    if (slot->hash == hash && !is_free(slot))
        return value_of(slot);
    size_t later = 0;
    while (!is_free(&slot[later]))
        later++;
    if (later > 0)
        memmove(slot + 1, slot, later * sizeof *slot);
    slot->hash = hash;
    set_value(slot, value);
    set->count++;
    return 0;
}

uint64_t key_set_get(const struct key_set *set, uint64_t key) {
    uint64_t hash = hash_mix(key);
    const struct key_slot *slot = set->count > 0 ? slot_for(set, hash) : NULL;
    return slot && slot->hash == hash ? value_of(slot) : 0;
}

void key_set_put(struct key_set *set, uint64_t key, uint64_t value) {
    if (key_set_add(set, key, value) != 0)
        set_value(slot_for(set, hash_mix(key)), value);
}

/* Adding a key passes about ten slots, which lie in three lines of the cache. */
void key_set_prefetch(const struct key_set *set, uint64_t key) {
    enum { SLOTS_IN_LINE = 5, LINES = 3 };
    size_t index = first_index(set, hash_mix(key));
    for (size_t line = 0; set->count > 0 && line < LINES; line++)
        __builtin_prefetch(&set->slots[index + line * SLOTS_IN_LINE]);
}

void key_set_free(struct key_set *set) {
    free(set->slots);
    *set = (struct key_set){0};
}

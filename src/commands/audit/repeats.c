/*
 * A place is one number for a file and a case in it, or for a file alone if the numbers of cases
 * are not kept. The value of a key lists its first place in each file, the latest first. Most keys
 * have one place, so the value holds the earliest itself, and each later one is a node that links
 * to the rest. Without the numbers of cases, keys that are in the same files share their nodes.
 */
#include "commands/audit/repeats.h"

#include <stdlib.h>

#include "base/hash.h"

/* A list is 0 if it is empty, a place plus one, or this bit and the index of a node. */
#define IS_NODE (UINT64_C(1) << (KEY_VALUE_BITS - 1))

struct node {
    uint64_t place : KEY_VALUE_BITS;
    uint64_t length : 64 - KEY_VALUE_BITS;
    uint64_t rest;
};

struct file {
    uint64_t first_place;
    struct overlap overlap; /* with the current file; `earlier` is its own number */
};

static struct node head_of(const struct repeats *repeats, uint64_t list) {
    if (list & IS_NODE)
        return BUFFER_ITEMS(&repeats->nodes, struct node)[list - IS_NODE];
    return (struct node){(list - 1) & (IS_NODE - 1), 1, 0};
}

static struct file *current_file(const struct repeats *repeats) {
    return BUFFER_ITEMS(&repeats->files, struct file) + BUFFER_COUNT(&repeats->files, struct file) -
           1;
}

static size_t file_at(const struct repeats *repeats, uint64_t place) {
    if (!repeats->keeps_case_numbers)
        return place;
    size_t low = 0;
    for (size_t high = BUFFER_COUNT(&repeats->files, struct file); low + 1 < high;) {
        size_t middle = (low + high) / 2;
        *(BUFFER_ITEMS(&repeats->files, struct file)[middle].first_place <= place ? &low : &high) =
            middle;
    }
    return low;
}

static uint64_t size_of(const struct overlap *overlap) {
    return overlap->same + overlap->symmetric;
}

static int compare_overlaps(const void *left, const void *right) {
    const struct overlap *a = left;
    const struct overlap *b = right;
    uint64_t keys[][2] = {{size_of(b), size_of(a)},
                          {b->same, a->same},
                          {a->later, b->later},
                          {a->earlier, b->earlier}};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (keys[i][0] != keys[i][1])
            return keys[i][0] < keys[i][1] ? -1 : 1;
    return 0;
}

static void keep_largest(struct repeats *repeats) {
    size_t count = BUFFER_COUNT(&repeats->overlaps, struct overlap);
    if (count > 0)
        qsort(repeats->overlaps.data, count, sizeof(struct overlap), compare_overlaps);
    repeats->overlaps.size = smaller(count, MOST_OVERLAPS) * sizeof(struct overlap);
}

/* Lists the overlaps of the current file, but none that is smaller than enough others. */
static bool end_file(struct repeats *repeats, struct error *error) {
    for (size_t i = 0; i < BUFFER_COUNT(&repeats->touched_files, size_t); i++) {
        size_t file = BUFFER_ITEMS(&repeats->touched_files, size_t)[i];
        struct overlap *overlap = &BUFFER_ITEMS(&repeats->files, struct file)[file].overlap;
        overlap->later = current_file(repeats)->overlap.earlier;
        if (!repeats->is_list_full || compare_overlaps(overlap, &repeats->least_listed) < 0)
            buffer_append(&repeats->overlaps, overlap, sizeof *overlap);
        overlap->same = overlap->symmetric = 0;
        repeats->overlap_count++;
    }
    repeats->touched_files.size = 0;
    if (BUFFER_COUNT(&repeats->overlaps, struct overlap) > 2 * (size_t)MOST_OVERLAPS) {
        keep_largest(repeats);
        repeats->is_list_full = true;
        repeats->least_listed = BUFFER_ITEMS(&repeats->overlaps, struct overlap)[MOST_OVERLAPS - 1];
    }
    return buffer_check(&repeats->overlaps, error);
}

static bool start_file(struct repeats *repeats, uint32_t number, struct error *error) {
    if (!end_file(repeats, error))
        return false;
    buffer_append(&repeats->files, &(struct file){repeats->next_place, {.earlier = number}},
                  sizeof(struct file));
    return buffer_check(&repeats->files, error);
}

/* Returns the list of `node` and its rest. */
static uint64_t add_node(struct repeats *repeats, struct node node) {
    const struct node *nodes = BUFFER_ITEMS(&repeats->nodes, struct node);
    size_t count = BUFFER_COUNT(&repeats->nodes, struct node);
    size_t *recent = &repeats->recent_nodes[hash_mix(node.rest) % RECENT_NODES];
    if (*recent >= count || nodes[*recent].place != node.place ||
        nodes[*recent].rest != node.rest) {
        *recent = count;
        buffer_append(&repeats->nodes, &node, sizeof node);
    }
    return IS_NODE | *recent;
}

/* Notes the key at the last place, and sets `*earlier` to its places in earlier files. */
static bool add_key(struct repeats *repeats, struct key_set *set, uint64_t key, uint64_t *shared,
                    uint64_t *earlier, struct error *error) {
    if (!key_set_add(set, key, repeats->next_place, earlier, error))
        return false;
    if (*earlier == 0)
        return true;
    struct node head = head_of(repeats, *earlier);
    if (head.place >= current_file(repeats)->first_place) {
        *earlier = head.rest;
        return true;
    }
    *shared += head.rest == 0;
    if (head.length == MOST_FILES_A_CASE && !repeats->keeps_case_numbers) {
        repeats->is_undercounted = true;
        return true;
    }
    head.place = (repeats->next_place - 1) & (IS_NODE - 1);
    head.length++;
    head.rest = *earlier;
    uint64_t list = add_node(repeats, head);
    return buffer_check(&repeats->nodes, error) && key_set_put(set, key, list, error);
}

static void add_leak(struct repeats *repeats, size_t index, uint64_t place, bool is_same) {
    struct file *file = &BUFFER_ITEMS(&repeats->files, struct file)[index];
    if (size_of(&file->overlap) == 0)
        buffer_append(&repeats->touched_files, &index, sizeof index);
    ++*(is_same ? &file->overlap.same : &file->overlap.symmetric);
    struct leak leak = {file->overlap.earlier, place - file->first_place, is_same};
    if (repeats->keeps_case_numbers)
        buffer_append(&repeats->leaks, &leak, sizeof leak);
}

/* Merges the two lists. A file that is in both has the case as it is. */
static void add_leaks(struct repeats *repeats, uint64_t same, uint64_t alike) {
    repeats->leaked_same += same != 0;
    repeats->leaked_symmetric += same == 0 && alike != 0;
    while (same != 0 || alike != 0) {
        struct node same_head = head_of(repeats, same);
        struct node alike_head = head_of(repeats, alike);
        size_t same_file = same != 0 ? file_at(repeats, same_head.place) + 1 : 0;
        size_t alike_file = alike != 0 ? file_at(repeats, alike_head.place) + 1 : 0;
        if (same_file >= alike_file) {
            add_leak(repeats, same_file - 1, same_head.place, true);
            same = same_head.rest;
        } else {
            add_leak(repeats, alike_file - 1, alike_head.place, false);
        }
        if (alike_file >= same_file)
            alike = alike_head.rest;
    }
}

bool repeats_add(struct repeats *repeats, struct keyed_case one, struct error *error) {
    bool is_new_file =
        repeats->files.size == 0 || current_file(repeats)->overlap.earlier != one.file;
    if (is_new_file && !start_file(repeats, one.file, error))
        return false;
    repeats->next_place =
        current_file(repeats)->first_place + (repeats->keeps_case_numbers ? one.number : 0) + 1;
    if (repeats->next_place >= IS_NODE)
        return FAILURE(error, "--leaks takes at most 2^%d cases", KEY_VALUE_BITS - 1);
    uint64_t same;
    uint64_t alike;
    if (!add_key(repeats, &repeats->distinct, one.key, &repeats->shared, &same, error) ||
        !add_key(repeats, &repeats->classes, one.class_key, &repeats->shared_classes, &alike,
                 error))
        return false;
    repeats->leaks.size = 0;
    add_leaks(repeats, same, alike);
    return buffer_check(&repeats->touched_files, error) && buffer_check(&repeats->leaks, error);
}

bool repeats_finish(struct repeats *repeats, struct error *error) {
    if (!end_file(repeats, error))
        return false;
    keep_largest(repeats);
    return true;
}

void repeats_free(struct repeats *repeats) {
    key_set_free(&repeats->distinct);
    key_set_free(&repeats->classes);
    buffer_free(&repeats->leaks);
    buffer_free(&repeats->overlaps);
    buffer_free(&repeats->files);
    buffer_free(&repeats->touched_files);
    buffer_free(&repeats->nodes);
}

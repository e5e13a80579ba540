/*
 * Each key has a list of the files that contain it, with the latest file first.
 *
 * An entry of a list is a "place": a number that names a file and the key's first case in it. If
 * case numbers are not kept, a place is just the file's index.
 *
 * Most keys are in one file only, so the key set stores that one place as the key's value. For a
 * key in more files, the value points to a node, which has the latest place and the rest of the
 * list. If case numbers are not kept, keys that are in the same files can share their nodes.
 */
#include "commands/audit/audit.h"

#include <stdlib.h>

#include "support/base/hash.h"

/* A list is one number: 0 if empty, its only place plus one, or IS_NODE plus a node's index. */
#define IS_NODE (UINT64_C(1) << (KEY_VALUE_BITS - 1))

struct node {
    uint64_t place : KEY_VALUE_BITS;
    uint64_t length : 64 - KEY_VALUE_BITS;
    uint64_t rest;
};

struct file {
    uint64_t first_place;
    struct overlap overlap; /* what the current file shares with this one, which is its `earlier` */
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

static size_t file_of_place(const struct repeats *repeats, uint64_t place) {
    if (!repeats->keeps_case_numbers)
        return place;
    size_t low = 0;
    for (size_t high = BUFFER_COUNT(&repeats->files, struct file); low + 1 < high;) {
        size_t middle = (low + high) / 2;
        if (BUFFER_ITEMS(&repeats->files, struct file)[middle].first_place <= place)
            low = middle;
        else
            high = middle;
    }
    return low;
}

static uint64_t cases_in(const struct overlap *overlap) {
    return overlap->same + overlap->symmetric;
}

static int compare_overlaps(const void *left, const void *right) {
    const struct overlap *a = left;
    const struct overlap *b = right;
    uint64_t keys[][2] = {{cases_in(b), cases_in(a)},
                          {b->same, a->same},
                          {a->later, b->later},
                          {a->earlier, b->earlier}};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (keys[i][0] != keys[i][1])
            return keys[i][0] < keys[i][1] ? -1 : 1;
    return 0;
}

static void keep_largest_overlaps(struct repeats *repeats) {
    size_t count = BUFFER_COUNT(&repeats->counts.overlaps, struct overlap);
    if (count > 0)
        qsort(repeats->counts.overlaps.data, count, sizeof(struct overlap), compare_overlaps);
    repeats->counts.overlaps.size = smaller(count, MOST_OVERLAPS) * sizeof(struct overlap);
}

/* Adds the overlaps of the current file to the list, which keeps only the largest. */
static void end_file(struct repeats *repeats) {
    for (size_t i = 0; i < BUFFER_COUNT(&repeats->overlapping_files, size_t); i++) {
        size_t file = BUFFER_ITEMS(&repeats->overlapping_files, size_t)[i];
        struct overlap *overlap = &BUFFER_ITEMS(&repeats->files, struct file)[file].overlap;
        overlap->later = current_file(repeats)->overlap.earlier;
        if (!repeats->is_list_full || compare_overlaps(overlap, &repeats->smallest_listed) < 0)
            buffer_append(&repeats->counts.overlaps, overlap, sizeof *overlap);
        overlap->same = overlap->symmetric = 0;
        repeats->counts.overlap_count++;
    }
    repeats->overlapping_files.size = 0;
    if (BUFFER_COUNT(&repeats->counts.overlaps, struct overlap) > 2 * (size_t)MOST_OVERLAPS) {
        keep_largest_overlaps(repeats);
        repeats->is_list_full = true;
        repeats->smallest_listed =
            BUFFER_ITEMS(&repeats->counts.overlaps, struct overlap)[MOST_OVERLAPS - 1];
    }
}

/* Returns a list that starts with `node`. It uses an equal node again if one was added lately. */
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

/* Records that the current case has this key, and returns the key's list of earlier files. Adds one
 * to `*shared` when a key is first seen in a second file. */
static uint64_t add_key(struct repeats *repeats, struct key_set *set, uint64_t key,
                        uint64_t *shared) {
    uint64_t earlier = key_set_add(set, key, repeats->next_place);
    if (earlier == 0)
        return 0;
    struct node head = head_of(repeats, earlier);
    if (head.place >= current_file(repeats)->first_place)
        return head.rest;
    *shared += head.rest == 0;
    if (head.length == MOST_FILES_A_CASE && !repeats->keeps_case_numbers) {
        repeats->counts.is_undercounted = true;
        return earlier;
    }
    head.place = (repeats->next_place - 1) & (IS_NODE - 1);
    head.length++;
    head.rest = earlier;
    key_set_put(set, key, add_node(repeats, head));
    return earlier;
}

static void add_leak(struct repeats *repeats, size_t index, uint64_t place, bool is_same) {
    struct file *file = &BUFFER_ITEMS(&repeats->files, struct file)[index];
    if (cases_in(&file->overlap) == 0)
        buffer_append(&repeats->overlapping_files, &index, sizeof index);
    ++*(is_same ? &file->overlap.same : &file->overlap.symmetric);
    struct leak leak = {file->overlap.earlier, place - file->first_place, is_same};
    if (repeats->keeps_case_numbers)
        buffer_append(&repeats->leaks, &leak, sizeof leak);
}

/* Takes the earlier files that have the same case, and those that have a symmetric one. A file that
 * is in both lists counts once, as having the same case. */
static void add_leaks(struct repeats *repeats, uint64_t same, uint64_t symmetric) {
    repeats->counts.leaked_same += same != 0;
    repeats->counts.leaked_symmetric += same == 0 && symmetric != 0;
    while (same != 0 || symmetric != 0) {
        struct node same_head = head_of(repeats, same);
        struct node symmetric_head = head_of(repeats, symmetric);
        size_t same_file = same != 0 ? file_of_place(repeats, same_head.place) + 1 : 0;
        size_t symmetric_file =
            symmetric != 0 ? file_of_place(repeats, symmetric_head.place) + 1 : 0;
        if (same_file >= symmetric_file) {
            add_leak(repeats, same_file - 1, same_head.place, true);
            same = same_head.rest;
        } else {
            add_leak(repeats, symmetric_file - 1, symmetric_head.place, false);
        }
        if (symmetric_file >= same_file)
            symmetric = symmetric_head.rest;
    }
}

bool repeats_add(struct repeats *repeats, const struct keyed_case *one, struct error *error) {
    if (repeats->files.size == 0 || current_file(repeats)->overlap.earlier != one->file) {
        end_file(repeats);
        buffer_append(&repeats->files, &(struct file){repeats->next_place, {.earlier = one->file}},
                      sizeof(struct file));
    }
    repeats->next_place =
        current_file(repeats)->first_place + (repeats->keeps_case_numbers ? one->number : 0) + 1;
    if (repeats->next_place >= IS_NODE)
        return FATAL(error, "--leaks takes at most 2^%d cases", KEY_VALUE_BITS - 1);
    uint64_t same = add_key(repeats, &repeats->distinct, one->key, &repeats->counts.shared);
    uint64_t symmetric =
        add_key(repeats, &repeats->classes, one->class_key, &repeats->counts.shared_classes);
    repeats->leaks.size = 0;
    add_leaks(repeats, same, symmetric);
    return true;
}

void repeats_finish(struct repeats *repeats) {
    end_file(repeats);
    keep_largest_overlaps(repeats);
    repeats->counts.distinct = repeats->distinct.count;
    repeats->counts.classes = repeats->classes.count;
}

void repeats_free(struct repeats *repeats) {
    key_set_free(&repeats->distinct);
    key_set_free(&repeats->classes);
    buffer_free(&repeats->leaks);
    buffer_free(&repeats->counts.overlaps);
    buffer_free(&repeats->files);
    buffer_free(&repeats->overlapping_files);
    buffer_free(&repeats->nodes);
}

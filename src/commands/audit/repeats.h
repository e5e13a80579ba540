/* Finds the cases that repeat, as they are or under symmetry, and the files that share them. */
#ifndef COMMANDS_AUDIT_REPEATS_H
#define COMMANDS_AUDIT_REPEATS_H

#include "report/audit_results.h"
#include "support/base/key_set.h"

enum {
    MOST_OVERLAPS = 100,
    RECENT_NODES = 1024, /* slots in the cache that lets keys share a list of files */
};

/* An earlier file that has a case. */
struct leak {
    uint32_t file;
    uint64_t case_number; /* of the first such case there */
    bool is_same;
};

/* A zeroed one is empty and ready. */
struct repeats {
    bool keeps_case_numbers;     /* for --leaks; set it before the first case */
    struct key_set distinct;     /* the keys of the cases */
    struct key_set classes;      /* their keys under symmetry */
    struct repeat_counts counts; /* complete after repeats_finish() */

    /* With `keeps_case_numbers`: a struct leak for each earlier file that has the case that was
     * added last. The latest file comes first. */
    struct buffer leaks;

    /* For repeats.c alone. */
    struct buffer files;
    struct buffer overlapping_files;
    struct buffer nodes;
    size_t recent_nodes[RECENT_NODES];
    uint64_t next_place;
    bool is_list_full;
    struct overlap smallest_listed;
};

struct keyed_case {
    uint32_t file;
    uint64_t number;
    uint64_t key;
    uint64_t class_key;
};

/* Add the cases in the order of the suite. */
bool repeats_add(struct repeats *repeats, struct keyed_case one, struct error *error);
void repeats_finish(struct repeats *repeats);
void repeats_free(struct repeats *repeats);

#endif

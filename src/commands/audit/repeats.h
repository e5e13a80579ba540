/* Finds the cases that repeat, as they are or under symmetry, and the files that share them. */
#ifndef COMMANDS_AUDIT_REPEATS_H
#define COMMANDS_AUDIT_REPEATS_H

#include "base/buffer.h"
#include "base/key_set.h"

enum {
    MOST_OVERLAPS = 100,
    /* The pairs of files grow with the square of the files that share a case. So each case
     * remembers only this many files, unless --leaks needs them all. */
    MOST_FILES_A_CASE = 100,
    RECENT_NODES = 1024, /* slots in the cache that lets keys share a list of files */
};

/* Cases of the file `later` that the file `earlier` already had, as they are or under symmetry. */
struct overlap {
    uint32_t earlier;
    uint32_t later;
    uint64_t same;
    uint64_t symmetric;
};

/* An earlier file that has a case. */
struct leak {
    uint32_t file;
    uint64_t case_number; /* of the first such case there */
    bool is_same;
};

/* A zeroed one is empty and ready. */
struct repeats {
    bool keeps_case_numbers;   /* for --leaks; set it before the first case */
    struct key_set distinct;   /* the keys of the cases */
    struct key_set classes;    /* their keys under symmetry */
    uint64_t shared;           /* distinct cases that are in more than one file */
    uint64_t shared_classes;   /* classes that are in more than one file */
    uint64_t leaked_same;      /* cases that an earlier file has too */
    uint64_t leaked_symmetric; /* other cases, of which an earlier file has a symmetric image */

    /* With `keeps_case_numbers`: a struct leak for each earlier file that has the case that was
     * added last. The latest file comes first. */
    struct buffer leaks;

    struct buffer overlaps; /* after repeats_finish(): the MOST_OVERLAPS largest, largest first */
    uint64_t overlap_count; /* includes those that are not in `overlaps` */
    bool is_undercounted; /* a case is in over MOST_FILES_A_CASE files, so overlaps may be larger */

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
bool repeats_finish(struct repeats *repeats, struct error *error);
void repeats_free(struct repeats *repeats);

#endif

/* Goes through a stretch of a suite, into archives and out again, and opens each test. */
#ifndef SUITE_WALK_H
#define SUITE_WALK_H

#include "suite/input.h"
#include "suite/suite.h"

/* An archive that the walk is inside. */
struct level {
    struct test_archive *archive;
    struct buffer name;
    size_t own_name;
    size_t next;
    bool is_past_members; /* only the files of linked folders are left */
    bool is_unsharded;    /* the archive went to this shard whole, under the name of an input */
};

/* Set the first four members, and zero the rest. */
struct walk {
    const struct suite *suite;
    struct opener opener;
    size_t next;
    size_t end;

    struct level levels[NESTING_LIMIT];
    size_t depth;
};

/* Resets `input`, and leaves it INPUT_NONE after the last. False only for a failure. */
bool walk_next(struct walk *walk, struct input *input, struct error *error);

/* Reset the input first: it may be reading from an archive. */
void walk_close(struct walk *walk);

#endif

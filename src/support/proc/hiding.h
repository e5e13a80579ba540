/*
 * Keeps files from a confined program that may read all the rest. Landlock's rules only allow, so
 * to hide a file we allow its siblings, and theirs on the way up.
 */
#ifndef SUPPORT_PROC_HIDING_H
#define SUPPORT_PROC_HIDING_H

#include "support/base/names.h"

/* A zeroed one hides nothing. Threads may read it while nobody changes it. */
struct hiding {
    struct names hidden;    /* real paths */
    struct names above;     /* the folders on the way to those */
    struct buffer readable; /* a list: all the rest, as hiding_settle() last found it */
    size_t readable_count;
};

/* A path that leads nowhere needs no hiding. */
void hiding_add(struct hiding *hiding, const char *path);

/* The same, for an absolute path with no link in it. */
void hiding_add_real(struct hiding *hiding, struct span name);

/* Whether this real path was added, or is a folder above one that was. */
bool hiding_touches(const struct hiding *hiding, const char *path);

/* Sets `readable`. */
bool hiding_settle(struct hiding *hiding, struct error *error);

void hiding_free(struct hiding *hiding);

#endif

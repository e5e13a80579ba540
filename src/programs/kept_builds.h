/*
 * The folder of kept builds. Each is one file, which holds the key that it was built from, the
 * headers that it used, the files of its build folder, and a checksum. It appears by a rename, and
 * is checked in full before it is used, so no lock is needed and no damage goes unseen.
 *
 * Nothing that goes wrong in this folder is fatal: it only costs a build.
 */
#ifndef PROGRAMS_KEPT_BUILDS_H
#define PROGRAMS_KEPT_BUILDS_H

#include <time.h>

#include "base/buffer.h"

/* Creates the folder if need be, and returns its path, which is in `path`. NULL if there is none
 * that the user alone can write to. */
const char *kept_builds_open(struct buffer *path);

/* Removes the least recently used builds until the rest fit in 1 GiB. */
void kept_builds_trim(const char *store);

struct kept_build {
    const char *store;
    const char *folder;    /* the build folder */
    struct buffer key;     /* all that decides what the compiler makes, but for the headers */
    struct buffer headers; /* a list of the files outside `folder` that the compiler has read */
    struct buffer origin;  /* the folder in which a restored build was made */
    struct timespec began; /* before any header was read, by the clock that stamps files */
};

/* Appends the names and the bytes of the files in `folder` to the key. False if they are too large.
 */
bool kept_build_add_sources(struct kept_build *build);

/* Copies the kept files into `folder`, if there are any for this key and no header has changed. It
 * then sets `headers` and `origin`. It fails only if that copy does. */
bool kept_build_restore(struct kept_build *build, bool *is_restored, struct error *error);

void kept_build_save(const struct kept_build *build);

void kept_build_free(struct kept_build *build);

/* Appends a digest of a regular file's bytes. False if it cannot be read. */
bool add_file_digest(const char *path, struct buffer *out);

#endif

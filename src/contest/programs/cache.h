/*
 * The cache is a folder of builds. Each is one file, named by the SHA-256 of its key. It holds that
 * hash, the headers that it used, the files that the compiler made, and a checksum. It never holds
 * the key's text, which has sources and variables in it. It appears by a rename, and is checked in
 * full before it is used, so no lock is needed and no damage goes unseen.
 *
 * Nothing that goes wrong in this folder is fatal: it only costs a build.
 */
#ifndef CONTEST_PROGRAMS_CACHE_H
#define CONTEST_PROGRAMS_CACHE_H

#include <time.h>

#include "support/base/names.h"

/* Creates the folder if need be, and returns its path, which is in `path`. NULL if there is none
 * that the user alone can write to. It removes the entries of an older format, which have short
 * names and hold their keys as text. */
const char *cache_open(struct buffer *path);

/* Removes the least recently used builds until the rest fit in 1 GiB. */
void cache_trim(const char *cache);

enum { KEY_DIGITS = 64 }; /* hexadecimal */

struct cached_build {
    const char *cache;
    const char *folder;       /* the build folder */
    char key[KEY_DIGITS + 1]; /* the hash of all that decides what the compiler makes */
    struct names sources;     /* the files that `folder` had before the build, which are left out */
    struct buffer headers;    /* a list of the files outside `folder` that the compiler has read */
    struct timespec began;    /* before any header was read, by the clock that stamps files */
};

/* Appends the names and the bytes of the files in `folder`. False if they are too large. */
bool cached_build_add_sources(struct cached_build *build, struct buffer *key);

void cached_build_set_key(struct cached_build *build, struct span key);

/* Copies the cached files into `folder`, if there are any for this key and no header has changed.
 * It then sets `headers`, and `origin` to the folder in which they were made. It fails only if that
 * copy does. */
bool cached_build_restore(struct cached_build *build, struct buffer *origin, bool *is_restored,
                          struct error *error);

void cached_build_save(const struct cached_build *build);

void cached_build_free(struct cached_build *build);

/* Appends a digest of a regular file's bytes. False if it cannot be read. */
bool add_file_digest(const char *path, struct buffer *out);

#endif

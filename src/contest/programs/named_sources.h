/* The sources of a program that the command line names: a file or a folder on disk. */
#ifndef CONTEST_PROGRAMS_NAMED_SOURCES_H
#define CONTEST_PROGRAMS_NAMED_SOURCES_H

#include "contest/package/package.h"
#include "files/catalog.h"

/* A zeroed one may be closed. */
struct named_sources {
    struct sources sources;
    struct catalog catalog; /* holds the paths */
    struct buffer files;
    struct buffer name;
};

/* A file brings along the C and C++ headers beside it, such as testlib.h. */
bool named_sources_open(struct named_sources *named, const char *path, struct io *io,
                        struct error *error);
void named_sources_close(struct named_sources *named);

#endif

/* The packages that were found on disk and in archives, each read whole. */
#ifndef CONTEST_PACKAGE_PACKAGES_H
#define CONTEST_PACKAGE_PACKAGES_H

#include "contest/package/package.h"
#include "files/container.h"
#include "files/selection.h"

struct found_package {
    struct package *package;
    size_t disk_index; /* of its descriptor, or of the archive that it is in */
    bool is_built_in;
};

/* A zeroed one is empty and ready. */
struct packages {
    struct buffer items;
    struct names prefixes;
    struct spool store; /* the members of archives, and tests that were decompressed */
};

static inline size_t package_count(const struct packages *packages) {
    return BUFFER_COUNT(&packages->items, struct found_package);
}

/* They stand in the order of the user's paths, and then of their names. */
static inline const struct found_package *package_at(const struct packages *packages,
                                                     size_t index) {
    return &BUFFER_ITEMS(&packages->items, struct found_package)[index];
}

/* Appends what a report puts before the name of each file of a package: "contest/sum/". */
void add_prefix(struct buffer *out, const struct container *container, const struct root *root);

/* Whether the user named this package itself, and not a folder or an archive of packages. */
bool is_named_package(const struct container *container, const struct root *root);

/* Reads each package of the container that is not passed over. `tests` chooses among their tests,
 * unless it is NULL. */
bool packages_read(struct packages *packages, struct container *container,
                   const struct selection *tests, struct error *error);

/* Adds a package that has only a fault, for what may be one and cannot be read. */
void packages_add_unread(struct packages *packages, struct span name, const char *why);

void packages_free(struct packages *packages);

#endif

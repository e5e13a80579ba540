/* Listing the paths that the user names. */
#ifndef SUITE_DISK_H
#define SUITE_DISK_H

#include "suite/catalog.h"
#include "suite/guard.h"

#define STANDARD_INPUT "-"

/* What a listing must heed. A zeroed one sees every file. */
struct view {
    struct guard guard;
    bool has_manifest;
    struct names manifest; /* the only files that it sees */
};

/* Adds a file, or all that is in a folder. */
bool disk_list(struct catalog *catalog, const char *path, const struct view *view,
               struct error *error);

/* Adds the files of each folder that may hold answers, and that no path of the user's covers. */
bool disk_list_bystanders(struct catalog *catalog, const struct view *view, struct error *error);

struct source *disk_open(const struct catalog *catalog, const struct entry *entry, struct io *io,
                         struct error *error);

#endif

/* Listing the paths that the user names. */
#ifndef SUITE_DISK_H
#define SUITE_DISK_H

#include <sys/stat.h>

#include "suite/catalog.h"
#include "suite/selection.h"

#define STANDARD_INPUT "-"

/* The regular files that the job will replace. */
struct guard {
    struct buffer files; /* of struct stat */
};

bool guard_open(struct guard *guard, struct words outputs, struct error *error);

/* Fails if `path` is missing, or is one of the outputs. */
bool guard_check_path(struct words outputs, const char *path, struct error *error);

bool output_is_input(const char *name, struct error *error);

/* Adds a file, or all that is in a folder. */
bool disk_list(struct catalog *catalog, const char *path, const struct guard *guard,
               struct error *error);

/* Adds the files of each folder that may hold answers, and that no path of the user's covers. */
bool disk_list_bystanders(struct catalog *catalog, const struct guard *guard, struct error *error);

struct source *disk_open(const struct catalog *catalog, const struct entry *entry, struct io *io,
                         struct error *error);

#endif

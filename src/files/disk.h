/* Lists the paths that the user names. */
#ifndef FILES_DISK_H
#define FILES_DISK_H

#include "files/container.h"
#include "support/io/guard.h"

struct disk_rules {
    const struct guard *guard;  /* knows which files are the job's outputs */
    const struct names *bounds; /* as in struct selection */
    bool has_manifest;
    struct names manifest; /* no other file is listed */
};

/* Adds a file, or all that is in a folder. */
bool disk_list(struct catalog *catalog, const char *path, const struct disk_rules *rules,
               struct error *error);

/* Adds the files that may hold answers, from folders that no path of the user's covers. */
bool disk_list_candidates(struct catalog *catalog, const struct disk_rules *rules,
                          struct error *error);

/* Copies each pipe that the user has named, so that it can be read twice. */
bool disk_store_pipes(struct container *disk, struct error *error);

#endif

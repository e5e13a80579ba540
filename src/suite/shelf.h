/* Answers that are kept apart from their inputs: one file, a folder or an archive. */
#ifndef SUITE_SHELF_H
#define SUITE_SHELF_H

#include "suite/archive.h"
#include "suite/disk.h"

/* A zeroed one can be closed. Threads may search it together. */
struct shelf {
    const char *path;
    struct catalog disk;
    struct test_archive *archive;
    bool is_single; /* one file, for one input */
    struct span common_folder;
    atomic_bool *is_taken; /* by entry */
};

bool shelf_open(struct shelf *shelf, const char *path, const struct view *view, struct io *io,
                struct error *error);

static inline const struct catalog *shelf_catalog(const struct shelf *shelf) {
    return shelf->archive ? &shelf->archive->catalog : &shelf->disk;
}

/* The entry that answers `input`, which is marked as taken, or NOT_FOUND. `scratch` is the
 * caller's. */
size_t shelf_find(const struct shelf *shelf, struct span input, struct buffer *scratch);

/* Whether it holds answers that no input has taken. */
bool shelf_is_left_over(const struct shelf *shelf, size_t index);

/* Appends the name that a report shows for an entry. */
void shelf_add_name(const struct shelf *shelf, size_t index, struct buffer *name);

void shelf_close(struct shelf *shelf);

#endif

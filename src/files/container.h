/* The files on disk, or the members of one archive: a catalog of names, and a way to open each. */
#ifndef FILES_CONTAINER_H
#define FILES_CONTAINER_H

#include "files/pass.h"
#include "files/roots.h"

/* A zeroed one with an opener is the disk, with nothing listed yet. */
struct container {
    struct opener opener;
    struct catalog catalog;
    struct roots roots;
    struct spool stored; /* copies of what could not be read again otherwise, and previews */

    /* The rest is for an archive. */
    struct packed_archive packed;
    struct pass *pass;  /* NULL if its members can be opened in any order */
    struct buffer name; /* as a report shows it */
    size_t own_name;    /* where the part of a member's name starts that a copy should keep */
    size_t disk_index;  /* the entry on disk that is this archive, or holds it */
    bool is_named;      /* by the user */
    bool is_unsharded;  /* it goes to one shard whole, since it is named like an input */
    bool is_listed;     /* its catalog is complete */
    atomic_uint walks;  /* how many are inside it; the last one to leave frees it */
    uint64_t id;
    unsigned depth;     /* archives and compression around a member */
    struct error fault; /* of the archive as a whole */
};

static inline bool is_disk(const struct container *container) {
    return container->packed.type == TYPE_PLAIN;
}

/* Where the part of an entry's shown name starts that the user did not type. */
static inline size_t own_name_of(const struct container *container, const struct entry *entry) {
    return is_disk(container) ? entry->given : container->own_name;
}

/* Unless `id` is NULL, it gets a number that is equal for two ways to one file, or else 0. */
struct source *container_open(struct container *container, const struct entry *entry, uint64_t *id,
                              struct error *error);

/* Stores a copy of `source` for `entry`. A fault is kept in the entry, so false means an error. */
bool container_store(struct container *container, struct entry *entry, struct source *source,
                     struct error *error);

/* Lets an archive that is read in order be read again from its first member. */
void container_rewind(struct container *container);

/* Appends the name that a report shows for `entry`. */
void container_add_name(const struct container *container, const struct entry *entry,
                        struct buffer *name);

/* Frees what it holds, but not `container` itself. */
void container_close(struct container *container);

#endif

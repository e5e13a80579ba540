/* A container is the files on disk, or the members of one archive: a catalog of their names, and a
 * way to open each. */
#ifndef FILES_CONTAINER_H
#define FILES_CONTAINER_H

#include "files/catalog.h"
#include "files/stream.h"
#include "support/io/guard.h"
#include "support/io/read/archive_reader.h"

/* --- pass.c --- */

/* A pass goes once over the members of an archive that can only be read in order. A free worker
 * unpacks ahead, since with many small members that takes as long as all that we do with them. */

struct packed_archive {
    struct spool bytes;  /* a tar is still compressed here */
    enum file_type type; /* TYPE_PLAIN if there is no archive */
    unsigned depth;      /* archives and compression around `bytes` */
};

/* It borrows `archive`, and reads nothing until a member is asked for. */
struct pass *pass_open(const struct packed_archive *archive, struct opener opener);

/* Like archive_reader_next(), but once it has returned false, it does so again on every call. */
bool pass_next(struct pass *pass, struct member *member, struct error *error);

/* The name of the member after the current one if that is unpacked already, or else "". */
struct span pass_peek_name(const struct pass *pass);

/* Goes on to the member with this index, which may be the current one, and returns its bytes. */
struct source *pass_open_member(struct pass *pass, size_t index, struct error *error);

void pass_close(struct pass *pass);

/* --- roots.c: where the packages of a container lie, as far as names can tell --- */

/* The folder of one package. */
struct root {
    size_t descriptor; /* the entry of its problem.yaml or problem.xml */
    size_t size;       /* of the folder's name with its slash */
    bool is_polygon;
    bool is_top; /* it is a folder that the user named, or the top of an archive */
    bool has_program;
    size_t input_count;

    /* The suite's package_examiner sets the rest. */
    const char *why_skipped; /* the warning that the walk gives, or NULL */
    uint64_t skipped_count;  /* how many inputs that warning stands for */
    bool is_passed_over;     /* the walk opens none of its files */
    bool is_read;            /* it has been read as a whole package */
    bool is_built_in;        /* it is the package of one of our own problems */
};

/* A zeroed one is empty and ready. */
struct roots {
    struct buffer items;
    uint32_t *of_entry; /* the index of an entry's root plus one, or 0; NULL if there is no root */
};

DEFINE_LIST(root, roots, items, root)

/* The innermost package that the entry lies in, or NULL. */
static inline struct root *root_of(const struct roots *roots, size_t entry) {
    return roots->of_entry && roots->of_entry[entry] ? root_at(roots, roots->of_entry[entry] - 1)
                                                     : NULL;
}

/* For a catalog that is complete. */
void roots_find(struct roots *roots, const struct catalog *catalog);

/* --- container.c --- */

/* A zeroed one with an opener is the disk, with nothing listed yet. */
struct container {
    struct opener opener;
    struct catalog catalog;
    struct roots roots;
    struct spool stored; /* copies of what could not be read again otherwise */
    struct buffer previews;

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

/* Stores a copy of `source` for `entry`. A fault is noted in the entry, so false means an error. */
bool container_store(struct container *container, struct entry *entry, struct source *source,
                     struct error *error);

/* Lets an archive that is read in order be read again from its first member. */
void container_rewind(struct container *container);

/* Appends the name that a report shows for `entry`. */
void container_add_name(const struct container *container, const struct entry *entry,
                        struct buffer *name);

/* Frees what it holds, but not `container` itself. */
void container_close(struct container *container);

/* --- disk.c: lists the paths that the user names --- */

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

/* --- archive.c: lists an archive, so that its catalog is what unpacking would leave --- */

struct listing {
    /* This matters if the archive is read in order. Each value does more than those before it. */
    enum {
        LIST_LAZILY, /* member by member, until a name turns up whose meaning depends on others */
        LIST_NAMES,
        LIST_AND_STORE_ANSWERS,
        LIST_AND_STORE_ALL_BUT_INPUTS,
        LIST_AND_STORE_ALL,
    } effort;
    bool wants_pairs;            /* see match_within() */
    struct previewer *previewer; /* is offered each file that the listing does not store; or NULL */
};

/* Fills a zeroed container that has an opener. `stream` has just been peeled down to an archive,
 * and may be closed afterwards. A fault is noted in the container, so false means an error. */
bool archive_open(struct container *archive, struct stream *stream, struct listing listing,
                  struct error *error);

/* For an archive that is read in order: one more pass copies each member that `must_be_stored`. */
bool archive_store_needed(struct container *archive, struct error *error);

/* For LIST_LAZILY, until `is_listed`: adds the next member to the catalog, or all the rest. */
bool archive_list_more(struct container *archive, struct error *error);

#endif

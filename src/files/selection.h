/* Which files the user wants. */
#ifndef FILES_SELECTION_H
#define FILES_SELECTION_H

#include "support/base/names.h"
#include "support/io/guard.h"
#include "support/io/read/reader.h"

struct words {
    const char **items;
    size_t count;
};

struct shard {
    uint64_t index; /* from 1 */
    uint64_t count; /* 0 for no sharding */
};

struct selection {
    struct words paths;
    struct words includes;
    struct words excludes;
    struct shard shard;
    const char *answers_path;
    const char *manifest_path;
    const struct guard *guard;
    const struct names *bounds; /* real paths: a link that leads out of them is a fault; or NULL */
};

/* A name as the report shows it. The user typed its first `given` bytes, and we found the rest. */
struct shown_name {
    const char *text;
    size_t given;
};

enum inclusion {
    NOT_INCLUDED,
    INCLUDED_BY_DEFAULT,
    INCLUDED_BROADLY, /* by a glob that ends in "*", which catches answers and notes too */
    INCLUDED_EXACTLY,
};

enum inclusion inclusion_of(const struct selection *selection, struct shown_name name);
bool is_excluded(const struct selection *selection, struct shown_name name);
bool is_selected(const struct selection *selection, struct shown_name name);
bool is_in_shard(struct shard shard, const char *name);

/* Reads a file of paths, one on each line, and appends each with a NUL after it. A list that
 * cannot be read is an error. */
bool read_path_list(const char *path, const struct io *io, struct buffer *paths,
                    struct error *error);

#endif

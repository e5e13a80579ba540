/* Which inputs the user wants, and how they are to be read. */
#ifndef FILES_SELECTION_H
#define FILES_SELECTION_H

#include "bulk/cases/columns.h"
#include "support/io/guard.h"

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
    struct format_choice format;
    const char *answers_path;
    const char *manifest_path;
    const struct guard *guard;
    const struct names *bounds; /* real paths: a link that leads out of them is a fault; or NULL */
    /* Tests in no package are of an external problem: only names tell which files they are. */
    bool are_loose_tests_external;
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
bool is_in_shard(const struct selection *selection, const char *name);

/* Reads a file of paths, one on each line, and appends each with a NUL after it. A list that
 * cannot be read is an error. */
bool read_path_list(const char *path, const struct io *io, struct buffer *paths,
                    struct error *error);

#endif

/* A file that appears whole or not at all. Devices and pipes are written in place. */
#ifndef SUPPORT_IO_WRITE_ATOMIC_FILE_H
#define SUPPORT_IO_WRITE_ATOMIC_FILE_H

#include "support/base/buffer.h"
#include "support/io/cleanup.h"

struct atomic_file {
    int fd;
    const char *name;     /* for messages */
    struct buffer target; /* the path to replace; empty when writing in place */
    struct buffer draft;  /* the path of what is being written, once it has one */
    struct cleanup cleanup;
    uint64_t unsynced_size;
};

/* NULL or "-" is standard output. Call atomic_file_close() whatever this returns. */
bool atomic_file_open(struct atomic_file *file, const char *path, struct error *error);

static inline bool atomic_file_is_in_place(const struct atomic_file *file) {
    return file->target.size == 0;
}

bool atomic_file_write(struct atomic_file *file, struct span bytes, struct error *error);

/* Does all that can fail for want of space, and leaves the earlier file in place. */
bool atomic_file_finish(struct atomic_file *file, struct error *error);

/* Puts the finished file in place. It never allocates. */
bool atomic_file_commit(struct atomic_file *file, struct error *error);

/* Discards whatever was not committed. */
void atomic_file_close(struct atomic_file *file);

/* All of the above, for bytes that are at hand. */
bool write_whole_file(const char *path, struct span bytes, struct error *error);

/* Sets the empty `path` to where the links from `name` lead, so that the file is replaced and not a
 * link. Returns the descriptor that it stands for, as "-" and /dev/stdout do, or -1. */
int find_target(const char *name, struct buffer *path);

#define DRAFT_PREFIX ".dokubatch-"

/* Sets `draft` to a hidden, unused name beside `target`. */
void name_draft(struct buffer *draft, struct span target);

#endif

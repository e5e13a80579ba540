/* Bytes that any thread can read, any number of times: a file of the user's, or part of a spool. */
#ifndef SUPPORT_IO_CONTENT_H
#define SUPPORT_IO_CONTENT_H

#include "support/io/spool.h"

/* It owns nothing. A zeroed one is empty. */
struct content {
    const char *path; /* NULL if the bytes are in `spool` */
    struct io *io;    /* for `path` */
    const struct spool *spool;
    struct extent extent;    /* for `path`, only its size */
    struct promise *promise; /* for `path`, if the file may have to be made first; or NULL */
};

/* A file of a package or of a program. */
struct stored_file {
    const char *name;
    struct content content;
    bool is_executable;
    bool lacks_tool;                /* its fault is that the tool to make it is missing */
    const char *fault;              /* why it cannot be read, or NULL */
    const struct content *original; /* as it is stored, if its line ends were changed; or NULL */
};

/* `content` is that of `file`, which may be NULL. */
static inline struct content as_stored(const struct stored_file *file, struct content content) {
    return file && file->original ? *file->original : content;
}

static inline struct content content_of(const struct spool *spool) {
    return (struct content){.spool = spool, .extent = spool_whole(spool)};
}

/* For all of these, a file of the user's that cannot be read is a fault. */

struct source *content_open(struct content content, struct error *error);

/* Hands it to `take` piece by piece, until that returns false. */
bool content_pour(struct content content, spool_taker *take, void *context, struct error *error);

/* Appends at most its first `most` bytes. */
bool content_load(struct content content, size_t most, struct buffer *out, struct error *error);

/* Copies it to a new file in a temporary folder. */
bool content_copy(struct content content, const char *path, mode_t mode, struct error *error);

/* Sets `hash` to hash_name() of its bytes. */
bool content_hash(struct content content, uint64_t *hash, struct error *error);

/* Equal for two links to one file, or to one member of an archive. 0 if it is not known. */
uint64_t content_identity(struct content content);

#endif

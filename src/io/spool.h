/*
 * Bytes to be read again at any offset: in memory while they are few, then in an unlinked file in
 * $TMPDIR. A zeroed spool is empty and ready. Threads may read one together while nobody appends.
 */
#ifndef IO_SPOOL_H
#define IO_SPOOL_H

#include "base/buffer.h"
#include "io/reader.h"

struct spool {
    uint64_t file_size;
    struct buffer tail; /* the bytes after those in the file */
    int fd;
    bool owns_file;
    struct io *io; /* set when the file is the user's */
};

struct extent {
    uint64_t offset;
    uint64_t size;
};

/* A view of the first `size` bytes of an open file, for reading only. Without `io` the file is one
 * of our own, and trouble with it is a failure rather than a fault. */
struct spool spool_view(int fd, uint64_t size, struct io *io);

static inline struct extent spool_whole(const struct spool *spool) {
    return (struct extent){0, spool->file_size + spool->tail.size};
}

bool spool_append(struct spool *spool, struct span bytes, struct error *error);

/* Appends the rest of `reader`, whose own error is left for reader_check(). */
bool spool_append_rest(struct spool *spool, struct reader *reader, struct error *error);

/* Appends all of `source`, and closes it. A NULL `source` has already set `error`. */
bool spool_append_source(struct spool *spool, struct source *source, struct error *error);

/* Reads exactly `extent`, which lies inside the spool. */
bool spool_read(const struct spool *spool, struct extent extent, char *out, struct error *error);

/* The spool must outlive the source. */
struct source *spool_source_open(const struct spool *spool, struct extent extent,
                                 struct error *error);

/* Hands `extent` to `take` piece by piece, until that returns false. */
typedef bool spool_taker(void *context, struct span bytes, struct error *error);
bool spool_pour(const struct spool *spool, struct extent extent, spool_taker *take, void *context,
                struct error *error);

/* Leaves it empty and ready. */
void spool_free(struct spool *spool);

#endif

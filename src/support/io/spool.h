/*
 * Bytes to be read again at any offset: in memory while they are few, then in an unlinked file in
 * $TMPDIR. A zeroed spool is empty and ready. Threads may read one together while nobody appends.
 */
#ifndef SUPPORT_IO_SPOOL_H
#define SUPPORT_IO_SPOOL_H

#include <time.h>

#include "support/base/buffer.h"
#include "support/io/read/reader.h"

struct spool {
    uint64_t file_size;
    struct buffer tail; /* the bytes after those in the file */
    int fd;
    bool owns_file;
    bool only_grows; /* its owner's promise that an extent has the same bytes until the job ends */
    /* Set when the file is the user's. If it cannot be read, that is then a fault, not an error. */
    struct io *io;
    struct timespec modified;
};

struct extent {
    uint64_t offset;
    uint64_t size;
};

/* A view of the first `size` bytes of an open file of our own, for reading only. */
struct spool spool_view(int fd, uint64_t size);

static inline struct extent spool_whole(const struct spool *spool) {
    return (struct extent){0, spool->file_size + spool->tail.size};
}

bool spool_append(struct spool *spool, struct span bytes, struct error *error);

/* Appends the rest of `reader`, whose own fault is left for reader_check(). */
bool spool_append_rest(struct spool *spool, struct reader *reader, struct error *error);

/* The same for what cannot be a test if it has a long run of zero bytes, which is then a fault.
 * Without that limit, a few kilobytes of a sparse tar could fill the disk. */
bool spool_append_file(struct spool *spool, struct reader *reader, struct error *error);

/* Does that with all of `source`, and closes it. A NULL `source` has already set `error`. */
bool spool_append_source(struct spool *spool, struct source *source, struct error *error);

/* Reads exactly `extent`, which lies inside the spool. */
bool spool_read(const struct spool *spool, struct extent extent, char *out, struct error *error);

/* Faults if the spool is a file of the user's that has changed since it was opened. */
bool spool_check_unchanged(const struct spool *spool, struct error *error);

/* Faults unless `extent` holds only zero bytes. `where` goes on from "found junk". */
bool spool_check_padding(const struct spool *spool, struct extent extent, const char *where,
                         struct error *error);

/* The spool must outlive the source. */
struct source *spool_source_open(const struct spool *spool, struct extent extent);

/* Hands `extent` to `take` piece by piece, until that returns false. */
typedef bool spool_taker(void *context, struct span bytes, struct error *error);
bool spool_pour(const struct spool *spool, struct extent extent, spool_taker *take, void *context,
                struct error *error);

/* $TMPDIR, or /tmp. */
const char *temporary_folder(void);

/* The takers that append to another spool, and to a buffer. */
spool_taker spool_take, buffer_take;

/* Leaves it empty and ready. */
void spool_free(struct spool *spool);

#endif

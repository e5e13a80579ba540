/* Lets free workers do serial work, such as inflating one stream, ahead of its reader. */
#ifndef SUPPORT_POOL_READ_AHEAD_H
#define SUPPORT_POOL_READ_AHEAD_H

#include <pthread.h>

#include "support/io/read/reader.h"
#include "support/pool/pool.h"

enum {
    /* Inflating one takes about 0.4 ms, a hundred times as long as waking a thread. */
    CHUNK_SIZE = 256 << 10,
    /* Enough for the inflater to go on while its user solves and writes a whole batch. */
    CHUNK_COUNT = 6,
};

/* A ring of chunks. The caller owns their storage, and knows each chunk by its index. */
struct read_ahead {
    struct task task;
    bool (*fill)(void *context, size_t chunk); /* false if that chunk is the last */
    void *context;
    struct pool *pool;
    atomic_uint_least64_t *spent_ns;

    pthread_mutex_t lock; /* guards all below */
    pthread_cond_t changed;
    uint64_t filled;
    uint64_t taken; /* the last of these is still in use */
    bool is_filling;
    bool has_ended;
};

/* Without a `pool`, nothing is done ahead. The CPU time of the workers is added to `*spent_ns`,
 * unless that is NULL. */
struct read_ahead read_ahead_of(bool (*fill)(void *context, size_t chunk), void *context,
                                struct pool *pool, atomic_uint_least64_t *spent_ns);

/* Gives up the chunk in use, and returns the next. Do not call it after the last. */
size_t read_ahead_next(struct read_ahead *ahead);

/* Returns once no worker is filling a chunk. */
void read_ahead_stop(struct read_ahead *ahead);

/* A source that reads `inner` ahead in this way. It takes over `inner`. */
struct source *read_ahead_open(struct source *inner, struct pool *pool,
                               atomic_uint_least64_t *spent_ns);

#endif

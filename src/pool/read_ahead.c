#include "pool/read_ahead.h"

#include <pthread.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/span.h"

enum {
    CHUNK_SIZE = 256 << 10,
    CHUNK_COUNT = 6,
    /* Handing over a shorter stream costs more than it saves. */
    DIRECT_SIZE = 256 << 10,
};

struct read_ahead {
    struct source source;
    struct errand errand;
    struct source *inner;
    struct pool *pool;
    atomic_uint_least64_t *spent_ns;
    uint64_t direct_size; /* bytes read before the ring was set up */
    char *ring;
    size_t taken; /* of the oldest chunk */

    pthread_mutex_t lock; /* guards all below */
    pthread_cond_t changed;
    size_t sizes[CHUNK_COUNT];
    uint64_t produced;
    uint64_t consumed;
    bool is_producing; /* whoever sets this owns `inner` */
    bool has_ended;
    bool has_failed;
    struct error error;
};

static bool can_produce(const struct read_ahead *self) {
    return !self->is_producing && !self->has_ended && self->produced - self->consumed < CHUNK_COUNT;
}

static void produce(struct read_ahead *self) {
    size_t chunk = self->produced % CHUNK_COUNT;
    self->is_producing = true;
    pthread_mutex_unlock(&self->lock);
    ssize_t got =
        self->inner->read(self->inner, self->ring + chunk * CHUNK_SIZE, CHUNK_SIZE, &self->error);
    pthread_mutex_lock(&self->lock);
    self->is_producing = false;
    if (got > 0) {
        self->sizes[chunk] = (size_t)got;
        self->produced++;
    } else {
        self->has_ended = true;
        self->has_failed = got < 0;
    }
    pthread_cond_signal(&self->changed);
}

static void run_ahead(struct errand *errand) {
    struct read_ahead *self = (void *)((char *)errand - offsetof(struct read_ahead, errand));
    uint64_t start = thread_ns(self->spent_ns != NULL);
    pthread_mutex_lock(&self->lock);
    while (can_produce(self))
        produce(self);
    if (self->spent_ns)
        *self->spent_ns += thread_ns(true) - start;
    pthread_mutex_unlock(&self->lock);
}

static ssize_t read_from_ring(struct read_ahead *self, char *out, size_t size,
                              struct error *error) {
    pthread_mutex_lock(&self->lock);
    while (self->produced == self->consumed && !self->has_ended) {
        if (self->is_producing)
            pthread_cond_wait(&self->changed, &self->lock);
        else
            produce(self);
    }
    bool is_empty = self->produced == self->consumed;
    bool needs_worker = can_produce(self);
    size_t chunk = self->consumed % CHUNK_COUNT;
    pthread_mutex_unlock(&self->lock);
    if (is_empty) {
        if (self->has_failed)
            *error = self->error;
        return self->has_failed ? -1 : 0;
    }
    if (needs_worker)
        pool_offer(self->pool, &self->errand);

    size = smaller(size, self->sizes[chunk] - self->taken);
    memcpy(out, self->ring + chunk * CHUNK_SIZE + self->taken, size);
    self->taken += size;
    if (self->taken == self->sizes[chunk]) {
        self->taken = 0;
        pthread_mutex_lock(&self->lock);
        self->consumed++;
        pthread_mutex_unlock(&self->lock);
    }
    return (ssize_t)size;
}

static ssize_t read_ahead_read(struct source *source, char *out, size_t size, struct error *error) {
    struct read_ahead *self = (struct read_ahead *)source;
    if (self->direct_size < DIRECT_SIZE) {
        ssize_t got = self->inner->read(self->inner, out, size, error);
        self->direct_size += got > 0 ? (uint64_t)got : 0;
        return got;
    }
    if (!self->ring)
        self->ring = malloc((size_t)CHUNK_COUNT * CHUNK_SIZE);
    if (self->ring)
        return read_from_ring(self, out, size, error);
    OUT_OF_MEMORY(error);
    return -1;
}

static void read_ahead_close(struct source *source) {
    struct read_ahead *self = (struct read_ahead *)source;
    if (self->ring) {
        pthread_mutex_lock(&self->lock);
        self->has_ended = true;
        pthread_mutex_unlock(&self->lock);
        pool_withdraw(self->pool, &self->errand);
    }
    self->inner->close(self->inner);
    free(self->ring);
    free(self);
}

struct source *read_ahead_open(struct source *inner, struct pool *pool,
                               atomic_uint_least64_t *spent_ns, struct error *error) {
    struct read_ahead *self = malloc(sizeof *self);
    if (!self) {
        inner->close(inner);
        OUT_OF_MEMORY(error);
        return NULL;
    }
    *self = (struct read_ahead){.source = {read_ahead_read, read_ahead_close},
                                .errand = {.run = run_ahead},
                                .inner = inner,
                                .pool = pool,
                                .lock = PTHREAD_MUTEX_INITIALIZER,
                                .changed = PTHREAD_COND_INITIALIZER};
    self->spent_ns = spent_ns;
    return &self->source;
}

#include "support/pool/read_ahead.h"

#include "support/base/clock.h"

static bool can_fill(const struct read_ahead *self) {
    uint64_t given_up = self->taken - (self->taken > 0);
    return !self->is_filling && !self->has_ended && self->filled - given_up < CHUNK_COUNT;
}

/* Called with the lock held. */
static void fill_next(struct read_ahead *self) {
    size_t chunk = self->filled % CHUNK_COUNT;
    self->is_filling = true;
    pthread_mutex_unlock(&self->lock);
    bool has_more = self->fill(self->context, chunk);
    pthread_mutex_lock(&self->lock);
    self->is_filling = false;
    self->has_ended |= !has_more;
    self->filled++;
    pthread_cond_signal(&self->changed);
}

static void run_ahead(struct task *task) {
    struct read_ahead *self = (struct read_ahead *)task;
    uint64_t start = thread_ns(self->spent_ns != NULL);
    pthread_mutex_lock(&self->lock);
    while (can_fill(self))
        fill_next(self);
    if (self->spent_ns)
        *self->spent_ns += thread_ns(true) - start;
    pthread_mutex_unlock(&self->lock);
}

struct read_ahead read_ahead_of(bool (*fill)(void *context, size_t chunk), void *context,
                                struct pool *pool, atomic_uint_least64_t *spent_ns) {
    return (struct read_ahead){{.run = run_ahead},
                               fill,
                               context,
                               pool,
                               spent_ns,
                               .lock = PTHREAD_MUTEX_INITIALIZER,
                               .changed = PTHREAD_COND_INITIALIZER};
}

size_t read_ahead_next(struct read_ahead *ahead) {
    pthread_mutex_lock(&ahead->lock);
    size_t chunk = ahead->taken++ % CHUNK_COUNT;
    while (ahead->filled < ahead->taken) {
        if (ahead->is_filling)
            pthread_cond_wait(&ahead->changed, &ahead->lock);
        else
            fill_next(ahead);
    }
    bool needs_worker = ahead->pool && can_fill(ahead);
    pthread_mutex_unlock(&ahead->lock);
    if (needs_worker)
        pool_offer(ahead->pool, &ahead->task);
    return chunk;
}

void read_ahead_stop(struct read_ahead *ahead) {
    pthread_mutex_lock(&ahead->lock);
    ahead->has_ended = true;
    pthread_mutex_unlock(&ahead->lock);
    if (ahead->pool && ahead->taken > 0)
        pool_withdraw(ahead->pool, &ahead->task);
}

struct ahead_source {
    struct source source;
    struct source *inner;
    struct read_ahead ahead;
    uint64_t direct_size; /* bytes that were read without the ring */
    char *chunks;
    ssize_t sizes[CHUNK_COUNT];
    struct error error;
    struct span rest; /* of the chunk in use */
};

static bool fill_with_bytes(void *context, size_t chunk) {
    struct ahead_source *self = context;
    self->sizes[chunk] =
        self->inner->read(self->inner, self->chunks + chunk * CHUNK_SIZE, CHUNK_SIZE, &self->error);
    return self->sizes[chunk] > 0;
}

static ssize_t ahead_read(struct source *source, char *out, size_t size, struct error *error) {
    struct ahead_source *self = (struct ahead_source *)source;
    if (self->direct_size < CHUNK_SIZE) { /* handing over a short stream costs more than it saves */
        ssize_t got = self->inner->read(self->inner, out, size, error);
        self->direct_size += got > 0 ? (uint64_t)got : 0;
        return got;
    }
    if (!self->chunks)
        self->chunks = allocate_raw((size_t)CHUNK_COUNT * CHUNK_SIZE);
    if (self->rest.size == 0) {
        size_t chunk = read_ahead_next(&self->ahead);
        if (self->sizes[chunk] < 0)
            *error = self->error;
        if (self->sizes[chunk] <= 0)
            return self->sizes[chunk];
        self->rest = (struct span){self->chunks + chunk * CHUNK_SIZE, (size_t)self->sizes[chunk]};
    }
    return (ssize_t)span_move(&self->rest, out, size);
}

static void ahead_close(struct source *source) {
    struct ahead_source *self = (struct ahead_source *)source;
    read_ahead_stop(&self->ahead);
    self->inner->close(self->inner);
    free(self->chunks);
    free(self);
}

struct source *read_ahead_open(struct source *inner, struct pool *pool,
                               atomic_uint_least64_t *spent_ns) {
    struct ahead_source *self = allocate_raw(sizeof *self);
    *self = (struct ahead_source){{ahead_read, ahead_close},
                                  inner,
                                  .ahead = read_ahead_of(fill_with_bytes, self, pool, spent_ns)};
    return &self->source;
}

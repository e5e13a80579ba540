#include "support/pool/strands.h"

#include <poll.h>
#include <pthread.h>

#include "support/base/buffer.h"

enum { SLOTS_PER_THREAD = 16, WAIT_MS = 1 };

struct slot {
    atomic_bool is_slow;
    bool is_done;
};

struct strand {
    size_t number;
    uint64_t length, begun, emitted;
    struct slot *slots; /* these two are rings */
    char *results;
};

struct weaver {
    const struct strands *plan;
    const struct loop *loop;
    size_t window; /* of slots in a ring */
    pthread_mutex_t lock;
    struct strand *strands;
    size_t opened;
    struct strand **current; /* by worker; or NULL */
    bool has_failed;
};

static void *result_at(const struct weaver *self, const struct strand *strand, uint64_t number) {
    return strand->results + number % self->window * self->loop->result_size;
}

static bool has_more(const struct strand *strand) {
    return strand && strand->begun < strand->length;
}

static bool may_go_on(const struct weaver *self, const struct strand *strand) {
    for (uint64_t i = strand->emitted; i < strand->begun; i++) {
        const struct slot *slot = &strand->slots[i % self->window];
        if (slot->is_done ? self->plan->may_be_last(result_at(self, strand, i)) : !slot->is_slow)
            return false;
    }
    return strand->begun - strand->emitted < self->window;
}

/* Returns NULL if no iteration may begin now. */
static struct strand *choose(struct weaver *self, unsigned worker, bool *is_any_left) {
    while (!has_more(self->current[worker]) && self->opened < self->plan->count) {
        struct strand *strand = self->current[worker] = &self->strands[self->opened];
        *strand = (struct strand){self->opened, self->plan->length(self->loop->state, self->opened),
                                  .slots = allocate(self->window, sizeof *strand->slots),
                                  .results = allocate(self->window, self->loop->result_size)};
        self->opened++;
    }
    *is_any_left = false;
    for (unsigned i = 0; i < self->loop->threads; i++) {
        struct strand *strand = self->current[(worker + i) % self->loop->threads];
        *is_any_left |= has_more(strand);
        if (has_more(strand) && may_go_on(self, strand))
            return strand;
    }
    return NULL;
}

static void free_strand(const struct weaver *self, struct strand *strand) {
    for (; strand->emitted < strand->begun; strand->emitted++)
        self->loop->free_result(result_at(self, strand, strand->emitted));
    free(strand->slots);
    free(strand->results);
    *strand = (struct strand){0};
}

/* The caller holds the lock, which this leaves while it works. */
static bool take_next(struct weaver *self, struct strand *strand, unsigned worker,
                      struct error *error) {
    const struct loop *loop = self->loop;
    struct slot *slot = &strand->slots[strand->begun % self->window];
    struct iteration iteration = {strand->begun, worker, result_at(self, strand, strand->begun)};
    strand->begun++;
    slot->is_slow = slot->is_done = false;
    pthread_mutex_unlock(&self->lock);
    memset(iteration.result, 0, loop->result_size);
    self->plan->prepare(loop->state, strand->number, iteration, &slot->is_slow);
    bool ok = (!*loop->cancel || INTERRUPTED(error)) && loop->work(loop->state, iteration, error);
    if (loop->progress)
        loop->progress->done++;
    pthread_mutex_lock(&self->lock);
    slot->is_done = ok;
    for (; ok && strand->emitted < strand->begun &&
           strand->slots[strand->emitted % self->window].is_done;
         strand->emitted++) {
        iteration.result = result_at(self, strand, iteration.number = strand->emitted);
        ok = loop->emit(loop->state, iteration, error);
        loop->free_result(iteration.result);
    }
    if (strand->emitted == strand->length)
        free_strand(self, strand);
    return ok;
}

static bool weave(void *state, struct iteration iteration, struct error *error) {
    struct weaver *self = state;
    bool ok = true;
    pthread_mutex_lock(&self->lock);
    for (bool is_any_left = true; is_any_left && !self->has_failed; self->has_failed |= !ok) {
        struct strand *strand = choose(self, iteration.worker, &is_any_left);
        if (strand) {
            ok = take_next(self, strand, iteration.worker, error);
        } else if (is_any_left) {
            pthread_mutex_unlock(&self->lock);
            (void)poll(NULL, 0, WAIT_MS);
            pthread_mutex_lock(&self->lock);
        }
    }
    pthread_mutex_unlock(&self->lock);
    return ok;
}

bool strands_run(const struct strands *strands, const struct loop *loop, struct error *error) {
    struct weaver self = {strands,
                          loop,
                          (size_t)loop->threads * SLOTS_PER_THREAD,
                          PTHREAD_MUTEX_INITIALIZER,
                          allocate(strands->count, sizeof *self.strands),
                          .current = allocate(loop->threads, sizeof(struct strand *))};
    loop_show_start(loop);
    bool ok = loop_run(
        &(struct loop){&self, loop->threads, loop->threads, loop->cancel, .work = weave}, error);
    for (size_t i = 0; i < self.opened; i++)
        free_strand(&self, &self.strands[i]);
    free(self.strands);
    free(self.current);
    return ok;
}

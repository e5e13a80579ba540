/*
 * An ordered pipeline over threads. It knows nothing of its data.
 *
 * The work is a sequence of lanes, and each lane a sequence of batches. A worker carries a batch
 * through three stages, so that it stays in one core's cache:
 *
 *   fill   in turn within its lane, while other lanes fill too
 *   work   in parallel
 *   emit   in turn over all lanes, in the order of lane and batch
 *
 * A free worker first runs a background task, if one is waiting: that is serial work, such as
 * inflating, that everything else waits for. Otherwise it fills the earliest lane that nobody is
 * filling, or opens the next. A finished batch is parked, and whoever finishes the oldest emits all
 * that are ready.
 *
 * A lane that finds much independent work, such as the members of a zip, divides: it gives off
 * parts, which are lanes that stand before what is left of it.
 *
 * Batches live in a fixed number of slots, which bounds memory and open files. Some slots are kept
 * for the oldest lane and some for its parts, so that later lanes can neither starve them nor slow
 * them down.
 */
#ifndef SUPPORT_POOL_POOL_H
#define SUPPORT_POOL_POOL_H

#include <stdatomic.h>
#include <stddef.h>

#include "support/base/error.h"

struct pool;

/* A stage that returns false stops the pool. Those after `fill` may be NULL. */
struct pool_stages {
    /* Sets the next lane, or NULL after the last. It runs under the pool's lock, so it is brief. */
    bool (*open)(void *context, struct pool *pool, void **lane, struct error *error);
    bool (*fill)(void *context, void *lane, size_t slot, bool *is_last, struct error *error);
    bool (*work)(void *context, size_t slot, unsigned worker, struct error *error);
    bool (*emit)(void *context, size_t slot, struct error *error);
    /* Called once for each lane: after its last fill, or when the pool has stopped. */
    void (*close)(void *context, void *lane);
    /* Asked before each fill, under the pool's lock. If it sets `part`, that is filled instead. */
    bool (*divide)(void *context, void *lane, void **part, struct error *error);
};

struct pool_plan {
    const struct pool_stages *stages;
    void *context;
    unsigned threads; /* the calling thread is one of them */
    size_t slots;     /* more than `threads` */
    const atomic_bool *cancel;
    unsigned cpus; /* unless 0, workers beyond this many join only once the CPUs are seen to idle */
};

/* For each worker, one slot in hand, one parked and one kept for the oldest lane. Two more make up
 * for batches that do not take equally long. */
static inline size_t pool_slots_for(unsigned threads) {
    return 3 * (size_t)threads + 2;
}

/* With a `divide` stage, this many more slots are needed: they are kept for the parts. */
static inline size_t pool_slots_for_parts(unsigned threads) {
    return (size_t)threads + 1;
}

/* Returns when all is emitted, or with the first error once every worker has stopped. */
bool pool_run(const struct pool_plan *plan, struct error *error);

/* For the `emit` stage: ends the run early, as a success. Nothing more is emitted. */
void pool_end(struct pool *pool);

struct task {
    void (*run)(struct task *task);
    /* The pool's own: */
    struct task *next;
    unsigned runners;
    bool is_queued;
};

/* Asks the next free worker to run `task`. Never wait for that: there may be no free worker. */
void pool_offer(struct pool *pool, struct task *task);

/* Returns once `task` is neither waiting nor running. */
void pool_withdraw(struct pool *pool, struct task *task);

/* The CPUs this process may use: its affinity mask, cut down to its cgroup's quota. */
unsigned usable_cpus(void);

/* The tightest quota, in whole CPUs, on the way from each cgroup in `membership` (the text of
 * /proc/self/cgroup) up to the hierarchies mounted under `root`. UINT_MAX if there is none. */
unsigned cgroup_cpus(const char *root, const char *membership);

#endif

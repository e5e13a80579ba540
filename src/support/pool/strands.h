/*
 * Many sequences on the pool. The iterations of each are emitted in order, and any of them may make
 * the rest needless. So a worker stays with one strand, and runs ahead in another's only when no
 * strand is left to begin.
 */
#ifndef SUPPORT_POOL_STRANDS_H
#define SUPPORT_POOL_STRANDS_H

#include "support/pool/loop.h"

struct strands {
    size_t count;
    uint64_t (*length)(void *state, size_t strand);

    /* Fills a zeroed result for loop.work(). That sets `*is_slow` once it knows that it will take a
     * while, and nobody runs ahead of it before. */
    void (*prepare)(void *state, size_t strand, struct iteration iteration, atomic_bool *is_slow);

    /* Nobody runs ahead of such a result either, until it is emitted. */
    bool (*may_be_last)(const void *result);
};

/* `loop` has no `next`, and its `count` is only for the progress. One `emit` runs at a time. */
bool strands_run(const struct strands *strands, const struct loop *loop, struct error *error);

#endif

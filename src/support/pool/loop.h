/* A loop on the pool: its iterations are worked on in parallel, and then emitted in order. */
#ifndef SUPPORT_POOL_LOOP_H
#define SUPPORT_POOL_LOOP_H

#include <stdatomic.h>
#include <stddef.h>

#include "support/base/error.h"

/* How far a loop has come, for any thread to read. */
struct loop_progress {
    _Atomic(const char *) what; /* such as "solutions built"; NULL before the first loop */
    atomic_uint_least64_t done;
    atomic_uint_least64_t total;
};

struct iteration {
    uint64_t number; /* from 0 */
    unsigned worker;
    void *result; /* zeroed at first; `work` leaves in it what `emit` needs */
};

struct loop {
    void *state;
    uint64_t count;
    unsigned threads;
    const atomic_bool *cancel;
    size_t result_size;
    bool (*work)(void *state, struct iteration iteration, struct error *error);

    /* These may be NULL. `next` prepares each result in turn, before `work`. It then says which is
     * the last, and `count` is only for the progress. */
    bool (*next)(void *state, void *result, bool *is_last, struct error *error);
    bool (*emit)(void *state, struct iteration iteration, struct error *error);
    void (*free_result)(void *result);
    const atomic_bool *is_enough; /* once it is set, at most one more iteration begins */
    struct loop_progress *progress;
    const char *what;
};

/* Sets its progress to the start. */
void loop_show_start(const struct loop *loop);

bool loop_run(const struct loop *loop, struct error *error);

#endif

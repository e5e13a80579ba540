#include "support/pool/loop.h"

#include <stdlib.h>
#include <string.h>

#include "support/pool/pool.h"

/* An iteration may take a thousand times as long as the next. The other workers go on behind it for
 * this many iterations each; more would cost only memory and temporary files. */
enum { SLOTS_PER_THREAD = 16 };

struct loop_state {
    const struct loop *loop;
    struct iteration *slots;
    uint64_t next;
    bool is_open;
};

static bool open_lane(void *context, struct pool *pool, void **lane, struct error *error) {
    (void)pool;
    (void)error;
    struct loop_state *run = context;
    *lane = run->is_open || (run->loop->count == 0 && !run->loop->next) ? NULL : run;
    run->is_open = true;
    return true;
}

static bool assign(void *context, void *lane, size_t slot, bool *is_last, struct error *error) {
    (void)lane;
    struct loop_state *run = context;
    const struct loop *loop = run->loop;
    run->slots[slot].number = run->next++;
    if (loop->next)
        return loop->next(loop->state, run->slots[slot].result, is_last, error);
    *is_last = run->next == loop->count || (loop->is_enough && *loop->is_enough);
    return true;
}

static bool work(void *context, size_t slot, unsigned worker, struct error *error) {
    const struct loop_state *run = context;
    const struct loop *loop = run->loop;
    run->slots[slot].worker = worker;
    if (!loop->work(loop->state, run->slots[slot], error))
        return false;
    if (loop->progress)
        loop->progress->done++;
    return true;
}

static void clear(const struct loop *loop, void *result) {
    if (loop->free_result)
        loop->free_result(result);
    memset(result, 0, loop->result_size);
}

static bool emit(void *context, size_t slot, struct error *error) {
    const struct loop_state *run = context;
    const struct loop *loop = run->loop;
    bool ok = !loop->emit || loop->emit(loop->state, run->slots[slot], error);
    clear(loop, run->slots[slot].result);
    return ok;
}

void loop_show_start(const struct loop *loop) {
    if (loop->progress) {
        loop->progress->done = 0;
        loop->progress->total = loop->count;
        loop->progress->what = loop->what;
    }
}

bool loop_run(const struct loop *loop, struct error *error) {
    static const struct pool_stages stages = {open_lane, assign, work, .emit = emit};
    size_t slots = (size_t)loop->threads * SLOTS_PER_THREAD;
    struct loop_state run = {.loop = loop, .slots = allocate(slots, sizeof(struct iteration))};
    char *results = allocate(slots, loop->result_size);
    for (size_t i = 0; i < slots; i++)
        run.slots[i].result = results + i * loop->result_size;
    loop_show_start(loop);
    struct pool_plan plan = {&stages, &run, loop->threads, slots, .cancel = loop->cancel};
    bool ok = pool_run(&plan, error);
    for (size_t i = 0; i < slots; i++)
        clear(loop, results + i * loop->result_size);
    free(results);
    free(run.slots);
    return ok;
}

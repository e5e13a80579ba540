#include "support/pool/pool.h"

#include <pthread.h>

#include "support/base/clock.h"

struct slot {
    struct slot *next; /* in its lane, or among the free ones */
    bool is_parked;
};

struct lane {
    struct lane *next;
    void *state;
    uint64_t number; /* which its parts share */
    struct slot *oldest;
    struct slot *newest;
    enum { LANE_IDLE, LANE_FILLING, LANE_FINISHED } stage;
    /* Its last batch took far longer to fill than to work on. Handing such a lane to another core
     * costs more in cache misses than the overlap saves. */
    bool is_work_brief;
};

struct pool {
    struct pool_plan plan;
    pthread_mutex_t lock; /* guards all below */
    pthread_cond_t has_work;
    pthread_cond_t task_ended;
    pthread_cond_t all_ended;
    struct slot *slots;
    struct slot *free_slots;
    size_t free_count;
    struct lane *lanes; /* oldest first */
    struct task *tasks;
    uint64_t lanes_opened;
    unsigned workers_started;
    bool is_all_open;
    bool is_emitting;
    bool is_stopped;
    bool has_ended_early;
    struct error *error;
};

static void stop(struct pool *pool, const struct error *error) {
    if (!pool->is_stopped)
        *pool->error = *error;
    pool->is_stopped = true;
}

static void release(struct pool *pool, struct slot *slot) {
    *slot = (struct slot){.next = pool->free_slots};
    pool->free_slots = slot;
    pool->free_count++;
}

static struct lane *open_lane(struct pool *pool) {
    struct error error;
    struct lane *lane = allocate(1, sizeof *lane);
    if (!pool->plan.stages->open(pool->plan.context, pool, &lane->state, &error))
        stop(pool, &error);
    if (lane->state) {
        lane->number = pool->lanes_opened++;
        return lane;
    }
    pool->is_all_open = true;
    free(lane);
    return NULL;
}

/* The link to the lane that a free worker should fill, which is NULL if that lane has yet to be
 * opened. NULL itself if there is nothing to fill, or no slot to spare. */
static struct lane **next_to_fill(struct pool *pool) {
    struct lane **link = &pool->lanes;
    while (*link && (*link)->stage != LANE_IDLE)
        link = &(*link)->next;
    size_t kept = link == &pool->lanes ? 0 : pool->plan.threads;
    if (kept > 0 && pool->plan.stages->divide && (!*link || (*link)->number != pool->lanes->number))
        kept += pool_slots_for_parts(pool->plan.threads);
    bool is_possible = (*link || !pool->is_all_open) && pool->free_count > kept;
    return is_possible ? link : NULL;
}

/* Each worker that is woken wakes the next, as long as there is something for it to do. */
static void wake_if_useful(struct pool *pool) {
    if (pool->tasks || next_to_fill(pool))
        pthread_cond_signal(&pool->has_work);
}

static void emit_parked(struct pool *pool) {
    if (pool->is_emitting)
        return;
    pool->is_emitting = true;
    for (struct lane *lane; !pool->is_stopped && (lane = pool->lanes) != NULL;) {
        struct slot *slot = lane->oldest;
        if (!slot || !slot->is_parked)
            break;
        struct error error;
        pthread_mutex_unlock(&pool->lock);
        bool ok = !pool->plan.stages->emit ||
                  pool->plan.stages->emit(pool->plan.context, (size_t)(slot - pool->slots), &error);
        pthread_mutex_lock(&pool->lock);
        if (!ok)
            stop(pool, &error);
        lane->oldest = slot->next;
        release(pool, slot);
        if (!lane->oldest && lane->stage == LANE_FINISHED) {
            pool->lanes = lane->next;
            free(lane);
        }
        if (pool->lanes && pool->lanes->oldest && pool->lanes->oldest->is_parked)
            wake_if_useful(pool); /* otherwise this worker is about to look for work itself */
    }
    pool->is_emitting = false;
}

/* The part takes the lane's place, with the batches that wait there, and the rest follows it. */
static bool divide_lane(struct pool *pool, struct lane *lane) {
    const struct pool_plan *plan = &pool->plan;
    struct error error;
    void *part = NULL;
    bool ok =
        !plan->stages->divide || plan->stages->divide(plan->context, lane->state, &part, &error);
    if (part) {
        struct lane *rest = allocate_raw(sizeof *rest);
        *rest = (struct lane){lane->next, lane->state, lane->number, .stage = LANE_IDLE};
        lane->next = rest;
        lane->state = part;
    }
    if (!ok)
        stop(pool, &error);
    return ok;
}

static void carry_batch(struct pool *pool, struct lane *lane, unsigned worker) {
    const struct pool_plan *plan = &pool->plan;
    struct slot *slot = pool->free_slots;
    size_t index = (size_t)(slot - pool->slots);
    pool->free_slots = slot->next;
    pool->free_count--;
    slot->next = NULL;
    *(lane->oldest ? &lane->newest->next : &lane->oldest) = slot;
    lane->newest = slot;
    lane->stage = LANE_FILLING;
    wake_if_useful(pool);
    pthread_mutex_unlock(&pool->lock);

    struct error error;
    bool is_last = false;
    uint64_t start = wall_ns();
    bool ok = plan->stages->fill(plan->context, lane->state, index, &is_last, &error);
    uint64_t filled = wall_ns();
    if ((is_last || !ok) && plan->stages->close)
        plan->stages->close(plan->context, lane->state);
    pthread_mutex_lock(&pool->lock);
    lane->stage = is_last || !ok ? LANE_FINISHED : LANE_IDLE;

    if (ok && !pool->is_stopped && plan->stages->work) {
        if (!lane->is_work_brief)
            wake_if_useful(pool);
        pthread_mutex_unlock(&pool->lock);
        ok = plan->stages->work(plan->context, index, worker, &error);
        uint64_t work_ns = wall_ns() - filled;
        pthread_mutex_lock(&pool->lock);
        lane->is_work_brief = work_ns < (filled - start) / 4;
    }
    if (!ok)
        stop(pool, &error);
    slot->is_parked = true;
    emit_parked(pool);
}

static void run_task(struct pool *pool) {
    struct task *task = pool->tasks;
    pool->tasks = task->next;
    task->is_queued = false;
    task->runners++;
    wake_if_useful(pool);
    pthread_mutex_unlock(&pool->lock);
    task->run(task);
    pthread_mutex_lock(&pool->lock);
    task->runners--;
    pthread_cond_broadcast(&pool->task_ended);
}

static bool is_running(const struct pool *pool) {
    return !pool->is_stopped && (pool->lanes || !pool->is_all_open);
}

/* More threads than CPUs only help while the others wait, as for a slow disk. */
static void wait_in_reserve(struct pool *pool) {
    enum { CHECK_MS = 50 }; /* several of the scheduler's time slices */
    for (bool are_cpus_busy = true; are_cpus_busy && is_running(pool);) {
        uint64_t used = clock_ns(CLOCK_PROCESS_CPUTIME_ID);
        struct timespec deadline = deadline_in_ms(CHECK_MS);
        pthread_cond_timedwait(&pool->all_ended, &pool->lock, &deadline);
        are_cpus_busy =
            whole_ms(clock_ns(CLOCK_PROCESS_CPUTIME_ID) - used) > pool->plan.cpus * CHECK_MS / 2;
    }
}

static void *run_worker(void *argument) {
    struct pool *pool = argument;
    pthread_mutex_lock(&pool->lock);
    unsigned worker = pool->workers_started++;
    if (pool->plan.cpus > 0 && worker >= pool->plan.cpus)
        wait_in_reserve(pool);
    while (is_running(pool)) {
        struct lane **link = next_to_fill(pool);
        if (*pool->plan.cancel) {
            pool->is_stopped = !INTERRUPTED(pool->error);
        } else if (pool->tasks) {
            run_task(pool);
        } else if (link) {
            *link = *link ? *link : open_lane(pool);
            if (*link && divide_lane(pool, *link))
                carry_batch(pool, *link, worker);
        } else {
            pthread_cond_wait(&pool->has_work, &pool->lock);
        }
    }
    pthread_cond_broadcast(&pool->has_work);
    pthread_cond_broadcast(&pool->all_ended);
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

bool pool_run(const struct pool_plan *plan, struct error *error) {
    struct pool pool = {.plan = *plan,
                        .lock = PTHREAD_MUTEX_INITIALIZER,
                        .has_work = PTHREAD_COND_INITIALIZER,
                        .task_ended = PTHREAD_COND_INITIALIZER,
                        .all_ended = PTHREAD_COND_INITIALIZER,
                        .slots = allocate(plan->slots, sizeof(struct slot)),
                        .error = error};
    for (size_t i = plan->slots; i > 0; i--)
        release(&pool, &pool.slots[i - 1]);

    pthread_t *threads = allocate(plan->threads, sizeof *threads);
    unsigned started = 0;
    pthread_mutex_lock(&pool.lock); /* nothing is done unless all threads start */
    while (!pool.is_stopped && started + 1 < plan->threads) {
        errno = pthread_create(&threads[started], NULL, run_worker, &pool);
        if (errno == 0)
            started++;
        else
            pool.is_stopped = !SYSTEM_FATAL(error, "cannot start a thread");
    }
    pthread_mutex_unlock(&pool.lock);
    run_worker(&pool);
    while (started > 0)
        pthread_join(threads[--started], NULL);
    free(threads);

    while (pool.lanes) {
        struct lane *lane = pool.lanes;
        pool.lanes = lane->next;
        if (lane->stage != LANE_FINISHED && plan->stages->close)
            plan->stages->close(plan->context, lane->state);
        free(lane);
    }
    free(pool.slots);
    return !pool.is_stopped || pool.has_ended_early;
}

void pool_end(struct pool *pool) {
    pthread_mutex_lock(&pool->lock);
    pool->has_ended_early = !pool->is_stopped;
    pool->is_stopped = true;
    pthread_mutex_unlock(&pool->lock);
}

static struct task **link_to(struct pool *pool, const struct task *task) {
    struct task **link = &pool->tasks;
    while (*link != task)
        link = &(*link)->next;
    return link;
}

void pool_offer(struct pool *pool, struct task *task) {
    pthread_mutex_lock(&pool->lock);
    if (!task->is_queued) {
        task->is_queued = true;
        task->next = NULL;
        *link_to(pool, NULL) = task;
        pthread_cond_signal(&pool->has_work);
    }
    pthread_mutex_unlock(&pool->lock);
}

void pool_withdraw(struct pool *pool, struct task *task) {
    pthread_mutex_lock(&pool->lock);
    if (task->is_queued)
        *link_to(pool, task) = task->next;
    task->is_queued = false;
    while (task->runners > 0)
        pthread_cond_wait(&pool->task_ended, &pool->lock);
    pthread_mutex_unlock(&pool->lock);
}

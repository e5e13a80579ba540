#include "support/pool/pool.h"

#include <sched.h>

#include "harness/reading.h"
#include "harness/test.h"
#include "support/base/random.h"
#include "support/pool/read_ahead.h"

enum { LANES = 60, MOST_SLOTS = 64 };

/* Lane i has i % 7 + 1 batches. The stage `failing` fails at lane 31. */
struct model {
    struct batch {
        unsigned lane;
        unsigned number;
        bool is_worked;
    } lanes[LANES], slots[MOST_SLOTS], next;
    unsigned opened;
    atomic_uint closed;
    atomic_uint unfinished;
    unsigned most_unfinished;
    enum stage { NONE, OPEN, FILL, WORK, EMIT, CANCEL } failing;
    atomic_bool cancel;
    bool is_in_order;
};

static bool pass(struct model *model, enum stage stage, struct batch batch, struct error *error) {
    for (uint64_t turns = hash_mix(batch.lane * 100 + batch.number * 10 + stage) % 4;
         stage != OPEN && turns > 0; turns--)
        sched_yield();
    if (model->failing == CANCEL && batch.lane == 31)
        model->cancel = true;
    return model->failing != stage || batch.lane != 31 || FATAL(error, "stage %d", stage);
}

static bool open_lane(void *context, struct pool *pool, void **lane, struct error *error) {
    (void)pool;
    struct model *model = context;
    struct batch first = {model->opened, 0, false};
    if (model->opened == LANES || !pass(model, OPEN, first, error))
        return model->opened == LANES;
    model->lanes[model->opened] = first;
    *lane = &model->lanes[model->opened++];
    model->most_unfinished = (unsigned)larger(model->most_unfinished, ++model->unfinished);
    return true;
}

static bool fill(void *context, void *lane, size_t slot, bool *is_last, struct error *error) {
    struct model *model = context;
    struct batch *batch = lane;
    model->slots[slot] = *batch;
    *is_last = batch->number++ == batch->lane % 7;
    return pass(model, FILL, *batch, error);
}

static bool work(void *context, size_t slot, unsigned worker, struct error *error) {
    (void)worker;
    struct model *model = context;
    model->slots[slot].is_worked = true;
    return pass(model, WORK, model->slots[slot], error);
}

static bool emit(void *context, size_t slot, struct error *error) {
    struct model *model = context;
    struct batch batch = model->slots[slot];
    model->is_in_order &=
        batch.is_worked && batch.lane == model->next.lane && batch.number == model->next.number;
    model->next.lane += batch.number == batch.lane % 7;
    model->next.number = batch.number == batch.lane % 7 ? 0 : batch.number + 1;
    return pass(model, EMIT, batch, error);
}

static void close_lane(void *context, void *lane) {
    (void)lane;
    struct model *model = context;
    model->closed++;
    model->unfinished--;
}

TEST(pool, emits_in_order_and_stops_cleanly_at_any_stage) {
    static const struct pool_stages stages = {open_lane, fill, work, emit, close_lane, NULL};
    for (unsigned threads = 1; threads <= 16; threads *= 2)
        for (enum stage failing = NONE; failing <= CANCEL; failing++)
            for (size_t slots = threads + 1; slots <= pool_slots_for(threads);
                 slots += 2 * threads + 1) {
                struct model model = {.failing = failing, .is_in_order = true};
                struct error error;
                bool ok = pool_run(
                    &(struct pool_plan){&stages, &model, threads, slots, &model.cancel, 0}, &error);
                EXPECT_EQUAL(ok, failing == NONE);
                EXPECT(model.is_in_order);
                EXPECT_EQUAL(model.closed, model.opened);
                EXPECT(model.most_unfinished <= threads);
                EXPECT(ok ? model.next.lane == LANES : error.kind == ERROR_FATAL);
            }
}

/* The first lane cannot finish its first batch until the others have taken every slot that they
 * may. */
struct race {
    char lanes[2];
    size_t opened;
    atomic_size_t later_fills;
    size_t most_later_fills;
    size_t allowed;
};

static bool open_racer(void *context, struct pool *pool, void **lane, struct error *error) {
    (void)pool;
    (void)error;
    struct race *race = context;
    *lane = race->opened < COUNT_OF(race->lanes) ? &race->lanes[race->opened++] : NULL;
    return true;
}

static bool fill_racer(void *context, void *lane, size_t slot, bool *is_last, struct error *error) {
    (void)slot;
    (void)error;
    struct race *race = context;
    *is_last = lane == &race->lanes[0] || ++race->later_fills == 100;
    if (lane != &race->lanes[0])
        return true;
    for (int turns = 0; turns < 2000; turns += race->later_fills >= race->allowed)
        sched_yield();
    race->most_later_fills = race->later_fills;
    return true;
}

TEST(pool, keeps_slots_for_the_oldest_lane) {
    static const struct pool_stages stages = {.open = open_racer, .fill = fill_racer};
    static const atomic_bool never;
    enum { THREADS = 2, SLOTS = 8 };
    struct race race = {.allowed = SLOTS - 1 - THREADS};
    struct error error;
    EXPECT(pool_run(&(struct pool_plan){&stages, &race, THREADS, SLOTS, &never, 0}, &error));
    EXPECT_EQUAL(race.most_later_fills, race.allowed);
}

/* One lane gives off PARTS parts of one batch each, and then has a last batch of its own. */
enum { PARTS = 200 };

struct divider {
    unsigned numbers[PARTS + 1];
    unsigned slots[MOST_SLOTS * 2];
    unsigned given;
    unsigned emitted;
    atomic_uint closed;
    bool is_open;
};

static bool open_divider(void *context, struct pool *pool, void **lane, struct error *error) {
    (void)pool;
    (void)error;
    struct divider *divider = context;
    *lane = divider->is_open ? NULL : &divider->numbers[PARTS];
    divider->is_open = true;
    return true;
}

static bool give_part(void *context, void *lane, void **part, struct error *error) {
    (void)error;
    struct divider *divider = context;
    if (lane == &divider->numbers[PARTS] && divider->given < PARTS) {
        divider->numbers[divider->given] = divider->given;
        *part = &divider->numbers[divider->given++];
    }
    return true;
}

static bool fill_part(void *context, void *lane, size_t slot, bool *is_last, struct error *error) {
    (void)error;
    for (uint64_t turns = hash_mix(*(unsigned *)lane) % 4; turns > 0; turns--)
        sched_yield();
    ((struct divider *)context)->slots[slot] = *(unsigned *)lane;
    *is_last = true;
    return true;
}

static bool emit_part(void *context, size_t slot, struct error *error) {
    (void)error;
    struct divider *divider = context;
    EXPECT_EQUAL(divider->slots[slot], divider->emitted++);
    return true;
}

static void close_part(void *context, void *lane) {
    (void)lane;
    ((struct divider *)context)->closed++;
}

TEST(pool, emits_the_parts_of_a_lane_before_its_rest) {
    static const struct pool_stages stages = {open_divider, fill_part,  NULL,
                                              emit_part,    close_part, give_part};
    static const atomic_bool never;
    for (unsigned threads = 1; threads <= 16; threads *= 2) {
        struct divider divider = {.numbers[PARTS] = PARTS};
        struct error error;
        size_t slots = pool_slots_for(threads) + pool_slots_for_parts(threads);
        EXPECT(pool_run(&(struct pool_plan){&stages, &divider, threads, slots, &never, 0}, &error));
        EXPECT_EQUAL(divider.emitted, PARTS + 1);
        EXPECT_EQUAL(divider.closed, PARTS + 1);
    }
}

struct copy {
    struct pool *pool;
    struct span bytes;
    size_t wanted;
    struct buffer out;
};

static bool open_once(void *context, struct pool *pool, void **lane, struct error *error) {
    (void)error;
    struct copy *copy = context;
    *lane = copy->pool ? NULL : copy;
    if (!copy->pool)
        copy->pool = pool;
    return true;
}

static bool read_all(void *context, void *lane, size_t slot, bool *is_last, struct error *error) {
    (void)error;
    (void)lane;
    (void)slot;
    struct copy *copy = context;
    struct reader reader;
    reader_open(&reader, read_ahead_open(trickle_open(copy->bytes, 77777), copy->pool, NULL),
                false);
    for (struct span piece;
         copy->out.size < copy->wanted && (piece = reader_take(&reader)).size > 0;)
        buffer_add(&copy->out, piece);
    reader_close(&reader);
    *is_last = true;
    return true;
}

TEST(read_ahead, delivers_every_byte_and_can_be_left_early) {
    static const struct pool_stages stages = {.open = open_once, .fill = read_all};
    static const atomic_bool never;
    struct buffer bytes = {0};
    for (uint64_t i = 0; bytes.size < 6 << 20; i++)
        buffer_append(&bytes, &i, sizeof i);
    for (unsigned threads = 1; threads <= 4; threads++)
        for (size_t wanted = bytes.size / 2; wanted <= 2 * bytes.size; wanted *= 4) {
            struct copy copy = {.bytes = buffer_span(&bytes), .wanted = wanted};
            struct error error;
            EXPECT(pool_run(
                &(struct pool_plan){&stages, &copy, threads, pool_slots_for(threads), &never, 0},
                &error));
            EXPECT(copy.out.size >= smaller(wanted, bytes.size));
            EXPECT(span_equals(buffer_span(&copy.out), (struct span){bytes.data, copy.out.size}));
            buffer_free(&copy.out);
        }
    buffer_free(&bytes);
}

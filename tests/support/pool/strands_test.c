#include "support/pool/strands.h"

#include <sched.h>

#include "harness/test.h"
#include "support/base/hash.h"

enum { STRANDS = 12, FAILING_STRAND = 7, FAILING_STEP = 50 };

enum stage { NONE, WORK, EMIT, CANCEL };

struct model {
    enum stage failing;
    bool is_quick; /* no step says that it is slow */
    atomic_bool cancel;
    atomic_bool is_disordered, has_run_ahead;
    atomic_int unfreed;
    atomic_uint_least64_t emitted[STRANDS];
};

struct step {
    struct model *model;
    size_t strand;
    uint64_t number;
    atomic_bool *is_slow;
    bool is_worked;
};

/* Some are empty, and the last is far longer than a ring. */
static uint64_t length(void *state, size_t strand) {
    (void)state;
    return strand == STRANDS - 1 ? 1000 : strand % 3 * 10 * strand;
}

static void prepare(void *state, size_t strand, struct iteration iteration, atomic_bool *is_slow) {
    struct model *model = state;
    *(struct step *)iteration.result =
        (struct step){model, strand, iteration.number, is_slow, false};
    model->unfreed++;
    if (iteration.number != model->emitted[strand])
        model->has_run_ahead = true;
}

static bool pass(const struct step *step, enum stage stage, struct error *error) {
    if (step->strand != FAILING_STRAND || step->number != FAILING_STEP)
        return true;
    step->model->cancel = step->model->failing == CANCEL;
    return step->model->failing != stage || FATAL(error, "stage %d", stage);
}

static bool work(void *state, struct iteration iteration, struct error *error) {
    struct step *step = iteration.result;
    *step->is_slow = !((struct model *)state)->is_quick;
    for (uint64_t turns = hash_mix(step->strand * 1000 + step->number) % 4; turns > 0; turns--)
        sched_yield();
    step->is_worked = true;
    return pass(step, WORK, error);
}

static bool emit(void *state, struct iteration iteration, struct error *error) {
    struct model *model = state;
    const struct step *step = iteration.result;
    if (!step->is_worked || step->number != model->emitted[step->strand]++)
        model->is_disordered = true;
    return pass(step, EMIT, error);
}

static bool may_be_last(const void *result) {
    return ((const struct step *)result)->number % 5 == 0;
}

static void free_step(void *result) {
    ((struct step *)result)->model->unfreed--;
}

static bool run(struct model *model, unsigned threads, struct error *error) {
    struct loop loop = {model,
                        0,
                        threads,
                        &model->cancel,
                        sizeof(struct step),
                        work,
                        .emit = emit,
                        .free_result = free_step};
    bool ok = strands_run(&(struct strands){STRANDS, length, prepare, may_be_last}, &loop, error);
    EXPECT(!model->is_disordered);
    EXPECT_EQUAL(model->unfreed, 0);
    return ok;
}

TEST(strands, emit_every_step_of_each_in_order_and_run_ahead_only_of_slow_ones) {
    for (unsigned round = 0; round < 16; round++) {
        struct model model = {.is_quick = round % 2};
        EXPECT(run(&model, 1 + round / 2, &(struct error){0}));
        EXPECT(!(model.is_quick && model.has_run_ahead));
        for (size_t strand = 0; strand < STRANDS; strand++)
            EXPECT_EQUAL(model.emitted[strand], length(NULL, strand));
    }
}

TEST(strands, end_at_an_error_and_free_every_result) {
    static const char *const texts[] = {[WORK] = "stage 1", "stage 2", "interrupted"};
    for (enum stage stage = WORK; stage <= CANCEL; stage++)
        for (unsigned threads = 1; threads <= 4; threads++) {
            struct model model = {.failing = stage};
            struct error error;
            EXPECT(!run(&model, threads, &error));
            EXPECT_PART(error.text, texts[stage]);
            EXPECT(stage == CANCEL ||
                   model.emitted[FAILING_STRAND] == FAILING_STEP + (stage == EMIT));
        }
}

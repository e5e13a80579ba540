#include "commands/gen.h"

#include <inttypes.h>
#include <stdio.h>

#include "support/text/digits.h"

/* Each block is compressed by itself, which costs little at this size. Changing the size changes
 * the bytes of a .gz. */
enum { BLOCK_TEXT_SIZE = 1 << 20 };

bool order_choose(struct order *order, const char *name, const uint64_t *clues,
                  struct error *error) {
    if (!need_generator(order->problem, error))
        return false;
    const struct generator *generator = order->problem->generator;
    const struct profile *profile = generator->profiles;
    while (name && strcmp(name, profile->name) != 0)
        if (++profile == generator->profiles + generator->profile_count)
            return FATAL(error, "%s has no profile '%s'", order->problem->name, name);
    if (clues && profile->most_clues == 0)
        return FATAL(error, "the profile '%s' takes no --clues", profile->name);
    if (clues && (*clues < profile->fewest_clues || *clues > profile->most_clues))
        return FATAL(error, "no %s puzzle has %" PRIu64 " clue%s: %s", profile->name, *clues,
                     plural(*clues), profile->clues_reason);
    order->recipe.profile = profile;
    order->recipe.clues = clues ? (unsigned)*clues : 0;
    return true;
}

/* The cases that one worker makes at a time. Their number is fixed, so that even compressed bytes
 * do not depend on the number of threads. */
struct block {
    struct position first;
    size_t count;
    bool ends_file;
    struct batch batch;
};

struct gen {
    struct job *job;
    const struct order *order;
    struct block *blocks;
    size_t block_size;
    struct position next;
    bool is_lane_open;
    struct key_set test_digests; /* of the tests so far, if the profile makes a whole set */
    struct case_filter filter;
};

static bool open_lane(void *context, struct pool *pool, void **lane, struct error *error) {
    (void)pool;
    (void)error;
    struct gen *gen = context;
    *lane = gen->is_lane_open ? NULL : gen;
    gen->is_lane_open = true;
    return true;
}

static bool is_filtered(const struct order *order) {
    return order->recipe.is_distinct || order->avoided.count > 0;
}

/* A test that equals an earlier one is made again from another seed, and with a random first case.
 * The seed alone may not help: some tests start with fixed cases, and --cases may cut the rest. */
static void make_whole_test(struct gen *gen, struct block *block) {
    const struct problem *problem = gen->order->problem;
    struct recipe recipe = gen->filter.recipe;
    void *cases = block->batch.cases.data;
    for (uint64_t known = gen->test_digests.count; gen->test_digests.count == known;
         recipe.seed = hash_mix(recipe.seed + 1)) {
        block->count = smaller(recipe.profile->make_test(recipe.seed, block->first.file, cases),
                               gen->order->cases);
        if (recipe.seed != gen->filter.recipe.seed)
            generate(problem, &recipe, block->first, cases, 1);
        key_set_put(&gen->test_digests, problem->digest(cases, block->count, 1), 1);
    }
}

/* Whether a case depends on those before it, so that blocks cannot be made in parallel. */
static bool is_made_in_order(const struct order *order) {
    return is_filtered(order) || order->recipe.profile->make_test;
}

static bool assign_block(void *context, void *lane, size_t slot, bool *is_last,
                         struct error *error) {
    (void)lane;
    struct gen *gen = context;
    const struct order *order = gen->order;
    struct block *block = &gen->blocks[slot];
    block->first = gen->next;
    block->count = smaller(order->cases - gen->next.index, gen->block_size);
    gen->next.index += block->count;
    block->ends_file = gen->next.index == order->cases;
    if (block->ends_file)
        gen->next = (struct position){gen->next.file + 1, 0};
    *is_last = gen->next.file == order->files;
    batch_clear(&block->batch);
    buffer_reserve(&block->batch.cases, gen->block_size * order->problem->case_size);
    if (!is_made_in_order(order))
        return true;

    bool is_whole_set = order->recipe.profile->make_test != NULL;
    if (is_whole_set)
        make_whole_test(gen, block);
    if (block->first.index == 0)
        gen->filter.next = block->first;
    for (size_t i = 0; is_filtered(order) && i < block->count; i++) {
        void *one = case_at(order->problem, block->batch.cases.data, i);
        if (!(is_whole_set ? filter_keep_or_replace : filter_make)(&gen->filter, one, error))
            return false;
    }
    return true;
}

static void add_text(const struct order *order, const struct block *block, struct buffer *out) {
    const struct problem *problem = order->problem;
    const void *cases = block->batch.cases.data;
    bool has_solutions = order->recipe.profile->has_solutions;
    bool is_start = block->first.index == 0;
    if (order->is_table && is_start)
        buffer_puts(out, has_solutions ? "puzzle,solution\n" : "puzzle,k,answer\n");
    char *room = buffer_reserve(out, DIGITS_LONGEST + 1 + block->count * problem->text_bound);
    if (order->is_table)
        buffer_commit(out,
                      problem->generator->write_table(cases, block->count, has_solutions, room));
    else
        buffer_commit(
            out, problem->write_cases(cases, block->count,
                                      is_start ? problem->write_header(order->cases, room) : room));
}

static bool make_block(void *context, size_t slot, unsigned worker, struct error *error) {
    (void)error;
    (void)worker;
    const struct gen *gen = context;
    const struct order *order = gen->order;
    const struct problem *problem = order->problem;
    struct block *block = &gen->blocks[slot];
    struct batch *batch = &block->batch;
    void *cases = batch->cases.data;
    if (!is_made_in_order(order))
        generate(problem, &order->recipe, block->first, cases, block->count);
    if (order->bundle || order->is_table)
        problem->solve(cases, block->count, gen->job->kernel);
    if (order->bundle) {
        add_input(&batch->rows, problem, cases, block->count);
        add_answers(&batch->results, problem, cases, block->count);
    } else {
        add_text(order, block, &batch->rows);
    }
    deflate_chunk(gen->job->output->deflater, buffer_span(&batch->rows), &batch->deflated_rows);
    return true;
}

static bool emit_block(void *context, size_t slot, struct error *error) {
    const struct gen *gen = context;
    const struct order *order = gen->order;
    const struct block *block = &gen->blocks[slot];
    struct job *job = gen->job;
    job->stats.files += block->ends_file;
    job->stats.cases += block->count;
    job->stats.bytes_inflated += block->batch.rows.size;
    if (!order->bundle)
        return output_write_chunk(job->output, buffer_span(&block->batch.rows),
                                  &block->batch.deflated_rows, error);

    char name[DIGITS_LONGEST + 1] = "sample";
    /* Tests count from 1, and a whole set has its sample before them. */
    uint64_t number = block->first.file + !order->recipe.profile->make_test;
    if (number > 0) {
        int width = order->files < 10 ? 2 : (int)(put_number(name, order->files) - name);
        (void)snprintf(name, sizeof name, "%0*" PRIu64, width, number);
    }
    return bundle_stage(order->bundle, order->problem, block->batch.cases.data, block->count,
                        buffer_span(&block->batch.rows), buffer_span(&block->batch.results),
                        error) &&
           (!block->ends_file || bundle_add_staged(order->bundle, span_of(name), 0, error));
}

bool gen_tests(struct job *job, const struct order *order, struct error *error) {
    static const struct pool_stages stages = {open_lane,  assign_block, make_block,
                                              emit_block, NULL,         NULL};
    const struct problem *problem = order->problem;
    size_t slots = pool_slots_for(job->threads);
    struct gen gen = {job, order, allocate(slots, sizeof(struct block)),
                      .block_size = order->bundle ? problem->most_cases
                                                  : BLOCK_TEXT_SIZE / problem->text_bound};
    const struct profile *profile = order->recipe.profile;
    if (profile->hardly_varies && profile->hardly_varies(order->files, order->cases) &&
        !is_filtered(order))
        job->notify(NOTICE_WARNING, NULL, NOWHERE,
                    "this profile starts each file with fixed corner cases, so these come out "
                    "nearly the same for every seed: use --profile varied for new cases, or "
                    "--profile contest for a whole test set");
    if (job->output->deflater != DEFLATE_NONE) /* so that every build writes the same bytes */
        job->output->deflater = DEFLATE_ZLIB;
    bool ok =
        filter_open(&gen.filter, job, order, error) &&
        pool_run(&(struct pool_plan){&stages, &gen, job->threads, slots, job->io.cancel, job->cpus},
                 error);
    for (size_t i = 0; i < slots; i++)
        batch_free(&gen.blocks[i].batch);
    free(gen.blocks);
    key_set_free(&gen.test_digests);
    filter_close(&gen.filter);
    return ok;
}

#include "commands/batch.h"

struct packer {
    struct bundle *bundle;
    bool is_file_faulty; /* the file being emitted has had a fault */
};

static bool format_input_and_answers(void *state, struct batch *batch, struct piece *piece,
                                     unsigned worker, struct error *error) {
    (void)error;
    (void)state;
    (void)worker;
    if (piece->count == 0)
        return true;
    size_t start = batch->results.size;
    add_input(&batch->results, piece->problem, cases_of(batch, piece), piece->count);
    piece->results[0] = added_since(&batch->results, start);
    start = batch->results.size;
    add_answers(&batch->results, piece->problem, cases_of(batch, piece), piece->count);
    piece->results[1] = added_since(&batch->results, start);
    return true;
}

static bool add_to_bundle(void *state, struct batch *batch, struct piece *piece,
                          struct error *error) {
    struct packer *packer = state;
    const struct test *test = piece->test;
    struct span name = buffer_span(&test->name);
    packer->is_file_faulty = has_fault(piece) || (packer->is_file_faulty && !piece->is_first);
    if (packer->is_file_faulty) {
        bundle_drop_staged(packer->bundle);
        return true;
    }
    if (test->kind == INPUT_EXTRA_FILE)
        return copy_package_file(packer->bundle, span_after(name, test->own_name), &test->bytes,
                                 test->is_executable, error);
    if (piece->count > 0 && !bundle_stage(packer->bundle, piece->problem, cases_of(batch, piece),
                                          piece->count, part_of(&batch->results, piece->results[0]),
                                          part_of(&batch->results, piece->results[1]), error))
        return false;
    return !piece->is_last || bundle_add_staged(packer->bundle, name, test->own_name, error);
}

bool pack_suite(struct job *job, struct bundle *bundle, struct error *error) {
    enum goal goal = is_icpc(bundle->naming.layout) ? FIND_TESTS_AND_EXTRA_FILES : FIND_TESTS;
    struct job_steps steps = {.feeding = {.reading = READ_LEGAL_INPUTS, .goal = goal},
                              .work = format_input_and_answers,
                              .emit = add_to_bundle};
    return job_run(job, &steps, &(struct packer){.bundle = bundle}, error);
}

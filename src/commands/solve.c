#include "commands/batch.h"

#include <inttypes.h>

#include "bulk/cases/report_headers.h"
#include "support/base/clock.h"
#include "support/base/hash.h"
#include "support/text/escape.h"

struct solver {
    struct job *job;
    bool has_details;

    /* Of the file being emitted. */
    uint64_t digest;
    struct buffer first_fault;
};

static bool write_rows(void *state, struct batch *batch, struct piece *piece, unsigned worker,
                       struct error *error) {
    (void)error;
    (void)worker;
    const struct solver *solver = state;
    const struct problem *problem = piece->problem;
    if (piece->count > 0) {
        struct row_frame frame;
        batch->scratch.size = 0;
        add_name_cell(&batch->scratch, buffer_span(&piece->test->name));
        row_frame_open(&frame, &batch->scratch, problem->name, piece->first_case);
        if (solver->has_details)
            frame.empty = empty_details(problem);
        char *room = buffer_reserve(&batch->rows,
                                    piece->count * (row_frame_bound(&frame) + problem->text_bound));
        buffer_commit(&batch->rows, problem->write_rows(cases_of(batch, piece), piece->count,
                                                        &frame, solver->has_details, room));
    }
    if (has_fault(piece)) {
        add_name_cell(&batch->rows, buffer_span(&piece->test->name));
        buffer_printf(&batch->rows, ",%" PRIu64 ",%s,,,,", piece->first_case + piece->count,
                      name_of_problem(problem));
        batch->scratch.size = 0;
        add_fault_text(&batch->scratch, &piece->fault);
        add_text_cell(&batch->rows, buffer_span(&batch->scratch));
        for (size_t left = solver->has_details ? empty_details(NULL).at_end : 0; left > 0; left--)
            buffer_putc(&batch->rows, ',');
        buffer_putc(&batch->rows, '\n');
    }
    return true;
}

static bool write_answers(void *state, struct batch *batch, struct piece *piece, unsigned worker,
                          struct error *error) {
    (void)error;
    (void)state;
    (void)worker;
    if (piece->count > 0)
        add_answers(&batch->rows, piece->problem, cases_of(batch, piece), piece->count);
    return true;
}

static bool digest_piece(void *state, struct batch *batch, struct piece *piece, unsigned worker,
                         struct error *error) {
    (void)state;
    (void)worker;
    (void)error;
    if (piece->count > 0)
        piece->digest =
            piece->problem->digest(cases_of(batch, piece), piece->count, piece->first_case);
    return true;
}

static bool emit_file_row(void *state, struct batch *batch, struct piece *piece,
                          struct error *error) {
    (void)error;
    (void)batch;
    struct solver *solver = state;
    const struct job *job = solver->job;
    if (piece->is_first)
        solver->digest = solver->first_fault.size = 0;
    solver->digest += piece->digest;
    if (has_fault(piece) && solver->first_fault.size == 0)
        add_fault_text(&solver->first_fault, &piece->fault);
    if (piece->is_last) {
        struct buffer *out = &job->output->pending;
        add_name_cell(out, buffer_span(&piece->test->name));
        buffer_printf(out, ",%s,%" PRIu64 ",%016" PRIx64 ",%" PRIu64 ",",
                      name_of_problem(piece->test->problem), job->file_cases,
                      digest_of_sum(solver->digest), whole_ms(job->file_ns));
        add_text_cell(out, buffer_span(&solver->first_fault));
        buffer_putc(out, '\n');
    }
    return true;
}

bool solve_suite(struct job *job, enum solve_format format, bool has_details, struct error *error) {
    static const struct {
        const char *header;
        struct job_steps steps;
    } formats[] = {
        [SOLVE_CSV] = {SOLVE_HEADER, {.work = write_rows}},
        [SOLVE_JUDGE] = {NULL, {.feeding.stops_at_fault = true, .work = write_answers}},
        [SOLVE_FILES] = {FILES_HEADER, {.work = digest_piece, .emit = emit_file_row}},
    };
    if (formats[format].header) {
        buffer_puts(&job->output->pending, formats[format].header);
        if (has_details)
            add_detail_columns(&job->output->pending);
        buffer_putc(&job->output->pending, '\n');
    }
    struct job_steps steps = formats[format].steps;
    steps.feeding.goal = FIND_TESTS_IN_ONE_PASS;
    job->io.timed |= format == SOLVE_FILES;
    struct solver solver = {.job = job, .has_details = has_details};
    bool ok = job_run(job, &steps, &solver, error);
    buffer_free(&solver.first_fault);
    return ok;
}

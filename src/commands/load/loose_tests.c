/* The tests that lie in no package are read by the feed of the bulk path, one piece at a time. */
#include "bulk/pipeline/job.h"
#include "commands/load/load.h"
#include "contest/jury/jury.h"

static void set_fault(struct streamed_part *out, uint64_t case_number, const struct error *fault) {
    outcome_note_fault(&out->fault, VERDICT_BAD_INPUT, fault);
    out->fault.first_case = case_number;
    out->fault.failed = 1;
    out->part.fault = &out->fault;
}

void fill_part(struct streamed_part *out, struct solved_cases cases, const struct error *fault) {
    struct jury_test *test = &out->part.test;
    if (cases.items && cases.count > 0)
        add_input(&out->input.tail, cases.problem, cases.items, cases.count);
    test->input = content_of(&out->input);
    test->problem = name_of_problem(cases.problem);
    test->first_case = cases.first_case;
    test->case_count = cases.count;
    out->part.can_run = cases.count > 0;
    if (fault)
        set_fault(out, cases.first_case + cases.count, fault);
}

static struct spool take_spool(struct spool *spool) {
    struct spool taken = *spool;
    *spool = (struct spool){0};
    return taken;
}

static bool take_pair(const struct loose_tests *self, struct piece *piece,
                      struct streamed_part *out, struct error *error) {
    struct test_part *part = &out->part;
    out->input = take_spool(&piece->test->bytes);
    out->answer = take_spool(&piece->test->answer_bytes);
    part->test = (struct jury_test){.input = content_of(&out->input),
                                    .answer = content_of(&out->answer),
                                    .has_answer = piece->test->has_answers,
                                    .problem = EXTERNAL_PROBLEM,
                                    .first_case = 1,
                                    .case_count = 1};
    struct error fault = piece->fault;
    if (!has_fault(piece) && piece->answers_fault.kind != ERROR_NONE)
        FAULT(&fault, "its answer: %s", piece->answers_fault.text);
    part->can_run = fault.kind == ERROR_NONE;
    if (!part->can_run)
        set_fault(out, 1, &fault);
    return !part->can_run || !self->wants_digests ||
           external_digest(&part->test, &part->digest, error);
}

/* The cases before a fault are run too. A raw file cannot be cut there, so it is read through
 * first, and is run only if it has no fault. */
static bool take_cases(const struct loose_tests *self, struct piece *piece,
                       struct streamed_part *out, struct error *error) {
    const struct job *job = self->job;
    bool is_raw = job->feeding.reading == READ_BYTES;
    void *cases = is_raw ? NULL : cases_of(&self->batch, piece);
    if (self->wants_digests && cases && piece->count > 0)
        piece->problem->solve(cases, piece->count, job->kernel);
    if (is_raw && !has_fault(piece)
            ? !count_cases(job, piece, error)
            : self->wants_digests && !set_digest(job, &self->batch, piece, error))
        return false;
    out->input = take_spool(&piece->test->bytes);
    fill_part(out, (struct solved_cases){piece->problem, cases, piece->count, piece->first_case},
              has_fault(piece) ? &piece->fault : NULL);
    out->part.digest = piece->digest;
    if (is_raw) {
        out->part.test.raw_format = &self->raw_formats[piece->test->takes_bare_grids];
        out->part.can_run = !has_fault(piece);
    }
    return true;
}

static bool next_part(struct test_stream *stream, struct streamed_part *out, bool *is_over,
                      struct error *error) {
    struct loose_tests *self = (struct loose_tests *)stream;
    while (!self->is_over) {
        batch_clear(&self->batch);
        if (!feed_fill(self->feed, &self->batch, &self->is_over, error))
            return false;
        if (piece_count(&self->batch) == 0)
            continue;
        struct piece *piece = piece_at(&self->batch, 0);
        bool is_skipped = piece->test->kind == INPUT_SKIPPED;
        if (!is_skipped && !(self->job->feeding.goal == FIND_PAIRS ? take_pair : take_cases)(
                               self, piece, out, error))
            return false;
        job_note_piece(self->job, piece);
        if (is_skipped)
            continue;
        buffer_add(&out->name, buffer_span(&piece->test->name));
        out->part.name = (struct span){buffer_text(&out->name), out->name.size};
        out->part.own_name = piece->test->own_name;
        out->part.is_first = piece->is_first;
        out->part.is_last = piece->is_last;
        self->count += piece->is_last;
        return true;
    }
    *is_over = true;
    return true;
}

void loose_tests_open(struct loose_tests *tests, const struct loader *loader, bool are_ours) {
    struct job *job = loader->job;
    job->feeding =
        (struct feeding){.reading = are_ours && !loader->is_raw ? READ_LEGAL_INPUTS : READ_BYTES,
                         .goal = are_ours ? FIND_TESTS : FIND_PAIRS,
                         .is_one_by_one = true};
    job->suite.goal = job->feeding.goal;
    *tests = (struct loose_tests){
        .stream.next = next_part,
        .job = job,
        .wants_digests = loader->wants_digests,
        .raw_formats = {job->format, job->format},
        .feed = feed_open(job->feeding, walk_over_all(&job->suite), &job->format, job->kernel)};
    tests->raw_formats[true].takes_bare_grids = true;
}

void loose_tests_close(struct loose_tests *tests) {
    batch_free(&tests->batch);
    feed_close(tests->feed);
    test_free(tests->feed->test);
    free(tests->feed);
}

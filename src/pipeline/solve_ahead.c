#include "pipeline/solve_ahead.h"

#include "base/clock.h"

enum { AT_ONCE = 2048 }; /* cases or tokens: few enough to stay in the processor's cache */

static bool solve_all(struct solving_detector *self, struct solved_input *solved, struct spool *out,
                      struct error *error) {
    const struct problem *problem = solved->problem;
    bool timed = self->base.opener.io->timed;
    struct buffer cases = {0};
    struct buffer answers = {0};
    bool ok = true;
    for (enum row_status status = ROW_READ; ok && status == ROW_READ;) {
        size_t count;
        cases.size = answers.size = 0;
        uint64_t start = thread_ns(timed);
        status = case_reader_read(&self->base.cases, &cases, AT_ONCE, &count, NULL, error);
        ok = status == ROW_READ || status == ROW_END;
        if (!ok || count == 0)
            continue;
        uint64_t parsed = thread_ns(timed);
        problem->solve(cases.data, count, self->kernel);
        solved->parse_ns += parsed - start;
        solved->solve_ns += thread_ns(timed) - parsed;
        if (self->wants_digests)
            solved->digest += problem->digest(cases.data, count, solved->cases + 1);
        solved->cases += count;
        solved->tokens += problem->answer_tokens(cases.data, count);
        add_answers(&answers, problem, cases.data, count);
        ok = buffer_check(&answers, error) && spool_append(out, buffer_span(&answers), error);
    }
    self->spent_ns += solved->parse_ns + solved->solve_ns;
    buffer_free(&cases);
    buffer_free(&answers);
    return ok;
}

bool solve_ahead(struct detector *detector, struct candidate candidate, struct spool *out,
                 struct error *error) {
    struct solving_detector *self = (struct solving_detector *)detector;
    const struct case_reader *cases = &self->base.cases;
    if (!case_detector_open(&self->base, candidate, error))
        return false;
    if (!cases->opens_like_input || cases->is_table || cases->problem->has_many_answers)
        return FAULT(error, "no preview");
    struct solved_input solved = {.problem = cases->problem};
    if (!solve_all(self, &solved, out, error))
        return false;
    solved.bytes_inflated = stream_inflated_size(candidate.text);
    return spool_append(out, (struct span){(const char *)&solved, sizeof solved}, error);
}

static bool take_same(struct reader *right, struct span given, struct error *error) {
    bool is_same = reader_want(right, given.size) >= given.size &&
                   span_equals((struct span){right->next, given.size}, given);
    right->next += is_same ? given.size : 0;
    return is_same || (reader_check(right, error) && FAULT(error, "other answers"));
}

bool confirm_answers(const struct spool *spool, struct extent preview, struct reader *answers,
                     struct solved_input *solved, struct error *error) {
    preview.size -= sizeof *solved;
    struct extent tail = {preview.offset + preview.size, sizeof *solved};
    struct scanner scanner = scanner_over(answers);
    struct buffer given = {0};
    struct reader right;
    reader_open(&right, spool_source_open(spool, preview, error), false);
    bool ok = right.source && spool_read(spool, tail, (char *)solved, error);
    for (uint64_t done = 0; ok && done < solved->tokens; done += AT_ONCE) {
        given.size = 0;
        ok = scanner_copy(&scanner, smaller(solved->tokens - done, AT_ONCE), &given, error) &&
             take_same(&right, buffer_span(&given), error);
    }
    struct token surplus;
    ok = ok && scanner_next_across_files(&scanner, &surplus, error) &&
         ((surplus.text.size == 0 && reader_offset(&right) == preview.size) ||
          FAULT(error, "more or fewer answers"));
    reader_close(&right);
    buffer_free(&given);
    return ok;
}

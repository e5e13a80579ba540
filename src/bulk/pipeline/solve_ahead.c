#include "bulk/pipeline/feed.h"
#include "support/base/clock.h"

/* Answers are hashed in runs of this many, few enough to stay in the processor's cache. Both sides
 * must cut the runs alike, so an answer of several tokens is never confirmed. */
enum { AT_ONCE = 2048 };

bool solve_ahead(struct detector *detector, struct peeled_file file, struct buffer *out,
                 struct error *error) {
    struct case_detector *self = (struct case_detector *)detector;
    struct case_reader *reader = &self->cases;
    if (!case_detector_open(self, file, error))
        return false;
    const struct problem *problem = reader->problem;
    if (!reader->opens_like_input || reader->is_table || problem->has_many_answers)
        return FAULT(error, "no preview");

    uint64_t seed = hash_mix(wall_ns());
    struct solved_input solved = {.problem = problem, .seed = seed, .answers_hash = seed};
    AUTO_FREE(buffer) cases = {0};
    AUTO_FREE(buffer) answers = {0};
    enum row_status status = ROW_READ;
    while (status == ROW_READ) {
        size_t count;
        cases.size = answers.size = 0;
        uint64_t start = thread_ns(self->io->timed);
        status = case_reader_read(reader, &cases, AT_ONCE, &count, NULL, error);
        if (count == 0 || (status != ROW_READ && status != ROW_END))
            continue;
        uint64_t parsed = thread_ns(self->io->timed);
        problem->solve(cases.data, count, self->kernel);
        solved.parse_ns += parsed - start;
        solved.solve_ns += thread_ns(self->io->timed) - parsed;
        if (self->wants_digests)
            solved.digest += problem->digest(cases.data, count, solved.cases + 1);
        solved.cases += count;
        add_answers(&answers, problem, cases.data, count);
        solved.answers_hash = hash_more(solved.answers_hash, buffer_span(&answers));
    }
    self->preview_ns += solved.parse_ns + solved.solve_ns;
    if (status != ROW_END)
        return false;
    solved.bytes_inflated = stream_inflated_size(file.text);
    buffer_append(out, &solved, sizeof solved);
    return true;
}

bool validate_ahead(struct detector *detector, struct peeled_file file, struct buffer *out,
                    struct error *error) {
    struct case_detector *self = (struct case_detector *)detector;
    if (!case_detector_open(self, file, error))
        return false;
    if (!self->cases.opens_like_input || self->cases.is_table)
        return FAULT(error, "no preview");
    struct solved_input legal = {.problem = self->cases.problem};
    struct scanner scanner = scanner_over(stream_reader(file.text));
    uint64_t start = thread_ns(self->io->timed);
    if (!legal.problem->validate(&scanner, &legal.cases, error))
        return false;
    legal.parse_ns = thread_ns(self->io->timed) - start;
    self->preview_ns += legal.parse_ns;
    legal.bytes_inflated = stream_inflated_size(file.text);
    buffer_append(out, &legal, sizeof legal);
    return true;
}

bool confirm_answers(const struct solved_input *solved, struct reader *answers,
                     struct error *error) {
    struct scanner scanner = scanner_over(answers);
    AUTO_FREE(buffer) given = {0};
    uint64_t hash = solved->seed;
    for (uint64_t done = 0; done < solved->cases; done += AT_ONCE) {
        given.size = 0;
        if (!scanner_copy(&scanner, smaller(solved->cases - done, AT_ONCE), &given, error))
            return false;
        hash = hash_more(hash, buffer_span(&given));
    }
    struct token surplus;
    if (!scanner_next_across_files(&scanner, &surplus, error))
        return false;
    return (hash == solved->answers_hash && surplus.text.size == 0) ||
           FAULT(error, "other answers");
}

#include "jury/checker.h"

#include "cases/stream.h"
#include "io/read/file_source.h"
#include "jury/referee.h"

enum { JURY, CONTESTANT, SIDES };

struct checker {
    struct stream input;
    struct stream texts[SIDES];
    struct case_reader cases;
    struct buffer scratch;
};

static bool check(struct checker *self, const struct checked_files *files,
                  const struct problem *problem, struct io *io, struct outcome *outcome,
                  struct error *error) {
    struct opener opener = {io, NULL};
    struct format_choice choice = {.problem = problem};
    if (!stream_open_text(&self->input, files->input, &opener, error) ||
        !case_reader_open(&self->cases, stream_reader(&self->input), &choice, false, error))
        return error_escalate(error, files->input);
    if (!stream_open_text(&self->texts[JURY], files->answer, &opener, error))
        return error_escalate(error, files->answer);
    /* A program's output is never decompressed: it is judged as it was printed. */
    if (!stream_start(&self->texts[CONTESTANT], file_source_open(files->output, false, io, error),
                      0, false) ||
        !stream_decode(&self->texts[CONTESTANT], error))
        return error_escalate(error, files->output);

    struct outcome jury = {0};
    struct test_cases cases = {.reader = &self->cases};
    struct contestant sides[SIDES];
    for (size_t i = 0; i < SIDES; i++)
        sides[i] = contestant_over(
            (struct referee){.outcome = i == JURY ? &jury : outcome, .scratch = &self->scratch},
            stream_reader(&self->texts[i]), &cases);
    if (!judge_contestants(&cases, sides, SIDES, error))
        return error_escalate(error, files->input);
    return jury.verdict == VERDICT_OK ||
           FAILURE(error, "the jury's answer is wrong: %s", jury.message);
}

static void checker_free(struct checker *self) {
    case_reader_close(&self->cases);
    stream_close(&self->input);
    stream_close(&self->texts[JURY]);
    stream_close(&self->texts[CONTESTANT]);
    buffer_free(&self->scratch);
}

bool check_one(const struct checked_files *files, const struct problem *problem, struct io *io,
               struct outcome *outcome, struct error *error) {
    struct checker self = {0};
    bool ok = check(&self, files, problem, io, outcome, error);
    checker_free(&self);
    return ok;
}

bool validate_one(const struct problem *problem, struct io *io, struct error *error) {
    struct checker self = {0};
    struct format_choice choice = {.problem = problem};
    bool ok = stream_start(&self.input, file_source_open("-", false, io, error), 0, false);
    if (ok) {
        struct reader *text = stream_reader(&self.input);
        struct scanner scanner = scanner_over(text);
        uint64_t count = 0;
        ok = (case_reader_open(&self.cases, text, &choice, false, error) ||
              error->kind == ERROR_FAULT) &&
             self.cases.problem->validate(&scanner, &count, error);
        if (!ok && text->error.kind != ERROR_NONE)
            error_escalate(error, "standard input");
    }
    checker_free(&self);
    return ok;
}

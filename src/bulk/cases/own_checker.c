#include "bulk/cases/answers.h"

#include "support/io/read/file_source.h"

enum { ANSWER, OUTPUT, SIDES };

struct own_checker {
    struct format_choice format;
    struct case_file input;
    struct stream texts[SIDES];
    struct buffer scratch;
};

static bool check(struct own_checker *self, const struct checked_files *files, struct io *io,
                  struct outcome *outcome, struct error *error) {
    if (!case_file_open(&self->input, files->input, io, &self->format, false, error))
        return error_escalate(error, files->input);
    if (!stream_open_text(&self->texts[ANSWER], files->answer, &(struct opener){io, NULL}, error))
        return error_escalate(error, files->answer);
    /* A program's output is never decompressed: it is judged as it was printed. */
    if (!stream_start(&self->texts[OUTPUT], file_source_open(files->output, false, io, error), 0,
                      false) ||
        !stream_decode(&self->texts[OUTPUT], error))
        return error_escalate(error, files->output);

    struct outcome stored = {0};
    struct printed sides[SIDES];
    for (size_t i = 0; i < SIDES; i++)
        sides[i] = printed_over((struct verdict_log){.outcome = i == ANSWER ? &stored : outcome,
                                                     .scratch = &self->scratch},
                                stream_reader(&self->texts[i]), self->input.reader.is_table);
    if (!judge_printed_for_file(&self->input, sides, SIDES, error))
        return error_escalate(error, files->input);
    return stored.verdict == VERDICT_OK ||
           FATAL(error, "the jury's answer is wrong: %s", stored.message);
}

bool check_files(const struct checked_files *files, const struct problem *problem, struct io *io,
                 struct outcome *outcome, struct error *error) {
    struct own_checker self = {.format.problem = problem};
    bool ok = check(&self, files, io, outcome, error);
    case_file_close(&self.input);
    stream_close(&self.texts[ANSWER]);
    stream_close(&self.texts[OUTPUT]);
    buffer_free(&self.scratch);
    return ok;
}

#include "bulk/cases/answers.h"

#include "support/io/read/file_source.h"

bool check_files(const struct checked_files *files, const struct problem *problem, struct io *io,
                 struct outcome *outcome, struct error *error) {
    struct format_choice format = {.problem = problem};
    AUTO_CLOSE(stream) output = {0};
    AUTO_CLOSE(stream) answer = {0};
    AUTO_CLOSE(case_file) input;
    if (!case_file_open(&input, files->input, io, &format, false, error))
        return error_escalate(error, files->input);
    if (!stream_open_text(&answer, files->answer, &(struct opener){io, NULL}, error))
        return error_escalate(error, files->answer);
    /* A program's output is never decompressed: it is judged as it was printed. */
    if (!stream_start(&output, file_source_open(files->output, false, io, error), 0, false) ||
        !stream_decode(&output, error))
        return error_escalate(error, files->output);

    struct outcome stored = {0};
    AUTO_FREE(buffer) scratch = {0};
    struct verdict_log jury_log = {.outcome = &stored, .scratch = &scratch};
    struct verdict_log log = {.outcome = outcome, .scratch = &scratch};
    struct printed sides[] = {printed_over(jury_log, stream_reader(&answer), input.reader.is_table),
                              printed_over(log, stream_reader(&output), input.reader.is_table)};
    if (!judge_printed_for_file(&input, sides, COUNT_OF(sides), error))
        return error_escalate(error, files->input);
    return stored.verdict == VERDICT_OK ||
           FATAL(error, "the jury's answer is wrong: %s", stored.message);
}

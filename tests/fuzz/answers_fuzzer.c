/* A program's output, as tokens and as lines, judged against cases of both problems. */
#include "bulk/cases/answers.h"
#include "files/stream.h"
#include "fuzz/compare.h"

static struct buffer judged(const char *input, struct span output, size_t step) {
    struct spool text = {0};
    struct stream printed;
    struct case_file cases;
    struct outcome outcome = {0};
    struct buffer scratch = {0};
    struct buffer rows = {0};
    struct format_choice choice = {0};
    struct error error;
    require(spool_append(&text, span_of(input), &error));
    stream_start(&printed, trickle_open(output, step), 0, false);
    require(stream_decode(&printed, &error) &&
            case_file_open_bytes(&cases, content_of(&text), &choice, false, &error));
    struct printed output_read =
        printed_over((struct verdict_log){&outcome, &scratch, &rows, span_of("file"), "\n"},
                     stream_reader(&printed), cases.reader.is_table);
    require(judge_printed_for_file(&cases, &output_read, 1, &error));
    require((outcome.verdict == VERDICT_OK) == (rows.size == 0));
    case_file_close(&cases);
    spool_free(&text);
    stream_close(&printed);
    buffer_free(&scratch);
    return rows;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *const inputs[] = {
        "3 0 ................ 0 112............. 16 1111............", "2 Z1 3F 3 123 456 789",
        "problem,puzzle\n,12..............\nndoku,Z1|3F\n"};
    struct span output = {(const char *)data, size};
    for (size_t i = 0; i < COUNT_OF(inputs); i++) {
        struct buffer scalar = judged(inputs[i], output, 1);
        struct buffer fast = judged(inputs[i], output, WHOLE);
        require(span_equals(buffer_span(&scalar), buffer_span(&fast)));
        buffer_free(&scalar);
        buffer_free(&fast);
    }
    return 0;
}

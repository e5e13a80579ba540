#include "bulk/pipeline/feed.h"
#include "support/base/path.h"
#include "support/base/utf8.h"

bool case_detector_open(struct case_detector *detector, struct peeled_file file,
                        struct error *error) {
    struct format_choice *format = &detector->format;
    case_reader_close(&detector->cases);
    *format = *detector->chosen;
    if (detector->selection->answers_path) /* then the column is one of that file's */
        format->answer_column = NULL;
    format->takes_bare_grids =
        file.is_asked_for || span_ends_with_any_case(path_without_compression(file.path), ".sdk");
    return case_reader_open(&detector->cases, stream_reader(file.text), format,
                            detector->reading == READ_LEGAL_INPUTS, error);
}

/* Detection always decodes UTF-16. For a command that wants the bytes, that is then undone. */
bool detect_cases(struct detector *detector, struct peeled_file file, struct detection *content,
                  struct error *error) {
    struct case_detector *self = (struct case_detector *)detector;
    struct case_reader *cases = &self->cases;
    struct reader *bytes = stream_reader(file.text);
    bool wants_bytes = !gives_cases(self->reading);
    if (!stream_decode(file.text, error))
        return false;
    bool goes_back = file.text->is_decoded && wants_bytes;
    if (goes_back)
        reader_pin(bytes);
    bool ok = case_detector_open(self, file, error) &&
              (wants_bytes || case_reader_reach_rows(cases, error));
    if (goes_back) {
        stream_drop_layer(file.text);
        reader_rewind(bytes);
    }
    *content = (struct detection){.opens_like_test = cases->opens_like_input,
                                  .is_report = cases->is_report,
                                  .holds_its_answers = cases->is_table && cases->table.has_answers};
    return ok || (wants_bytes && error->kind == ERROR_FAULT); /* that command finds it again */
}

const char *odd_encoding(struct stream *text) {
    if (text->is_decoded)
        return "UTF-16";
    struct span start = reader_peek(stream_reader(text), UTF8_LONGEST);
    return without_bom(start).size < start.size ? "UTF-8 with a BOM" : NULL;
}

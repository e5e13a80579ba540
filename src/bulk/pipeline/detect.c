#include "bulk/pipeline/detect.h"

#include "support/base/path.h"
#include "support/base/utf8.h"
#include "support/text/tree.h"

bool case_detector_open(struct case_detector *detector, struct candidate candidate,
                        struct error *error) {
    struct format_choice *format = &detector->format;
    case_reader_close(&detector->cases);
    *format = *detector->chosen;
    if (detector->selection->answers_path) /* then the column is one of that file's */
        format->answer_column = NULL;
    format->takes_bare_grids =
        candidate.is_asked_for ||
        span_ends_with_any_case(path_without_compression(candidate.path), ".sdk");
    return case_reader_open(&detector->cases, stream_reader(candidate.text), format,
                            detector->reading == READ_LEGAL_INPUTS, error);
}

/* Detection always decodes UTF-16. For a command that wants the bytes, that is then undone. */
static bool detect(struct detector *detector, struct candidate candidate, struct detection *content,
                   struct error *error) {
    struct case_detector *self = (struct case_detector *)detector;
    struct case_reader *cases = &self->cases;
    struct reader *bytes = stream_reader(candidate.text);
    bool wants_bytes = !gives_cases(self->reading);
    if (!stream_decode(candidate.text, error))
        return false;
    bool goes_back = candidate.text->is_decoded && wants_bytes;
    if (goes_back)
        reader_pin(bytes);
    bool ok = case_detector_open(self, candidate, error) &&
              (wants_bytes || case_reader_reach_rows(cases, error));
    if (goes_back) {
        stream_drop_layer(candidate.text);
        reader_rewind(bytes);
    }
    *content = (struct detection){.opens_like_test = cases->opens_like_input,
                                  .is_report = cases->is_report,
                                  .holds_its_answers = cases->is_table && cases->table.has_answers};
    return ok || (wants_bytes && error->kind == ERROR_FAULT); /* that command names it itself */
}

struct case_detector case_detector_of(const struct selection *selection,
                                      const struct format_choice *chosen, struct opener opener,
                                      enum read_mode reading) {
    return (struct case_detector){.detector = {.detect = detect},
                                  .selection = selection,
                                  .chosen = chosen,
                                  .opener = opener,
                                  .reading = reading};
}

const char *odd_encoding(struct stream *text) {
    if (text->is_decoded)
        return "UTF-16";
    struct span start = reader_peek(stream_reader(text), UTF8_LONGEST);
    return without_bom(start).size < start.size ? "UTF-8 with a BOM" : NULL;
}

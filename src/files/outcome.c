#include "files/outcome.h"

#include <inttypes.h>

#include "support/base/utf8.h"
#include "support/text/escape.h"

const char *verdict_name(enum verdict verdict) {
    static const char *const names[VERDICT_COUNT] = {
        "ok",           "wrong-answer",  "time-limit",    "memory-limit",
        "output-limit", "runtime-error", "compile-error", "no-input",
        "no-answer",    "bad-input",     "jury-error",    "not-judged"};
    return names[verdict];
}

bool outcome_is_open_to(const struct outcome *outcome, enum verdict verdict) {
    return outcome->verdict == VERDICT_OK ||
           (verdict >= VERDICT_NO_INPUT && verdict > outcome->verdict);
}

void outcome_note(struct outcome *outcome, enum verdict verdict, uint64_t case_number,
                  struct span message) {
    if (!outcome_is_open_to(outcome, verdict))
        return;
    outcome->verdict = verdict;
    outcome->first_case = case_number;
    outcome_set_message(outcome, message);
}

void outcome_set_message(struct outcome *outcome, struct span message) {
    message.size = smaller(message.size, sizeof outcome->message - 1);
    *(char *)mempcpy(outcome->message, message.data, utf8_whole_size(message)) = '\0';
}

void outcome_printf(struct outcome *outcome, enum verdict verdict, const char *format, ...) {
    AUTO_FREE(buffer) message = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&message, format, arguments);
    va_end(arguments);
    outcome_note(outcome, verdict, 0, buffer_span(&message));
}

void outcome_note_fault(struct outcome *outcome, enum verdict verdict, const struct error *fault) {
    AUTO_FREE(buffer) message = {0};
    add_fault_text(&message, fault);
    outcome_note(outcome, verdict, 0, buffer_span(&message));
}

void outcome_merge(struct outcome *outcome, const struct outcome *later) {
    outcome->right += later->right;
    outcome->counts += later->counts;
    outcome->failed += later->failed;
    outcome->lacks_tool |= later->lacks_tool;
    if (later->verdict != VERDICT_OK || *later->message)
        outcome_note(outcome, later->verdict, later->first_case, span_of(later->message));
}

void add_fault_text(struct buffer *out, const struct error *fault) {
    if (fault->place.line > 0)
        buffer_printf(out, "line %" PRIu64 ", column %" PRIu64 ": ", fault->place.line,
                      fault->place.column);
    add_escaped(out, span_of(fault->text), ESCAPE_CONTROLS);
}

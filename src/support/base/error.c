#include "support/base/error.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

#include "support/base/utf8.h"

void error_set(struct error *error, enum error_kind kind, int code, struct place place,
               const char *format, ...) {
    enum { REASON_ROOM = 64 };
    char text[sizeof error->text - REASON_ROOM] = "";
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    text[utf8_whole_size(span_of(text))] = '\0';

    bool is_exhaustion = code == ENOMEM || code == EMFILE || code == ENFILE;
    error->kind = is_exhaustion ? ERROR_FATAL : kind;
    error->code = code;
    error->place = place;
    (void)snprintf(error->text, sizeof error->text, "%s%s%.60s", text, code ? ": " : "",
                   code ? strerror(code) : "");
}

bool error_escalate(struct error *error, const char *name) {
    if (error->kind == ERROR_FATAL)
        return false;
    if (error->place.line == 0)
        return FATAL(error, "%s: %s", name, error->text);
    return FATAL(error, "%s:%" PRIu64 ":%" PRIu64 ": %s", name, error->place.line,
                 error->place.column, error->text);
}

#include "cli/console.h"

#include <inttypes.h>
#include <pthread.h>
#include <unistd.h>

#include "cli/findings.h"
#include "support/base/utf8.h"
#include "support/io/descriptor.h"
#include "support/text/prose.h"

#define CLEAR_LINE "\r\033[K"

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static bool has_bar;

static void take_console(bool is_bar) {
    pthread_mutex_lock(&lock);
    if (has_bar)
        (void)write_all(STDERR_FILENO, span_of(CLEAR_LINE));
    has_bar = is_bar;
}

static bool put(int fd, struct span text, bool is_bar) {
    take_console(is_bar);
    bool ok = write_all(fd, text);
    pthread_mutex_unlock(&lock);
    return ok;
}

static bool put_safely(int fd, struct span text, enum escape escape, const char *end) {
    AUTO_FREE(buffer) safe = {0};
    add_escaped(&safe, text, escape);
    buffer_puts(&safe, end);
    return put(fd, buffer_span(&safe), false);
}

/* There is nowhere left to report that standard error has failed. */
void console_say(const char *format, ...) {
    AUTO_FREE(buffer) line = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&line, format, arguments);
    va_end(arguments);
    (void)put_safely(STDERR_FILENO, buffer_span(&line), ESCAPE_CONTROLS, "\n");
}

void console_show(struct span lines) {
    (void)put_safely(STDERR_FILENO, lines, ESCAPE_LINES, "");
}

void console_show_summary(struct span lines) {
    static const char *const colours[TONES] = {"\033[0m", "\033[32m", "\033[33m", "\033[31m"};
    const char *terminal = getenv("TERM");
    bool has_colour = isatty(STDERR_FILENO) && !getenv("NO_COLOR") &&
                      !(terminal && strcmp(terminal, "dumb") == 0);
    while (lines.size > 0) {
        enum { PIECE_SIZE = 1000 };
        char room[PIECE_SIZE * sizeof "\\xNN"]; /* for a piece that is all escapes, and a colour */
        struct buffer text = {.data = room, .capacity = sizeof room};
        struct span piece = {lines.data, strnlen(lines.data, smaller(lines.size, PIECE_SIZE))};
        if (piece.size == PIECE_SIZE)
            piece.size = utf8_whole_size(piece);
        add_escaped(&text, piece, ESCAPE_LINES);
        lines = span_after(lines, piece.size);
        if (lines.size > 0 && lines.data[0] == '\0') {
            bool has_tone = lines.size > 1 && (uint8_t)lines.data[1] < TONES;
            buffer_puts(&text, has_tone && has_colour ? colours[(uint8_t)lines.data[1]] : "");
            lines = span_after(lines, has_tone ? 2 : 1);
        }
        (void)put(STDERR_FILENO, buffer_span(&text), false);
    }
}

void console_say_last(const char *text) {
    take_console(false);
    (void)write_all(STDERR_FILENO, span_of(text));
}

void console_notify(enum notice notice, const char *name, struct place place, const char *text) {
    if (notice == NOTICE_ROW) {
        note_row(name, text);
        return;
    }
    if (notice == NOTICE_FAULT)
        note_finding(NULL, name, text);
    const char *label = notice == NOTICE_WARNING ? "warning: " : "";
    if (place.line > 0)
        console_say("%s:%" PRIu64 ":%" PRIu64 ": %s%s", name, place.line, place.column, label,
                    text);
    else
        console_say("%s: %s%s", name ? name : "dokubatch", label, text);
}

void console_draw_bar(const char *bar) {
    (void)put(STDERR_FILENO, span_of(bar), *bar != '\0');
}

bool console_write_results(int fd, struct span text) {
    return text.size == 0 || put_safely(fd, text, ESCAPE_LINES, "");
}

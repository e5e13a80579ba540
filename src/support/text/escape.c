#include "support/text/escape.h"

#include <stdio.h>

#include "support/base/utf8.h"

/* A quote stops at QUOTE_LIMIT bytes, so that a message fits one line. */
enum { BYTE_ESCAPE_SIZE = sizeof "\\xNN" - 1, QUOTE_LIMIT = 48 };

/* Controls, marks that reorder or hide text, and the two characters that XML forbids. */
static bool is_unprintable(uint32_t c) {
    return c < ' ' || (c >= 0x7F && c < 0xA0) || (c >= 0x2028 && c <= 0x202E) ||
           (c >= 0x2066 && c <= 0x2069) || c == 0xFEFF || c == 0xFFFE || c == 0xFFFF;
}

static const char *const entities[] = {
    ['"'] = "&quot;", ['&'] = "&amp;", ['\''] = "&#39;", ['<'] = "&lt;", ['>'] = "&gt;"};

/* Takes one character off `text`, and returns how to spell it. */
static struct span spell_next(struct span *text, enum escape escape,
                              char scratch[BYTE_ESCAPE_SIZE + 1]) {
    uint32_t character = 0;
    struct span spelling = {text->data, utf8_decode(*text, &character)};
    bool is_allowed = escape == ESCAPE_INVALID || (escape == ESCAPE_LINES && character == '\n');
    if (spelling.size == 0 || (is_unprintable(character) && !is_allowed)) {
        (void)snprintf(scratch, BYTE_ESCAPE_SIZE + 1, "\\x%02X", (uint8_t)text->data[0]);
        *text = span_after(*text, 1);
        return (struct span){scratch, BYTE_ESCAPE_SIZE};
    }
    *text = span_after(*text, spelling.size);
    bool may_be_entity = escape == ESCAPE_MARKUP && character < COUNT_OF(entities);
    return may_be_entity && entities[character] ? span_of(entities[character]) : spelling;
}

void add_escaped(struct buffer *out, struct span text, enum escape escape) {
    char scratch[BYTE_ESCAPE_SIZE + 1];
    while (text.size > 0)
        buffer_add(out, spell_next(&text, escape, scratch));
}

struct phrase quote(struct span text) {
    struct phrase phrase = {"'"};
    char scratch[BYTE_ESCAPE_SIZE + 1];
    size_t size = 1;
    while (text.size > 0 && size < QUOTE_LIMIT) {
        struct span spelling = spell_next(&text, ESCAPE_CONTROLS, scratch);
        memcpy(phrase.text + size, spelling.data, spelling.size);
        size += spelling.size;
    }
    (void)snprintf(phrase.text + size, sizeof phrase.text - size, "'%s", text.size ? "..." : "");
    return phrase;
}

struct phrase name_character(struct span text) {
    static const struct {
        uint32_t character;
        struct phrase name;
    } names[] = {
        {'\0', {"a NUL byte (binary data, or UTF-16 without a BOM)"}},
        {'\t', {"a tab"}},
        {'\n', {"the end of the line"}},
        {'\r', {"a carriage return"}},
        {0x1A, {"a Ctrl-Z"}},
        {' ', {"a space"}},
        {0xA0, {"a no-break space"}},
        {0x2026, {"an ellipsis (three dots that an editor has joined)"}},
        {0xFEFF, {"a byte order mark"}},
    };
    struct phrase phrase = {"the end of the input"};
    uint32_t character = 0;
    if (text.size == 0)
        return phrase;
    if (utf8_decode(text, &character) == 0) {
        (void)snprintf(phrase.text, sizeof phrase.text, "byte 0x%02X", (uint8_t)text.data[0]);
        return phrase;
    }
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (names[i].character == character)
            return names[i].name;
    if (character > ' ' && character <= '~')
        return quote((struct span){text.data, 1});
    (void)snprintf(phrase.text, sizeof phrase.text, "U+%04X", (unsigned)character);
    return phrase;
}

void escaped_printf(struct buffer *out, const char *format, ...) {
    AUTO_FREE(buffer) text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    bool ends_line = span_ends_with_any_case(span_of(format), "\n");
    add_escaped(out, (struct span){text.data, text.size - ends_line}, ESCAPE_CONTROLS);
    buffer_puts(out, ends_line ? "\n" : "");
}

void add_shell_word(struct buffer *out, const char *word) {
    static const char plain[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-+=.,:/@%";
    bool is_plain = *word && word[strspn(word, plain)] == '\0';
    buffer_puts(out, is_plain ? " " : " '");
    for (; *word; word++)
        buffer_add(out, *word == '\'' ? span_of("'\\''") : (struct span){word, 1});
    buffer_puts(out, is_plain ? "" : "'");
}

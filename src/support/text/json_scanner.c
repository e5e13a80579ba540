#include "support/text/json_scanner.h"

#include <jansson.h>
#include <limits.h>
#include <stddef.h>
#include <stdlib.h>

#include "support/base/utf8.h"
#include "support/text/scanner.h"

enum {
    UNICODE_ESCAPE_SIZE = sizeof "\\uXXXX" - 1,
    MARGIN = 16, /* bytes past a token that settle where it ends, and that a diagnosis may show */
};

/* By the letter after a backslash: the character that it stands for, or 0. */
static const char escaped[UCHAR_MAX + 1] = {
    ['"'] = '"',  ['\\'] = '\\', ['/'] = '/',  ['b'] = '\b',
    ['f'] = '\f', ['n'] = '\n',  ['r'] = '\r', ['t'] = '\t'};

struct json_scanner json_over_document(struct reader *reader) {
    return (struct json_scanner){.reader = reader, .line = 1, .line_offset = reader_offset(reader)};
}

struct json_scanner json_over_line(const struct lines *lines, struct line line) {
    struct json_scanner json = json_over_document(lines->reader);
    json.line = lines->number;
    json.line_end = line.end;
    return json;
}

/* ---- One token ---- */

/* The code unit of the "\uXXXX" that opens `text`, or -1. */
static int32_t unicode_escape(struct span text) {
    if (text.size < UNICODE_ESCAPE_SIZE || !span_starts_with(text, "\\u"))
        return -1;
    int32_t unit = 0;
    for (size_t i = 2; i < UNICODE_ESCAPE_SIZE; i++) {
        char c = to_lower(text.data[i]);
        if (!is_digit(c) && (c < 'a' || c > 'f'))
            return -1;
        unit = unit << 4 | (is_digit(c) ? c - '0' : c - 'a' + 10);
    }
    return unit;
}

/* Each measure_ function sets `*size` to that of the token, or of its part that is well formed. */
static enum json_kind measure_string(struct span text, size_t *size) {
    size_t at = 1;
    for (;; at++) {
        for (size_t plain = BLOCK_SIZE; plain == BLOCK_SIZE && at + BLOCK_SIZE <= text.size;
             at += plain)
            plain = first_in(json_string_stops(text.data + at) | 1U << BLOCK_SIZE);
        if (at == text.size || text.data[at] == '"' || (uint8_t)text.data[at] < ' ')
            break;
        if (text.data[at] != '\\')
            continue;
        if (at + 1 == text.size ||
            (!escaped[(uint8_t)text.data[at + 1]] && unicode_escape(span_after(text, at)) < 0))
            break;
        at++;
    }
    bool is_closed = at < text.size && text.data[at] == '"';
    *size = at + is_closed;
    return is_closed ? KIND_STRING : KIND_INVALID;
}

static bool pass_one_of(struct span text, size_t *at, char one, char other) {
    bool is_there = *at < text.size && (text.data[*at] == one || text.data[*at] == other);
    *at += is_there;
    return is_there;
}

static size_t pass_digits(struct span text, size_t *at) {
    size_t start = *at;
    while (*at < text.size && is_digit(text.data[*at]))
        ++*at;
    return *at - start;
}

static enum json_kind measure_number(struct span text, size_t *size) {
    size_t first = *size = text.data[0] == '-';
    size_t digits = pass_digits(text, size);
    if (digits == 0 || (digits > 1 && text.data[first] == '0') ||
        (pass_one_of(text, size, '.', '.') && pass_digits(text, size) == 0))
        return KIND_INVALID;
    if (!pass_one_of(text, size, 'e', 'E'))
        return KIND_NUMBER;
    pass_one_of(text, size, '+', '-');
    return pass_digits(text, size) > 0 ? KIND_NUMBER : KIND_INVALID;
}

static enum json_kind measure_word(struct span text, size_t *size) {
    static const char *const words[] = {"null", "true", "false", "NaN", "Infinity", "-Infinity"};
    while (*size < text.size && is_lower(to_lower(text.data[*size])))
        ++*size;
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (span_equals((struct span){text.data, *size}, span_of(words[i])))
            return KIND_WORD;
    return KIND_INVALID;
}

enum json_kind json_measure(struct span text, size_t *size) {
    *size = text.size > 0;
    if (text.size == 0)
        return KIND_END;
    switch (text.data[0]) {
    case '{':
        return KIND_OBJECT;
    case '[':
        return KIND_ARRAY;
    case '}':
    case ']':
        return KIND_CLOSE;
    case ',':
        return KIND_COMMA;
    case ':':
        return KIND_COLON;
    case '"':
        return measure_string(text, size);
    case '-':
        return span_starts_with(text, "-I") ? measure_word(text, size) : measure_number(text, size);
    default:
        return is_digit(text.data[0]) ? measure_number(text, size) : measure_word(text, size);
    }
}

/* ---- Tokens from a stream ---- */

/* What is ahead: at least `wanted` bytes, unless the line or the input ends first. */
static struct span view(const struct json_scanner *json, size_t wanted) {
    struct span text = json->line_end > 0 ? (struct span){json->reader->next, json->line_end}
                                          : reader_peek(json->reader, json->ahead + wanted);
    return span_after(text, json->ahead);
}

static struct place place_at(const struct json_scanner *json) {
    uint64_t offset = reader_offset(json->reader) + json->ahead;
    return (struct place){json->line, offset - json->line_offset + 1};
}

static void skip_space(struct json_scanner *json) {
    bool is_line_start = place_at(json).column == 1;
    bool is_in_comment = false;
    char previous = '\0';
    for (struct span text; json->ahead <= ROW_LIMIT && (text = view(json, 1)).size > 0;) {
        char c = text.data[0];
        size_t size = 1;
        if (c == '\n' || c == '\r') {
            json->line += c == '\r' || previous != '\r';
            json->line_offset = reader_offset(json->reader) + json->ahead + 1;
            is_line_start = true;
            is_in_comment = false;
        } else if (!is_in_comment && !is_space(c)) {
            if (json->line_end > 0 || (!is_line_start && json->depth > 0))
                return;
            text = view(json, COMMENT_PROOF_SIZE);
            size = json->depth == 0 ? file_mark_size(text) : 0;
            is_in_comment = json->skips_comments && is_line_start && is_comment(text);
            if (size == 0 && !is_in_comment)
                return;
            json->line_offset += size;
            is_line_start = true;
        }
        json->ahead += size;
        previous = c;
    }
}

static bool peek_token(struct json_scanner *json, struct json_token *token, struct error *error) {
    struct place start = place_at(json);
    skip_space(json);
    token->place = place_at(json);
    for (size_t wanted = MARGIN;; wanted = 2 * token->text.size + MARGIN) {
        struct span text = view(json, wanted);
        token->kind = json_measure(text, &token->text.size);
        token->text.data = text.data;
        if (json->ahead + token->text.size > ROW_LIMIT)
            return FAULT_AT(error, start,
                            "found a row, a string or white space of over 1 MiB, expected less");
        if (token->text.size + MARGIN <= text.size || text.size < wanted)
            return true;
    }
}

/* ---- Diagnosis ---- */

/* jansson would call a failed allocation a syntax error, or drop a character and then write past
 * its buffer. This runs before any thread starts, since jansson keeps the functions in a global. */
__attribute__((constructor)) static void allocate_for_jansson(void) {
    json_set_alloc_funcs(allocate_raw, free);
}

bool json_fault(const struct json_scanner *json, struct place place, const char *cause,
                struct error *error) {
    return FAULT_AT(error, place, "found bad JSON: %s, expected %s", cause,
                    json->line_end > 0 ? "a JSON object on each line" : "a well-formed document");
}

/* Stored reports hold jansson's words for each mistake. It gets the token behind the shortest text
 * that leads to our state, since a whole row could take it a hundred times the row's size. */
static bool diagnose(const struct json_scanner *json, const struct json_token *token,
                     bool is_too_deep, struct error *error) {
    static const char *const lead_ins[] = {
        [AT_TOP] = "",         [AT_FIRST_KEY] = "{",  [AT_KEY] = "{\"\":0,",
        [AT_COLON] = "{\"\"",  [AT_VALUE] = "{\"\":", [AFTER_VALUE] = "{\"\":0 ",
        [AT_FIRST_ITEM] = "[", [AT_ITEM] = "[0,",     [AFTER_ITEM] = "[0 ",
        [AFTER_ALL] = "0 "};
    size_t shown = token->text.size + MARGIN;
    struct span rest = view(json, shown);
    if (json->line_end == 0 && rest.size < shown &&
        !reader_check_at(json->reader, token->place, error))
        return false;
    AUTO_FREE(buffer) text = {0};
    for (size_t i = 0; i < (is_too_deep ? JSON_DEPTH_LIMIT : 1); i++)
        buffer_puts(&text, lead_ins[is_too_deep ? AT_FIRST_ITEM : json->state]);
    size_t lead_in = text.size;
    buffer_append(&text, rest.data, smaller(rest.size, shown));

    json_error_t cause;
    json_decref(
        json_loadb(buffer_span(&text).data, text.size, JSON_ALLOW_NUL | JSON_DECODE_ANY, &cause));
    uint64_t column = token->place.column - 1 + (size_t)cause.position - lead_in;
    return json_fault(json, (struct place){token->place.line, larger(column, 1)}, cause.text,
                      error);
}

/* ---- Grammar ---- */

static bool is_in_object(const struct json_scanner *json) {
    size_t level = json->depth - 1;
    return json->is_object[level / 8] >> level % 8 & 1;
}

static void end_value(struct json_scanner *json) {
    if (json->depth == 0)
        json->state = json->line_end > 0 ? AFTER_ALL : AT_TOP;
    else
        json->state = is_in_object(json) ? AFTER_VALUE : AFTER_ITEM;
}

static void start_value(struct json_scanner *json, enum json_kind kind) {
    if (kind != KIND_OBJECT && kind != KIND_ARRAY) {
        end_value(json);
        return;
    }
    uint8_t *bits = &json->is_object[json->depth / 8];
    unsigned bit = 1U << json->depth++ % 8;
    *bits = (uint8_t)(kind == KIND_OBJECT ? *bits | bit : *bits & ~bit);
    json->state = kind == KIND_OBJECT ? AT_FIRST_KEY : AT_FIRST_ITEM;
}

static bool wants_value(enum json_state state) {
    return state == AT_TOP || state == AT_VALUE || state == AT_FIRST_ITEM || state == AT_ITEM;
}

/* Moves to the state that follows `token`. False if the token may not stand here. */
static bool follow(struct json_scanner *json, struct json_token *token) {
    enum json_state state = json->state;
    bool is_after = state == AFTER_VALUE || state == AFTER_ITEM;
    switch (token->kind) {
    case KIND_INVALID:
        return false;
    case KIND_END:
        return state == AT_TOP || state == AFTER_ALL;
    case KIND_COMMA:
        if (is_after)
            json->state = state == AFTER_VALUE ? AT_KEY : AT_ITEM;
        return is_after;
    case KIND_COLON:
        if (state == AT_COLON)
            json->state = AT_VALUE;
        return state == AT_COLON;
    case KIND_CLOSE:
        if (!(is_after || state == AT_FIRST_KEY || state == AT_FIRST_ITEM) ||
            is_in_object(json) != (token->text.data[0] == '}'))
            return false;
        json->depth--;
        end_value(json);
        return true;
    default:
        if (token->kind == KIND_STRING && (state == AT_FIRST_KEY || state == AT_KEY)) {
            token->kind = KIND_KEY;
            json->state = AT_COLON;
            return true;
        }
        if (!wants_value(state) || json->depth == JSON_DEPTH_LIMIT)
            return false;
        start_value(json, token->kind);
        return true;
    }
}

bool json_next(struct json_scanner *json, struct json_token *token, struct error *error) {
    do {
        if (!peek_token(json, token, error))
            return false;
        if (!follow(json, token))
            return diagnose(json, token,
                            json->depth == JSON_DEPTH_LIMIT && wants_value(json->state), error);
        json->ahead += token->text.size;
    } while (token->kind >= KIND_COMMA);
    return token->kind != KIND_END || json->line_end > 0 ||
           reader_check_at(json->reader, token->place, error);
}

/* ---- Tokens as text ---- */

/* Takes the escape that opens `text`, and returns its character. */
static uint32_t take_escape(struct span *text) {
    int32_t unit = unicode_escape(*text);
    if (unit < 0) {
        char letter = text->data[1];
        *text = span_after(*text, 2);
        return (uint8_t)escaped[(uint8_t)letter];
    }
    *text = span_after(*text, UNICODE_ESCAPE_SIZE);
    enum { HIGH_SURROGATES = 0xD800, LOW_SURROGATES = 0xDC00, SURROGATE_BITS = 0x3FF };
    int32_t range = unit & ~SURROGATE_BITS;
    int32_t next = unicode_escape(*text);
    if (range != HIGH_SURROGATES || (next & ~SURROGATE_BITS) != LOW_SURROGATES)
        return range == HIGH_SURROGATES || range == LOW_SURROGATES ? REPLACEMENT_CHARACTER
                                                                   : (uint32_t)unit;
    *text = span_after(*text, UNICODE_ESCAPE_SIZE);
    return (uint32_t)(0x10000 + ((unit & SURROGATE_BITS) << 10 | (next & SURROGATE_BITS)));
}

static void add_string(struct buffer *out, struct span quoted) {
    struct span text = {quoted.data + 1, quoted.size - 2};
    char *next = buffer_reserve(out, quoted.size);
    for (const char *escape; (escape = memchr(text.data, '\\', text.size));) {
        next = mempcpy(next, text.data, (size_t)(escape - text.data));
        text = span_between(escape, text.data + text.size);
        next = utf8_encode(take_escape(&text), next);
    }
    buffer_commit(out, mempcpy(next, text.data, text.size));
}

/* An integer of 64 bits stays as it is, and so does a fraction, which must not be rounded into a k.
 * Any other number is written as a real: 2e0 becomes 2.0, and 1.2e15 becomes 1.200000E+15. */
static void add_number(struct buffer *out, struct span text) {
    const double long_real = 1e9;
    struct span digits = span_after(text, text.data[0] == '-');
    uint64_t integer;
    size_t start = out->size;
    bool is_integer = span_to_number(digits, &integer) && integer <= INT64_MAX;
    buffer_add(out, is_integer && integer == 0 ? digits : text);
    if (is_integer)
        return;
    double real = strtod(buffer_text(out) + start, NULL);
    if (real <= -long_real || (real < long_real && real != (double)(int32_t)real))
        return;
    out->size = start;
    buffer_printf(out, real < long_real ? "%.1f" : "%E", real);
}

void add_json_scalar(struct buffer *out, const struct json_token *token) {
    if (token->kind == KIND_NUMBER)
        add_number(out, token->text);
    else if (token->kind != KIND_WORD)
        add_string(out, token->text);
    else if (!span_equals(token->text, span_of("null")))
        buffer_add(out, token->text);
}

void add_json_item(struct buffer *out, const struct json_token *token) {
    size_t start = out->size;
    add_json_scalar(out, token);
    if (span_trim(span_after(buffer_span(out), start)).size == 0)
        buffer_putc(out, '.');
}

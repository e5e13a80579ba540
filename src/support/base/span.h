/* Bytes that somebody else owns. They may hold NULs and need not end in one. */
#ifndef SUPPORT_BASE_SPAN_H
#define SUPPORT_BASE_SPAN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

struct span {
    const char *data;
    size_t size;
};

static inline size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

static inline uint64_t larger(uint64_t a, uint64_t b) {
    return a > b ? a : b;
}

/* Unlike <ctype.h>, these never depend on the locale. */
static inline bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static inline bool is_upper(char c) {
    return c >= 'A' && c <= 'Z';
}

static inline bool is_lower(char c) {
    return c >= 'a' && c <= 'z';
}

static inline bool is_space(char c) {
    return c == ' ' || c == '\t' || c == '\n' || c == '\r';
}

static inline char to_lower(char c) {
    return (char)(is_upper(c) ? c - 'A' + 'a' : c);
}

static inline struct span span_of(const char *text) {
    return (struct span){text, strlen(text)};
}

static inline struct span span_between(const char *start, const char *end) {
    return (struct span){start, (size_t)(end - start)};
}

static inline struct span span_after(struct span text, size_t skipped) {
    return (struct span){text.data + skipped, text.size - skipped};
}

static inline bool span_equals(struct span a, struct span b) {
    return a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, a.size) == 0);
}

static inline bool span_contains(struct span text, const char *part) {
    return text.size > 0 && memmem(text.data, text.size, part, strlen(part)) != NULL;
}

static inline bool span_contains_any(struct span text, const char *const *parts, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (span_contains(text, parts[i]))
            return true;
    return false;
}

static inline bool span_starts_with(struct span text, const char *prefix) {
    size_t size = strlen(prefix);
    return text.size >= size && span_equals((struct span){text.data, size}, span_of(prefix));
}

static inline size_t after_spaces(struct span text, size_t at) {
    while (at < text.size && text.data[at] == ' ')
        at++;
    return at;
}

/* Copies up to `size` bytes off the front of `rest`, and returns their number. */
static inline size_t span_move(struct span *rest, char *out, size_t size) {
    size = smaller(size, rest->size);
    memcpy(out, rest->data, size);
    *rest = span_after(*rest, size);
    return size;
}

/* The number in the first `size` bytes, the lowest byte first. */
static inline uint64_t little_endian(const char *bytes, size_t size) {
    uint64_t value = 0;
    while (size > 0)
        value = value << 8 | (uint8_t)bytes[--size];
    return value;
}

bool span_equals_any_case(struct span a, struct span b);
bool span_ends_with_any_case(struct span text, const char *suffix);
struct span span_trim(struct span text);

/* The first and the last line that is not blank, each trimmed. */
struct span first_line(struct span text);
struct span last_line(struct span text);

/* Cuts what stands before the first `separator`, or everything, off `rest`, and returns it. */
struct span span_cut(struct span *rest, char separator);

/* Reads decimal digits and nothing else. False if there are none, or if they overflow. */
bool span_to_number(struct span text, uint64_t *number);

/* Like strcmp, but "2" comes before "10". Only equal strings compare as equal. */
int natural_compare(const char *a, const char *b);

#endif

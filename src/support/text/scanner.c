#include "support/text/scanner.h"

#include <stdio.h>

#include "support/base/utf8.h"
#include "support/text/byte_masks.h"
#include "support/text/utf16.h"

size_t file_mark_size(struct span text) {
    if (text.size > 0 && text.data[0] == CTRL_Z)
        return 1;
    return text.size - without_bom(text).size;
}

/* The same for what stands `ahead` of the next byte. */
static size_t mark_size(struct reader *reader, size_t ahead) {
    char first = reader->next[ahead];
    if (first != UTF8_BOM[0])
        return first == CTRL_Z;
    return file_mark_size(span_after(reader_peek(reader, ahead + UTF8_BOM_SIZE), ahead));
}

/* In any language these are capitals that end in "!" or "?", but for "not available". */
static bool is_spreadsheet_error(struct span word) {
    static const char *const unmarked[] = {"#N/A", "#N/D", "#NV", "#N/B"};
    for (size_t i = 0; i < word.size; i++)
        if (is_lower(word.data[i]))
            return false;
    for (size_t i = 0; i < COUNT_OF(unmarked); i++)
        if (span_equals(word, span_of(unmarked[i])))
            return true;
    return word.size > 2 && (word.data[word.size - 1] == '!' || word.data[word.size - 1] == '?');
}

/* Such as #2#1, from somebody who writes a blank as "#". */
static bool is_row_of_cells(struct span word) {
    size_t blanks = 0;
    size_t digits = 0;
    for (size_t i = 0; i < word.size; i++) {
        blanks += word.data[i] == '#';
        digits += is_digit(word.data[i]);
    }
    return blanks > 1 && digits > 0 && blanks + digits == word.size;
}

bool is_comment(struct span text) {
    if (!span_starts_with(text, "#"))
        return span_starts_with(text, "//") || span_starts_with(text, "```") ||
               span_starts_with(text, "~~~");
    struct span word = {text.data, 0};
    while (word.size < smaller(text.size, COMMENT_PROOF_SIZE) && !is_space(text.data[word.size]) &&
           text.data[word.size] != ',' && text.data[word.size] != ';')
        word.size++;
    return !is_spreadsheet_error(word) && !is_row_of_cells(word);
}

static bool is_at_comment(struct reader *reader) {
    char c = *reader->next;
    return (c == '#' || c == '/' || c == '`' || c == '~') &&
           is_comment(reader_peek(reader, COMMENT_PROOF_SIZE));
}

enum skipping { WITHIN_LINE, ACROSS_LINES, ACROSS_FILES };

static bool skip_space(struct scanner *scanner, enum skipping skipping, struct error *error) {
    struct reader *reader = scanner->reader;
    struct place start = scanner_place(scanner);
    uint64_t comments = scanner->comments;
    bool is_line_start = start.column == 1;
    bool is_in_comment = false;
    char previous = '\0';
    for (size_t skipped = 0; reader_want(reader, 1) > 0; skipped++) {
        char c = *reader->next;
        if ((c == '\n' || c == '\r') && skipping >= ACROSS_LINES) {
            reader->next++;
            scanner->line += c == '\r' || previous != '\r';
            scanner->line_offset = reader_offset(reader);
            is_line_start = true;
            is_in_comment = false;
        } else if (c == ' ' || c == '\t' || is_in_comment) {
            reader->next++;
        } else if (is_line_start && scanner->skips_comments && is_at_comment(reader)) {
            reader->next++;
            scanner->comments++;
            is_in_comment = true;
        } else {
            size_t mark = skipping == ACROSS_FILES ? mark_size(reader, 0) : 0;
            if (mark == 0)
                break;
            reader->next += mark;
            scanner->line_offset += mark; /* editors do not show it */
            is_line_start = true;
        }
        previous = c;
        if (skipped == SPACE_LIMIT)
            return FAULT_AT(error, start, "found over 1 MiB of white space%s, expected a token",
                            scanner->comments > comments ? " and comments" : "");
    }
    return true;
}

static bool take_token(struct scanner *scanner, struct token *token, struct error *error) {
    struct reader *reader = scanner->reader;
    token->place = scanner_place(scanner);
    size_t size = 0;
    for (;; size++) {
        const char *text = reader->next;
        for (size_t end = smaller((size_t)(reader->end - text), TOKEN_LIMIT);
             size < end && is_visible(text[size]);)
            size++;
        if (size > TOKEN_LIMIT)
            return FAULT_AT(error, token->place,
                            "found a token of over 4 KiB that starts with %s, expected a short one",
                            name_character(reader_peek(reader, 1)).text);
        if (reader_want(reader, size + 1) <= size) {
            /* If the stream broke, this may be half a token. */
            if (!reader_check_at(reader, place_after(token->place, size), error))
                return false;
            break;
        }
        if (is_space(reader->next[size]))
            break;
        size_t mark = mark_size(reader, size);
        if (mark > 0) {
            size = size > 0 ? size : mark;
            break;
        }
    }
    token->text = (struct span){reader->next, size};
    reader->next += size;
    return true;
}

bool scanner_next(struct scanner *scanner, struct token *token, struct error *error) {
    return skip_space(scanner, ACROSS_LINES, error) && take_token(scanner, token, error);
}

bool scanner_next_across_files(struct scanner *scanner, struct token *token, struct error *error) {
    return skip_space(scanner, ACROSS_FILES, error) && take_token(scanner, token, error);
}

bool scanner_line_has_more(struct scanner *scanner, bool *has_more, struct error *error) {
    struct reader *reader = scanner->reader;
    if (!skip_space(scanner, WITHIN_LINE, error))
        return false;
    *has_more = reader_want(reader, 1) > 0 && !is_space(*reader->next) && !mark_size(reader, 0);
    return true;
}

void scanner_move_to(struct scanner *scanner, const char *next, uint64_t lines) {
    scanner->reader->next = next;
    if (lines == 0)
        return;
    const char *line = next;
    while (line[-1] != '\n' && line[-1] != '\r')
        line--;
    scanner->line += lines;
    scanner->line_offset = reader_offset(scanner->reader) - (uint64_t)(next - line);
}

/* What the next 64 bytes are, a bit for each. */
enum { STRETCH_SIZE = 64 };
struct byte_kinds {
    uint64_t visible;
    uint64_t line_feeds;
    uint64_t blanks; /* spaces, tabs, and each CR before a line feed */
};

static inline struct byte_kinds stretch_at(const char *text, bool has_blanks) {
    struct byte_kinds stretch = {0};
#pragma GCC unroll 4
    for (size_t at = 0; at < STRETCH_SIZE; at += BLOCK_SIZE) {
        byte_block block = block_at(text + at);
        stretch.visible |= mask_of(block - '!' <= '~' - '!') << at;
        stretch.line_feeds |= mask_of(block == '\n') << at;
        if (has_blanks)
            stretch.blanks |= mask_of((block == ' ') | (block == '\t') |
                                      ((block == '\r') & (block_at(text + at + 1) == '\n')))
                              << at;
    }
    return stretch;
}

/* The fast path of scanner_copy(), for tokens of visible ASCII. Like take_token(), it stops before
 * the white space that follows a token, and so does each of its steps. */
static size_t copy_clean(struct scanner *scanner, size_t wanted, struct buffer *out) {
    const char *at = scanner->reader->next;
    const char *end = scanner->reader->end;
    uint64_t lines = 0;
    size_t copied = 0;
    while (end - at > STRETCH_SIZE && !is_visible(*at)) {
        char *next = buffer_reserve(out, STRETCH_SIZE);
        struct byte_kinds stretch = stretch_at(at, false);
        if (~(stretch.visible | stretch.line_feeds) != 0)
            stretch = stretch_at(at, true);
        uint64_t ends = ~stretch.visible & stretch.visible << 1;
        size_t count = (size_t)__builtin_popcountll(ends);
        if (~(stretch.visible | stretch.line_feeds | stretch.blanks) != 0 || count == 0 ||
            count > wanted - copied)
            break;
        size_t size = last_in(ends);
        if (stretch.blanks == 0 && stretch.line_feeds == (ends | 1)) {
            memcpy(next, at + 1, STRETCH_SIZE);
            next += size;
            lines += count;
        } else {
            uint64_t kept = stretch.visible | ends;
            for (size_t i = 1; i <= size; i++) {
                *next = (char)(at[i] > ' ' ? at[i] : '\n');
                next += kept >> i & 1;
            }
            lines += (size_t)__builtin_popcountll(stretch.line_feeds << (STRETCH_SIZE - size));
        }
        buffer_commit(out, next);
        at += size;
        copied += count;
    }
    scanner_move_to(scanner, at, lines);
    return copied;
}

bool scanner_copy(struct scanner *scanner, size_t wanted, struct buffer *out, struct error *error) {
    for (; (wanted -= copy_clean(scanner, wanted, out)) > 0; wanted--) {
        struct token token;
        if (!scanner_next_across_files(scanner, &token, error))
            return false;
        if (token.text.size == 0)
            break;
        buffer_append(out, token.text.data, smaller(token.text.size, COPIED_TOKEN_LIMIT));
        buffer_putc(out, '\n');
    }
    return true;
}

struct phrase name_token(struct span text) {
    for (size_t i = 0; i < text.size; i++)
        if (!is_visible(text.data[i]))
            return name_character(span_after(text, i));
    return text.size > 0 ? quote(text) : name_character(text);
}

/* ---- Exact reading ---- */

static bool unexpected(struct scanner *scanner, const char *expected, struct error *error) {
    struct reader *reader = scanner->reader;
    struct place place = scanner_place(scanner);
    if (reader_offset(reader) == 0 && starts_with_utf16_bom(reader))
        return FAULT_AT(error, place, "found a UTF-16 byte order mark, expected %s", expected);
    struct span rest = reader_peek(reader, UTF8_LONGEST);
    return (rest.size > 0 || reader_check_at(reader, place, error)) &&
           FAULT_AT(error, place, "found %s, expected %s", name_character(rest).text, expected);
}

bool exact_character(struct scanner *scanner, const char *alphabet, const char *expected,
                     char *character, struct error *error) {
    struct reader *reader = scanner->reader;
    if (reader_want(reader, 1) == 0 || *reader->next == '\0' || !strchr(alphabet, *reader->next))
        return unexpected(scanner, expected, error);
    *character = *reader->next++;
    return true;
}

bool exact_line_end(struct scanner *scanner, struct error *error) {
    char line_feed;
    if (!exact_character(scanner, "\n", "a line feed", &line_feed, error))
        return false;
    scanner->line++;
    scanner->line_offset = reader_offset(scanner->reader);
    return true;
}

bool exact_input_end(struct scanner *scanner, struct error *error) {
    if (reader_want(scanner->reader, 1) > 0)
        return unexpected(scanner, "the end of the input", error);
    return reader_check_at(scanner->reader, scanner_place(scanner), error);
}

bool exact_number_line(struct scanner *scanner, const char *name, unsigned least, unsigned most,
                       unsigned *number, struct error *error) {
    enum { LONGEST_SHOWN = 24 };
    struct reader *reader = scanner->reader;
    size_t size = 0;
    while (size < LONGEST_SHOWN && reader_want(reader, size + 1) > size &&
           is_digit(reader->next[size]))
        size++;
    struct span digits = {reader->next, size};
    bool has_leading_zero = size > 1 && digits.data[0] == '0';
    uint64_t value;
    if (span_to_number(digits, &value) && !has_leading_zero && value >= least && value <= most) {
        reader->next += size;
        *number = (unsigned)value;
        return exact_line_end(scanner, error);
    }
    char expected[80];
    (void)snprintf(expected, sizeof expected, "%s from %u to %u%s", name, least, most,
                   has_leading_zero ? " without a leading zero" : "");
    if (size == 0)
        return unexpected(scanner, expected, error);
    return FAULT_AT(error, scanner_place(scanner), "found %s, expected %s", quote(digits).text,
                    expected);
}

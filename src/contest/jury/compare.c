#include <inttypes.h>
#include <math.h>

#include "contest/jury/checking.h"
#include "support/base/utf8.h"
#include "support/text/escape.h"

enum {
    /* A token is compared in pieces of this size, and only one that fits a piece can be a number.
     * The exact digits of a double take at most 1,100 bytes. */
    PIECE_SIZE = 16 << 10,
    CONTEXT_SIZE = 12, /* of a long token, so much is shown before the difference */
    NO_BYTE = -1,
};

struct token_cursor {
    struct reader *reader;
    uint64_t line;
    uint64_t column;
};

/* Unlike is_space(), with the form feed and the vertical tab. */
static bool is_separator(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}

/* Only decimal, finite numbers count: "inf", "nan" and "0x1p3" are words. */
static bool read_number(struct span token, double *number) {
    char text[PIECE_SIZE];
    if (token.size == 0 || token.size >= sizeof text)
        return false;
    *(char *)mempcpy(text, token.data, token.size) = '\0';
    char *end = text;
    if (strspn(text, "0123456789+-.eE") == token.size)
        *number = strtod(text, &end);
    return end == text + token.size && isfinite(*number);
}

bool comparison_of(struct comparison *comparison, struct span arguments, struct error *error) {
    *comparison = (struct comparison){.absolute_tolerance = -1, .relative_tolerance = -1};
    while (arguments.size > 0) {
        const char *word = span_cut(&arguments, '\0').data;
        bool is_both = strcmp(word, "float_tolerance") == 0;
        bool is_absolute = is_both || strcmp(word, "float_absolute_tolerance") == 0;
        bool is_relative = is_both || strcmp(word, "float_relative_tolerance") == 0;
        double tolerance = 0;
        if (strcmp(word, "case_sensitive") == 0) {
            comparison->is_case_sensitive = true;
        } else if (strcmp(word, "space_change_sensitive") == 0) {
            comparison->is_space_sensitive = true;
        } else if (!is_absolute && !is_relative) {
            return FAULT(error,
                         "found the argument %s for the default comparison, expected "
                         "case_sensitive, space_change_sensitive, float_tolerance, "
                         "float_absolute_tolerance or float_relative_tolerance",
                         quote(span_of(word)).text);
        } else {
            struct span value = span_cut(&arguments, '\0');
            if (!read_number(value, &tolerance) || tolerance < 0)
                return FAULT(error, "found %s after %s, expected a number that is not negative",
                             value.size > 0 ? quote(value).text : "nothing", word);
        }
        comparison->absolute_tolerance = is_absolute ? tolerance : comparison->absolute_tolerance;
        comparison->relative_tolerance = is_relative ? tolerance : comparison->relative_tolerance;
    }
    return true;
}

static int next_byte(const struct token_cursor *side) {
    return reader_want(side->reader, 1) > 0 ? (uint8_t)*side->reader->next : NO_BYTE;
}

static bool is_at_separator(const struct token_cursor *side) {
    return next_byte(side) != NO_BYTE && is_separator(*side->reader->next);
}

static void take_separator(struct token_cursor *side) {
    bool ends_line = *side->reader->next++ == '\n';
    side->line += ends_line;
    side->column = ends_line ? 1 : side->column + 1;
}

/* The rest of the current token, or its next PIECE_SIZE bytes. It is not taken. */
static struct span peek_piece(const struct token_cursor *side) {
    struct span bytes = reader_peek(side->reader, PIECE_SIZE);
    size_t size = 0;
    for (size_t most = smaller(bytes.size, PIECE_SIZE);
         size < most && !is_separator(bytes.data[size]);)
        size++;
    return (struct span){bytes.data, size};
}

static void add_place(struct buffer *message, const struct token_cursor *output, size_t offset) {
    buffer_printf(message, "line %" PRIu64 ", column %" PRIu64 ": ", output->line,
                  output->column + offset);
}

static struct phrase name_next(const struct token_cursor *side) {
    if (next_byte(side) == NO_BYTE)
        return (struct phrase){"the end of the output"};
    return is_at_separator(side) ? name_character(reader_peek(side->reader, 1))
                                 : quote(peek_piece(side));
}

static bool differ_here(struct token_cursor *answer, struct token_cursor *output,
                        struct buffer *message) {
    add_place(message, output, 0);
    buffer_printf(message, "expected %s, found %s", name_next(answer).text, name_next(output).text);
    return false;
}

/* Each function below takes what agrees, or says what does not and returns false. */

static bool match_space(const struct comparison *comparison, struct token_cursor *answer,
                        struct token_cursor *output, struct buffer *message) {
    if (comparison->is_space_sensitive) {
        while (is_at_separator(answer) || is_at_separator(output)) {
            if (next_byte(answer) != next_byte(output))
                return differ_here(answer, output, message);
            take_separator(answer);
            take_separator(output);
        }
    }
    while (is_at_separator(answer))
        take_separator(answer);
    while (is_at_separator(output))
        take_separator(output);
    return (next_byte(answer) == NO_BYTE) == (next_byte(output) == NO_BYTE) ||
           differ_here(answer, output, message);
}

static size_t common_size(const struct comparison *comparison, struct span a, struct span b) {
    size_t size = 0;
    for (size_t most = smaller(a.size, b.size); size < most; size++)
        if (a.data[size] != b.data[size] &&
            (comparison->is_case_sensitive || to_lower(a.data[size]) != to_lower(b.data[size])))
            break;
    return size;
}

static bool is_close(const struct comparison *comparison, double expected, double found) {
    double distance = fabs(found - expected);
    return distance <= comparison->absolute_tolerance ||
           (comparison->relative_tolerance >= 0 &&
            distance <= comparison->relative_tolerance * fabs(expected));
}

static bool match_token(const struct comparison *comparison, struct token_cursor *answer,
                        struct token_cursor *output, struct buffer *message) {
    bool has_tolerance = comparison->absolute_tolerance >= 0 || comparison->relative_tolerance >= 0;
    for (bool is_first = true;; is_first = false) {
        struct span expected = peek_piece(answer);
        struct span found = peek_piece(output);
        size_t common = common_size(comparison, expected, found);
        if (common < larger(expected.size, found.size)) {
            double numbers[2];
            bool are_numbers = is_first && has_tolerance && read_number(expected, &numbers[0]) &&
                               read_number(found, &numbers[1]);
            if (!are_numbers || !is_close(comparison, numbers[0], numbers[1])) {
                size_t skipped =
                    !are_numbers && common > 2 * (size_t)CONTEXT_SIZE ? common - CONTEXT_SIZE : 0;
                const char *dots = skipped > 0 || !is_first ? "..." : "";
                add_place(message, output, skipped);
                buffer_printf(message, "expected %s%s, found %s%s%s", dots,
                              quote(span_after(expected, skipped)).text, dots,
                              quote(span_after(found, skipped)).text,
                              are_numbers ? ", which is beyond the tolerance" : "");
                return false;
            }
        }
        answer->reader->next += expected.size;
        output->reader->next += found.size;
        output->column += found.size;
        if (expected.size < PIECE_SIZE)
            return true;
    }
}

/* Most outputs are the answer itself. This takes whole lines while they are the same bytes. */
static void take_equal_lines(struct token_cursor *answer, struct token_cursor *output) {
    for (;;) {
        struct span expected = reader_peek(answer->reader, PIECE_SIZE);
        struct span found = reader_peek(output->reader, PIECE_SIZE);
        const char *last = memrchr(expected.data, '\n', smaller(expected.size, found.size));
        size_t size = last ? (size_t)(last + 1 - expected.data) : 0;
        if (size == 0 || memcmp(expected.data, found.data, size) != 0)
            return;
        for (size_t i = 0; i < size; i++)
            output->line += found.data[i] == '\n';
        answer->reader->next += size;
        output->reader->next += size;
    }
}

/* Few would know one by its bytes in a message. NULL if the text opens with none. */
static const char *name_of_bom(struct span start) {
    if (span_starts_with(start, "\xFF\xFE") || span_starts_with(start, "\xFE\xFF"))
        return "the BOM of UTF-16";
    return span_starts_with(start, UTF8_BOM) ? "a BOM" : NULL;
}

bool compare_tokens(const struct comparison *comparison, struct reader *answer_reader,
                    struct reader *output_reader, struct buffer *message, struct error *error) {
    struct token_cursor answer = {answer_reader, 1, 1};
    struct token_cursor output = {output_reader, 1, 1};
    const char *bom = name_of_bom(reader_peek(output_reader, UTF8_LONGEST));
    bool has_own_bom = bom && !name_of_bom(reader_peek(answer_reader, UTF8_LONGEST));
    take_equal_lines(&answer, &output);
    while (match_space(comparison, &answer, &output, message) && next_byte(&answer) != NO_BYTE &&
           match_token(comparison, &answer, &output, message))
        continue;
    if (message->size > 0 && has_own_bom)
        buffer_printf(message, ", which opens with %s", bom);
    return reader_check(answer_reader, error) && reader_check(output_reader, error);
}

#include "text/exact.h"

#include <stdio.h>

#include "base/utf8.h"
#include "text/utf16.h"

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

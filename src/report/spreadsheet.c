#include "report/stored_report.h"

#include <stdlib.h>

/* Such as 1.23457E+15, which has lost digits for good. */
static bool is_scientific(struct span cell) {
    size_t i = 0;
    while (i < cell.size && (is_digit(cell.data[i]) || cell.data[i] == '.' || cell.data[i] == ','))
        i++;
    return i > 0 && i + 2 < cell.size && to_lower(cell.data[i]) == 'e' &&
           (cell.data[i + 1] == '+' || cell.data[i + 1] == '-');
}

/* The size of the thousands or decimal separator that opens `text`, or 0. */
static size_t separator_size(struct span text) {
    static const char *const separators[] = {",", ".", " ", "'", "\u00A0", "\u202F", "\u2019"};
    for (size_t i = 0; i < COUNT_OF(separators); i++)
        if (span_starts_with(text, separators[i]))
            return strlen(separators[i]);
    return 0;
}

/* Turns 12,345 or 3.0 into plain digits in `room`, and leaves alone what is no whole number. False
 * for 5.000 where the point may as well be a decimal one. */
static bool restore_count(struct span *cell, char delimiter, char *room) {
    size_t size = count_digits(*cell);
    if (size == 0 || cell->size > DIGITS_ROOM)
        return true;
    bool may_be_grouped = size <= 3 && cell->data[0] != '0';
    memcpy(room, cell->data, size);
    for (struct span rest = span_after(*cell, size); rest.size > 0;) {
        char separator = rest.data[0];
        size_t skipped = separator_size(rest);
        rest = span_after(rest, skipped);
        struct span group = {rest.data, count_digits(rest)};
        rest = span_after(rest, group.size);
        uint64_t value;
        if (skipped == 0 || !span_to_number(group, &value))
            return true;
        bool is_group = may_be_grouped && group.size == 3;
        bool is_zero_fraction =
            (separator == '.' || separator == ',') && value == 0 && rest.size == 0;
        /* The decimal separator is a point in a file with commas between its cells, and a comma in
         * one with semicolons. */
        if (is_group && is_zero_fraction && size <= 3 &&
            delimiter != (separator == ',' ? ',' : ';'))
            return false;
        if (is_group)
            size = (size_t)((char *)mempcpy(room + size, group.data, group.size) - room);
        else if (!is_zero_fraction)
            return true;
    }
    *cell = (struct span){room, size};
    return true;
}

bool restore_number(struct span *cell, bool is_digest, char delimiter, char room[DIGITS_ROOM]) {
    if (is_scientific(*cell) || !restore_count(cell, delimiter, room))
        return false;
    /* One digest in 1,800 has no letter. Read as a number, it loses its few leading zeros. */
    enum { MOST_LOST_ZEROS = 6 }; /* only one digest in 10^10 loses more */
    bool is_short = cell->size < DIGEST_SIZE && cell->size >= DIGEST_SIZE - MOST_LOST_ZEROS;
    if (is_digest && is_short && count_digits(*cell) == cell->size) {
        memmove(room + DIGEST_SIZE - cell->size, cell->data, cell->size);
        memset(room, '0', DIGEST_SIZE - cell->size);
        *cell = (struct span){room, DIGEST_SIZE};
    }
    return true;
}

double number_in(struct span cell) {
    char text[32] = "";
    char *end;
    memcpy(text, cell.data, smaller(cell.size, sizeof text - 1));
    double number = strtod(text, &end);
    return *end == '\0' ? number : 0;
}

bool is_rounded_digest(struct span cell, struct span digest) {
    double number = number_in(digest);
    return number > 0 && !memchr(cell.data, 'e', cell.size) &&
           number_in(cell) > number * (1 - 1e-14) && number_in(cell) < number * (1 + 1e-14);
}

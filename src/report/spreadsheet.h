/* What a spreadsheet does to the numbers of a report, and how much of that can be undone. */
#ifndef REPORT_SPREADSHEET_H
#define REPORT_SPREADSHEET_H

#include "support/base/span.h"

#define SPREADSHEET_ADVICE "a spreadsheet has changed it, so import that column as text"

enum {
    DIGEST_SIZE = 16,
    DIGITS_ROOM = 24, /* for 16 digits and the separators that group them */
};

static inline size_t count_digits(struct span text) {
    size_t count = 0;
    while (count < text.size && is_digit(text.data[count]))
        count++;
    return count;
}

/* Puts a whole number or a digest back into plain digits, which then lie in `room`, and leaves any
 * other cell alone. False if digits are lost, or if the number can be read in two ways. */
bool restore_number(struct span *cell, bool is_digest, char delimiter, char room[DIGITS_ROOM]);

/* 0 for what is no number. */
double number_in(struct span cell);

/* Whether `cell` is what a spreadsheet, which keeps 15 digits, makes of a `digest` that reads as a
 * number. */
bool is_rounded_digest(struct span cell, struct span digest);

#endif

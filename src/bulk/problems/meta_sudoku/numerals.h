/* Every k and every answer as ready text, so that writing one takes no branch. */
#ifndef BULK_PROBLEMS_META_SUDOKU_NUMERALS_H
#define BULK_PROBLEMS_META_SUDOKU_NUMERALS_H

#include <stdint.h>
#include <string.h>

struct numeral {
    char digits[3];
    uint8_t size;
};

/* From 0 to 999. */
const struct numeral *all_numerals(void);

/* Writes four bytes, keeps the digits and `after`, and returns their end. */
static inline char *put_numeral(const struct numeral *numeral, char after, char *out) {
    size_t size = numeral->size;
    memcpy(out, numeral, sizeof *numeral);
    out[size] = after;
    return out + size + 1;
}

#endif

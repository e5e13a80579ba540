/* Decimal numbers for hot loops, which printf() would dominate. */
#ifndef SUPPORT_TEXT_DIGITS_H
#define SUPPORT_TEXT_DIGITS_H

#include <stddef.h>
#include <stdint.h>

enum { DIGITS_LONGEST = 20 };

/* Returns the end of what it wrote. */
static inline char *put_number(char *out, uint64_t number) {
    size_t size = 1;
    for (uint64_t rest = number; rest >= 10; rest /= 10)
        size++;
    for (size_t left = size; left > 0; left--, number /= 10)
        out[left - 1] = (char)('0' + number % 10);
    return out + size;
}

#endif

/* A square of symbols written in one table cell, with or without marks between its rows. */
#ifndef BULK_PROBLEMS_SQUARE_H
#define BULK_PROBLEMS_SQUARE_H

#include "support/base/span.h"

struct square {
    size_t count; /* of symbols, also of those that did not fit */
    size_t side;  /* 0 unless they form a square, and the marks fall between its rows */
    bool has_marks;
};

/* Rows may be parted by "|", "/" or white space, and cells by spaces. */
struct square square_read(struct span text, char *symbols, size_t capacity);

/* Writes `side` rows of `side` symbols with `mark` between them, and returns their end. */
char *square_write(const char *symbols, size_t side, char mark, char *out);

#endif

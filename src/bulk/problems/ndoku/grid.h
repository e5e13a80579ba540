/* Completing an N-doku, and telling whether somebody else has. Grids are stored row by row. */
#ifndef BULK_PROBLEMS_NDOKU_GRID_H
#define BULK_PROBLEMS_NDOKU_GRID_H

#include "support/base/span.h"

enum {
    LEAST_N = 2,
    LARGEST_N = 6,
    MOST_SYMBOLS = LARGEST_N * LARGEST_N,
    LARGEST_GRID = MOST_SYMBOLS * MOST_SYMBOLS,
};

#define LEGAL_SYMBOLS "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"

/* The given box. Unused symbols are zero, so that equal cases are equal bytes. */
struct ndoku_case {
    uint8_t n;
    char symbols[MOST_SYMBOLS];
};

static inline size_t side_of(const struct ndoku_case *box) {
    return (size_t)box->n * box->n;
}

static inline bool is_symbol(char c) {
    return is_digit(c) || is_upper(c) || is_lower(c);
}

/* Writes the box, read row by row, rotated left by `shift`, and returns the end of that. */
char *put_rotated(const struct ndoku_case *box, size_t shift, char *out);

/* How far our own completion rotates each row. */
static inline size_t row_shift(size_t n, size_t row) {
    return row % n * n + row / n;
}

void ndoku_complete(const struct ndoku_case *box, char *grid);

/* Writes our completion with `mark` after each row, and returns where the last mark is. */
char *put_completion(const struct ndoku_case *box, char mark, char *out);

/* The fast path of ndoku_find_flaw(): whether rows that start `stride` bytes apart have no flaw. */
bool ndoku_is_completion(const struct ndoku_case *box, const char *grid, size_t stride);

enum flaw_kind { FLAW_NONE, FLAW_FOREIGN, FLAW_GIVEN, FLAW_ROW, FLAW_COLUMN, FLAW_BOX };

/* The first cell that breaks a rule. */
struct flaw {
    enum flaw_kind kind;
    size_t row;
    size_t column;
};

struct flaw ndoku_find_flaw(const struct ndoku_case *box, const char *grid);

#endif

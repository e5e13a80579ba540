#include "bulk/problems/ndoku/grid.h"

#include <limits.h>

#include "bulk/problems/kernel.h"

char *put_rotated(const struct ndoku_case *box, size_t shift, char *out) {
    out = mempcpy(out, box->symbols + shift, side_of(box) - shift);
    return mempcpy(out, box->symbols, shift);
}

void ndoku_complete(const struct ndoku_case *box, char *grid) {
    for (size_t row = 0; row < side_of(box); row++)
        grid = put_rotated(box, row_shift(box->n, row), grid);
}

/* Calls `function` with N as a constant, so that its loops are unrolled and its copies inlined. */
#define WITH_CONSTANT_N(function, box, ...)                                                        \
    ((box)->n == 2   ? function(2, box, __VA_ARGS__)                                               \
     : (box)->n == 3 ? function(3, box, __VA_ARGS__)                                               \
     : (box)->n == 4 ? function(4, box, __VA_ARGS__)                                               \
     : (box)->n == 5 ? function(5, box, __VA_ARGS__)                                               \
                     : function(6, box, __VA_ARGS__))

ALWAYS_INLINE char *put_rows(size_t n, const struct ndoku_case *box, char mark, char *out) {
    char twice[2 * MOST_SYMBOLS];
    memcpy(twice, box->symbols, n * n);
    memcpy(twice + n * n, box->symbols, n * n);
#pragma GCC unroll 36
    for (size_t row = 0; row < n * n; row++) {
        memcpy(out, twice + row_shift(n, row), n * n);
        out += n * n;
        *out++ = mark;
    }
    return out - 1;
}

char *put_completion(const struct ndoku_case *box, char mark, char *out) {
    return WITH_CONSTANT_N(put_rows, box, mark, out);
}

/* Each symbol is a bit. A unit of N * N cells that has them all has each of them once. */
ALWAYS_INLINE bool has_full_units(size_t n, const struct ndoku_case *box, const char *grid,
                                  size_t stride) {
    uint64_t bits[UCHAR_MAX + 1] = {0};
    uint64_t in_column[MOST_SYMBOLS] = {0};
    const uint64_t all = (UINT64_C(1) << n * n) - 1;
    uint64_t in_every_unit = all;
    for (size_t i = 0; i < n * n; i++)
        bits[(uint8_t)box->symbols[i]] = UINT64_C(1) << i;
    for (size_t band = 0; band < n; band++) {
        uint64_t in_box[LARGEST_N] = {0};
        for (size_t row = band * n; row < (band + 1) * n; row++) {
            const uint8_t *cells = (const uint8_t *)grid + row * stride;
            uint64_t in_row = 0;
#pragma GCC unroll 6
            for (size_t stack = 0; stack < n; stack++) {
                uint64_t in_both = 0;
#pragma GCC unroll 6
                for (size_t column = stack * n; column < (stack + 1) * n; column++) {
                    in_both |= bits[cells[column]];
                    in_column[column] |= bits[cells[column]];
                }
                in_row |= in_both;
                in_box[stack] |= in_both;
            }
            in_every_unit &= in_row;
        }
        for (size_t stack = 0; stack < n; stack++)
            in_every_unit &= in_box[stack];
    }
    for (size_t column = 0; column < n * n; column++)
        in_every_unit &= in_column[column];
    bool keeps_box = true;
    for (size_t row = 0; row < n; row++)
        keeps_box &= memcmp(grid + row * stride, box->symbols + row * n, n) == 0;
    return keeps_box && in_every_unit == all;
}

bool ndoku_is_completion(const struct ndoku_case *box, const char *grid, size_t stride) {
    return WITH_CONSTANT_N(has_full_units, box, grid, stride);
}

/* Each symbol is a bit, and each unit the set of those that it has seen. */
struct flaw ndoku_find_flaw(const struct ndoku_case *box, const char *grid) {
    size_t n = box->n;
    uint8_t ranks[UCHAR_MAX + 1] = {0}; /* from 1; 0 for what is not in the box */
    uint64_t in_column[MOST_SYMBOLS] = {0};
    uint64_t in_box[LARGEST_N][LARGEST_N] = {0};
    struct flaw first_in_box = {FLAW_NONE, 0, 0};
    for (size_t i = 0; i < n * n; i++)
        ranks[(uint8_t)box->symbols[i]] = (uint8_t)(i + 1);
    for (size_t row = 0, band = 0; row < n * n; row++) {
        const char *cells = grid + row * n * n;
        uint64_t in_row = 0;
        band += row == (band + 1) * n;
        for (size_t column = 0, stack = 0; column < n * n; column++) {
            stack += column == (stack + 1) * n;
            uint64_t bit = UINT64_C(1) << ranks[(uint8_t)cells[column]];
            if (bit == 1)
                return (struct flaw){FLAW_FOREIGN, row, column};
            if (row < n && column < n && cells[column] != box->symbols[row * n + column])
                return (struct flaw){FLAW_GIVEN, row, column};
            if ((in_row | in_column[column]) & bit)
                return (struct flaw){in_row & bit ? FLAW_ROW : FLAW_COLUMN, row, column};
            if (in_box[band][stack] & bit && first_in_box.kind == FLAW_NONE)
                first_in_box = (struct flaw){FLAW_BOX, row, column};
            in_row |= bit;
            in_column[column] |= bit;
            in_box[band][stack] |= bit;
        }
    }
    return first_in_box; /* last, since a broken row or column is the plainer explanation */
}

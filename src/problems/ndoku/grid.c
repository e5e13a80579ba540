#include "problems/ndoku/grid.h"

#include <limits.h>

char *put_rotated(const struct ndoku_case *box, size_t shift, char *out) {
    out = mempcpy(out, box->symbols + shift, side_of(box) - shift);
    return mempcpy(out, box->symbols, shift);
}

void ndoku_complete(const struct ndoku_case *box, char *grid) {
    for (size_t row = 0; row < side_of(box); row++)
        grid = put_rotated(box, row_shift(box->n, row), grid);
}

/* Each symbol is a bit, and each unit the set of those that it has seen. */
struct flaw ndoku_find_flaw(const struct ndoku_case *box, const char *grid) {
    size_t n = box->n;
    size_t side = side_of(box);
    uint8_t ranks[UCHAR_MAX + 1] = {0};
    for (size_t i = 0; i < side; i++)
        ranks[(uint8_t)box->symbols[i]] = (uint8_t)(i + 1);

    uint64_t in_column[MOST_SYMBOLS] = {0};
    uint64_t in_box[MOST_SYMBOLS] = {0};
    struct flaw first_in_box = {FLAW_NONE, 0, 0};
    for (size_t row = 0, band = 0; row < side; row++) {
        band = row == band + n ? row : band;
        uint64_t in_row = 0;
        uint64_t *seen = &in_box[band];
        for (size_t column = 0, box_end = n; column < side; column++) {
            if (column == box_end) {
                box_end += n;
                seen++;
            }
            char symbol = grid[row * side + column];
            uint64_t bit = UINT64_C(1) << ranks[(uint8_t)symbol];
            if (bit == 1)
                return (struct flaw){FLAW_FOREIGN, row, column};
            if (row < n && column < n && symbol != box->symbols[row * n + column])
                return (struct flaw){FLAW_GIVEN, row, column};
            if ((in_row | in_column[column]) & bit)
                return (struct flaw){in_row & bit ? FLAW_ROW : FLAW_COLUMN, row, column};
            if (*seen & bit && first_in_box.kind == FLAW_NONE)
                first_in_box = (struct flaw){FLAW_BOX, row, column};
            in_row |= bit;
            in_column[column] |= bit;
            *seen |= bit;
        }
    }
    return first_in_box; /* last, since a broken row or column is the plainer explanation */
}

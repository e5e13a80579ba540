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
struct survey {
    uint8_t ranks[UCHAR_MAX + 1]; /* from 1; 0 for what is not in the box */
    uint64_t in_column[MOST_SYMBOLS];
    uint64_t in_box[LARGEST_N]; /* of the current band */
    struct flaw first_in_box;
};

static struct flaw survey_row(struct survey *survey, const struct ndoku_case *box, size_t row,
                              const char *cells) {
    size_t n = box->n;
    uint64_t in_row = 0;
    for (size_t column = 0, stack = 0; column < side_of(box); column++) {
        stack += column == (stack + 1) * n;
        uint64_t bit = UINT64_C(1) << survey->ranks[(uint8_t)cells[column]];
        if (bit == 1)
            return (struct flaw){FLAW_FOREIGN, row, column};
        if (row < n && column < n && cells[column] != box->symbols[row * n + column])
            return (struct flaw){FLAW_GIVEN, row, column};
        if ((in_row | survey->in_column[column]) & bit)
            return (struct flaw){in_row & bit ? FLAW_ROW : FLAW_COLUMN, row, column};
        if (survey->in_box[stack] & bit && survey->first_in_box.kind == FLAW_NONE)
            survey->first_in_box = (struct flaw){FLAW_BOX, row, column};
        in_row |= bit;
        survey->in_column[column] |= bit;
        survey->in_box[stack] |= bit;
    }
    return (struct flaw){FLAW_NONE, 0, 0};
}

struct flaw ndoku_find_flaw(const struct ndoku_case *box, const char *grid) {
    struct survey survey = {0};
    for (size_t i = 0; i < side_of(box); i++)
        survey.ranks[(uint8_t)box->symbols[i]] = (uint8_t)(i + 1);
    for (size_t band = 0; band < box->n; band++) {
        memset(survey.in_box, 0, sizeof survey.in_box);
        for (size_t row = band * box->n; row < (band + 1) * box->n; row++) {
            struct flaw flaw = survey_row(&survey, box, row, grid + row * side_of(box));
            if (flaw.kind != FLAW_NONE)
                return flaw;
        }
    }
    return survey.first_in_box; /* last, since a broken row or column is the plainer explanation */
}

#include "problems/meta_sudoku/meta_sudoku.h"
#include "problems/meta_sudoku/numerals.h"
#include "text/digits.h"

char *sudoku_write_header(size_t count, char *out) {
    out = put_number(out, count);
    *out++ = '\n';
    return out;
}

char *sudoku_write_cases(const void *cases, size_t count, char *out) {
    const struct sudoku_case *items = cases;
    const struct numeral *numerals = all_numerals();
    const struct pair_tables *pairs = pair_tables();
    for (size_t i = 0; i < count; i++) {
        out = put_numeral(&numerals[items[i].k], '\n', out);
        out = board_write(pairs, items[i].puzzle, '\n', out);
        *out++ = '\n';
    }
    return out;
}

char *sudoku_write_answers(const void *cases, size_t count, char *out) {
    const struct sudoku_case *items = cases;
    const struct numeral *numerals = all_numerals();
    for (size_t i = 0; i < count; i++)
        out = put_numeral(&numerals[items[i].answer], '\n', out);
    return out;
}

/* Writes "k,puzzle,answer,". */
static inline char *put_cells(const struct numeral *numerals, const struct pair_tables *pairs,
                              struct sudoku_case one, char *out) {
    out = put_numeral(&numerals[one.k], ',', out);
    out = board_write(pairs, one.puzzle, '|', out);
    *out++ = ',';
    return put_numeral(&numerals[one.answer], ',', out);
}

char *sudoku_write_cells(const void *one, char *out) {
    return put_cells(all_numerals(), pair_tables(), *(const struct sudoku_case *)one, out) - 1;
}

static char *put_details(struct board puzzle, char *out) {
    const struct numeral *numerals = all_numerals();
    struct board nearest = nearest_grid(puzzle);
    *out++ = ',';
    out = put_numeral(&numerals[clue_count(puzzle)], ',', out);
    out = put_numeral(&numerals[distance(nearest, puzzle)], ',', out);
    return board_write(pair_tables(), nearest, '|', out);
}

char *sudoku_write_rows(const void *cases, size_t count, struct row_frame *frame, bool has_details,
                        char *out) {
    const struct sudoku_case *items = cases;
    const struct numeral *numerals = all_numerals();
    const struct pair_tables *pairs = pair_tables();
    struct row_run run = {0};
    for (size_t i = 0; i < count; i++) {
        out = put_cells(numerals, pairs, items[i], row_start(frame, &run, out));
        if (has_details)
            out = put_details(items[i].puzzle, out);
        *out++ = '\n';
    }
    return out;
}

#include "problems/meta_sudoku/board_text_avx2.h"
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
        out = board_write(pairs, &items[i].puzzle, '\n', out);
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

typedef char *board_writer(const struct pair_tables *pairs, const struct board *board, char mark,
                           char *out);

/* Writes "k,puzzle,answer,". */
ALWAYS_INLINE char *put_cells(const struct numeral *numerals, const struct pair_tables *pairs,
                              board_writer *write, const struct sudoku_case *one, char *out) {
    out = write(pairs, &one->puzzle, '|', put_numeral(&numerals[one->k], ',', out));
    *out++ = ',';
    return put_numeral(&numerals[one->answer], ',', out);
}

char *sudoku_write_cells(const void *one, char *out) {
    return put_cells(all_numerals(), pair_tables(), board_write, one, out) - 1;
}

static char *put_details(struct board puzzle, char *out) {
    const struct numeral *numerals = all_numerals();
    struct board nearest = nearest_grid(puzzle);
    *out++ = ',';
    out = put_numeral(&numerals[clue_count(puzzle)], ',', out);
    out = put_numeral(&numerals[distance(nearest, puzzle)], ',', out);
    return board_write(pair_tables(), &nearest, '|', out);
}

ALWAYS_INLINE char *put_rows(const struct sudoku_case *cases, size_t count, struct row_frame *frame,
                             bool has_details, board_writer *write, char *out) {
    const struct numeral *numerals = all_numerals();
    const struct pair_tables *pairs = pair_tables();
    struct row_run run = {0};
    for (const struct sudoku_case *one = cases; one < cases + count; one++) {
        out = put_cells(numerals, pairs, write, one, row_start(frame, &run, out));
        if (has_details)
            out = put_details(one->puzzle, out);
        *out++ = '\n';
    }
    return out;
}

#ifdef HAVE_AVX2_KERNEL
AVX2 static char *put_rows_with_avx2(const void *cases, size_t count, struct row_frame *frame,
                                     char *out) {
    return put_rows(cases, count, frame, false, board_write_avx2, out);
}
#endif

char *sudoku_write_rows(const void *cases, size_t count, struct row_frame *frame, bool has_details,
                        char *out) {
#ifdef HAVE_AVX2_KERNEL
    if (!has_details && kernel_is_usable(KERNEL_AVX2))
        return put_rows_with_avx2(cases, count, frame, out);
#endif
    return put_rows(cases, count, frame, has_details, board_write, out);
}

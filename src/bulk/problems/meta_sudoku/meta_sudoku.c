/* The problem's table, and what it writes. */
#include "bulk/problems/meta_sudoku/meta_sudoku.h"

#include <pthread.h>

#include "bulk/problems/meta_sudoku/board_text_avx2.h"
#include "support/text/digits.h"

static struct numeral numeral_table[LARGEST_K + 1];

static void build_numerals(void) {
    for (size_t number = 0; number <= LARGEST_K; number++) {
        char digits[DIGITS_LONGEST] = "";
        numeral_table[number].size = (uint8_t)(put_number(digits, number) - digits);
        memcpy(numeral_table[number].digits, digits, sizeof numeral_table[number].digits);
    }
}

const struct numeral *all_numerals(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, build_numerals);
    return numeral_table;
}

static char *write_header(size_t count, char *out) {
    out = put_number(out, count);
    *out++ = '\n';
    return out;
}

static char *write_cases(const void *cases, size_t count, char *out) {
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

static char *write_cells(const void *one, char *out) {
    return put_cells(all_numerals(), pair_tables(), board_write, one, out) - 1;
}

static char *write_grid(const void *one, char *out) {
    const struct sudoku_case *item = one;
    struct board grid = nearest_grid(item->puzzle);
    return item->answer > 0 ? board_write(pair_tables(), &grid, '|', out) : out;
}

ALWAYS_INLINE char *put_rows(const struct sudoku_case *cases, size_t count, struct row_frame *frame,
                             board_writer *write, char *out) {
    const struct numeral *numerals = all_numerals();
    const struct pair_tables *pairs = pair_tables();
    struct row_run run = {0};
    for (const struct sudoku_case *one = cases; one < cases + count; one++) {
        out = put_cells(numerals, pairs, write, one, row_start(frame, &run, out));
        *out++ = '\n';
    }
    return out;
}

ALWAYS_INLINE char *put_detailed_rows(const struct sudoku_case *cases, size_t count,
                                      struct row_frame *frame, board_writer *write, char *out) {
    enum { AT_ONCE = 256 }; /* 2 KB of stack */
    const struct numeral *numerals = all_numerals();
    const struct pair_tables *pairs = pair_tables();
    struct row_run run = {0};
    struct empty_cells empty = frame->empty;
    struct board nearest[AT_ONCE];
    for (size_t i = 0; i < count; i++) {
        if (i % AT_ONCE == 0)
            find_nearest_grids(cases + i, smaller(count - i, AT_ONCE), nearest);
        const struct board *grid = &nearest[i % AT_ONCE];
        out = put_cells(numerals, pairs, write, &cases[i], row_start(frame, &run, out));
        out = put_empty_cells(1 + empty.before_details, out);
        out = put_numeral(&numerals[clue_count(cases[i].puzzle)], ',', out);
        out = put_numeral(&numerals[distance(*grid, cases[i].puzzle)], ',', out);
        out = row_end(empty.at_end, write(pairs, grid, '|', out));
    }
    return out;
}

#ifdef HAVE_AVX2_KERNEL
AVX2 static char *put_rows_with_avx2(const void *cases, size_t count, struct row_frame *frame,
                                     bool has_details, char *out) {
    return has_details ? put_detailed_rows(cases, count, frame, board_write_avx2, out)
                       : put_rows(cases, count, frame, board_write_avx2, out);
}
#endif

static char *write_rows(const void *cases, size_t count, struct row_frame *frame, bool has_details,
                        char *out) {
#ifdef HAVE_AVX2_KERNEL
    if (kernel_is_usable(KERNEL_AVX2))
        return put_rows_with_avx2(cases, count, frame, has_details, out);
#endif
    return has_details ? put_detailed_rows(cases, count, frame, board_write, out)
                       : put_rows(cases, count, frame, board_write, out);
}

static uint64_t digest(const void *cases, size_t count, uint64_t first_case) {
    const struct sudoku_case *items = cases;
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t numbers = (uint64_t)items[i].k << 16 | items[i].answer;
        sum += digest_term(first_case + i, hash_mix(board_bits(items[i].puzzle)) ^ numbers);
    }
    return sum;
}

static size_t answer_tokens(const void *cases, size_t count) {
    (void)cases;
    return count;
}

const struct problem meta_sudoku = {
    .name = "meta-sudoku",
    .title = "Meta Sudoku",
    .case_size = sizeof(struct sudoku_case),
    .text_bound = sizeof "999,1234|1234|1234|1234,288,,16,16,1234|1234|1234|1234\n" + 4,
    .most_cases = MOST_CASES,
    .detail_columns = ",clues,min_erasures,nearest",
    .opens_like = sudoku_opens_like,
    .opens_like_bare_grids = sudoku_opens_like_bare_grids,
    .is_puzzle_cell = sudoku_is_puzzle_cell,
    .parse = sudoku_parse,
    .validate = sudoku_validate,
    .read_cells = sudoku_read_cells,
    .solve = count_grids,
    .write_header = write_header,
    .write_cases = write_cases,
    .write_answers = sudoku_write_answers,
    .write_cells = write_cells,
    .write_grid = write_grid,
    .write_rows = write_rows,
    .digest = digest,
    .answer_tokens = answer_tokens,
    .count_right = sudoku_count_right,
    .explain = sudoku_explain,
    .generator = &sudoku_generator,
    .auditor = &sudoku_auditor,
};

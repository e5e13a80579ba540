#include "problems/ndoku/mutants.h"

#include <inttypes.h>
#include <stdio.h>

/* Each solver reads the box, and rotates it for each row. A mutant gets one of the two wrong. */

static size_t shift_for_three(size_t n, size_t row) {
    return row % n * 3 + row / n;
}

static size_t shift_for_two(size_t n, size_t row) {
    return row % n * n + row / 2;
}

static size_t shift_by_mask(size_t n, size_t row) {
    return (row & (n - 1)) * n + row / n;
}

static size_t shift_by_parity(size_t n, size_t row) {
    return row % n * n + row / n % 2;
}

static void sort_symbols(struct ndoku_case *box) {
    struct ndoku_case given = *box;
    char *next = box->symbols;
    for (int symbol = '0'; symbol <= 'z'; symbol++)
        if (memchr(given.symbols, symbol, side_of(box)))
            *next++ = (char)symbol;
}

static void assume_one_upwards(struct ndoku_case *box) {
    memcpy(box->symbols, "123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ0", side_of(box));
}

static void lose_unless(struct ndoku_case *box, char least, char most) {
    for (size_t i = 0; i < side_of(box); i++)
        if (box->symbols[i] < least || box->symbols[i] > most)
            box->symbols[i] = '?';
}

static void know_digits(struct ndoku_case *box) {
    lose_unless(box, '0', '9');
}

static void know_letters(struct ndoku_case *box) {
    lose_unless(box, 'A', 'Z');
}

static void know_hexadecimal(struct ndoku_case *box) {
    lose_unless(box, '0', 'F');
}

static void know_32_symbols(struct ndoku_case *box) {
    lose_unless(box, '0', 'V');
}

static void know_all_but_z(struct ndoku_case *box) {
    lose_unless(box, '0', 'Y');
}

static void take_zero_for_blank(struct ndoku_case *box) {
    lose_unless(box, '1', 'Z');
}

/* A row of digits goes through a number, and comes back without its leading zero. */
static void read_numbers(struct ndoku_case *box) {
    for (char *row = box->symbols; row < box->symbols + side_of(box); row += box->n) {
        uint64_t number;
        char printed[24] = "";
        if (span_to_number((struct span){row, box->n}, &number)) {
            (void)snprintf(printed, sizeof printed, "%" PRIu64, number);
            memcpy(row, printed, box->n);
        }
    }
}

static void keep_25(struct ndoku_case *box) {
    memset(box->symbols + 25, '?', MOST_SYMBOLS - 25);
}

static void keep_9(struct ndoku_case *box) {
    memset(box->symbols + 9, '?', MOST_SYMBOLS - 9);
}

static const struct {
    struct trait trait;
    void (*misread)(struct ndoku_case *box);
    size_t (*shift)(size_t n, size_t row);
} mutants[] = {
    {{"shift-for-three", "shifts each row by 3, as in Sudoku"}, NULL, shift_for_three},
    {{"shift-for-two", "starts a new band every 2 rows, as in the sample"}, NULL, shift_for_two},
    {{"shift-by-mask", "takes r mod N with a bit mask"}, NULL, shift_by_mask},
    {{"shift-by-parity", "has two shifts for the bands, and alternates"}, NULL, shift_by_parity},
    {{"sorted-box", "keeps the symbols in a set, which sorts them"}, sort_symbols, row_shift},
    {{"own-alphabet", "ignores the box and counts from 1"}, assume_one_upwards, row_shift},
    {{"digits-only", "turns a symbol into a number by subtracting '0'"}, know_digits, row_shift},
    {{"letters-only", "turns a symbol into a number by subtracting 'A'"}, know_letters, row_shift},
    {{"hexadecimal", "knows letters up to F"}, know_hexadecimal, row_shift},
    {{"32-bit-set", "keeps the 36 symbols in a 32-bit mask"}, know_32_symbols, row_shift},
    {{"no-z", "loops while c < 'Z'"}, know_all_but_z, row_shift},
    {{"zero-is-blank", "takes the symbol 0 for an empty cell"}, take_zero_for_blank, row_shift},
    {{"rows-as-numbers", "reads a row of digits as a number"}, read_numbers, row_shift},
    {{"room-for-25", "has room for N = 5"}, keep_25, row_shift},
    {{"room-for-9", "has room for a 9x9 grid"}, keep_9, row_shift},
};

size_t ndoku_mutant_count(void) {
    return COUNT_OF(mutants);
}

struct trait ndoku_mutant(size_t index) {
    return mutants[index].trait;
}

bool ndoku_kills(const struct ndoku_case *box, size_t index) {
    struct ndoku_case read = *box;
    char grid[LARGEST_GRID];
    size_t side = side_of(box);
    if (mutants[index].misread)
        mutants[index].misread(&read);
    if (mutants[index].shift == row_shift && memcmp(read.symbols, box->symbols, side) == 0)
        return false; /* the mistake did not come into play */
    for (size_t row = 0; row < side; row++)
        put_rotated(&read, mutants[index].shift(box->n, row) % side, grid + row * side);
    return ndoku_find_flaw(box, grid).kind != FLAW_NONE;
}

#include "problems/meta_sudoku/meta_sudoku.h"
#include "text/exact.h"

static bool validate_case(struct scanner *scanner, struct error *error) {
    unsigned k;
    if (!exact_number_line(scanner, "k", 0, LEGAL_K, &k, error))
        return false;
    for (unsigned cell = 1; cell <= CELLS; cell++) {
        char symbol;
        if (!exact_character(scanner, CELL_ALPHABET, "one of " CELL_ALPHABET, &symbol, error) ||
            (cell % SIDE == 0 && !exact_line_end(scanner, error)))
            return false;
    }
    return true;
}

bool sudoku_validate(struct scanner *scanner, uint64_t *count, struct error *error) {
    unsigned announced;
    if (!exact_number_line(scanner, "T", 1, MOST_CASES, &announced, error))
        return false;
    for (; *count < announced; ++*count)
        if (!validate_case(scanner, error))
            return false;
    return exact_input_end(scanner, error);
}

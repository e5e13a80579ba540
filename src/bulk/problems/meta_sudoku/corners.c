#include "bulk/problems/meta_sudoku/draw.h"

/* A grid from each of the two classes under symmetry. */
#define REGULAR_GRID "1234341221434321"
#define OTHER_GRID "1234341223414123"

/* Neighbours matter: a puzzle returns with another k, and a sparse one follows a full one. */
static const struct corner {
    uint16_t k;
    char cells[CELLS + 1];
} corners[] = {
    /* No clue, and budgets that nothing uses up. */
    {0, "................"},
    {16, "................"},
    {1, "1..............."},
    {2, "1..............."},
    /* One clash: in a row, a column, a box, or two of them at once. */
    {1, "1.1............."},
    {0, "1.1............."},
    {2, "1.1............."},
    {0, "2.......2......."},
    {1, "2.......2......."},
    {0, "3....3.........."},
    {1, "3....3.........."},
    {1, "44.............."},
    {0, "112............."},
    /* No clash, yet no completion: a cell without a digit, a digit without a cell. */
    {0, "12....3.......4."},
    {1, "12....3.......4."},
    {0, "12.....3........"},
    {1, "12.....3........"},
    /* Clashes that one erasure mends together, and clashes that need one each. */
    {1, "1.1.....1......."},
    {1, "11........22...."},
    {2, "11........22...."},
    {2, "1111............"},
    {3, "1111............"},
    /* The fewest clues with one completion; many clues with two. */
    {0, "1.....2..3.....4"},
    {1, "1.....2..3.....4"},
    {0, "..343412..434321"},
    /* Full boards: valid, nearly so, and breaking one rule alone. */
    {0, OTHER_GRID},
    {4, OTHER_GRID},
    {0, "1234341223414122"},
    {1, "1234341223414122"},
    {0, "1234234134124123"},
    {4, "1234234134124123"},
    {0, "1234341212343412"},
    {0, "1313242431314242"},
    /* As far from every grid as a board can be. */
    {11, "1111111111111111"},
    {12, "1111111111111111"},
    {16, "4444444444444444"},
    {10, "1122112233443344"},
    {15, OTHER_GRID},
    /* The same k, and only the far end of the board differs. */
    {1, "1234341........."},
    {1, "1234341........1"},
    {1, "1234341........4"},
    /* Answers just above 127 and 255. */
    {1, "1..............2"},
    {2, "1.....2........3"},
};

_Static_assert(CORNER_COUNT == COUNT_OF(corners) + CELLS + (LEGAL_K + 1) + (CELLS + 1),
               "the list, then each cell, each k and each number of clues");

bool corner_case(uint64_t index, struct sudoku_case *one) {
    if (index >= CORNER_COUNT)
        return false;
    unsigned n = (unsigned)(index - COUNT_OF(corners));
    if (index < COUNT_OF(corners)) {
        *one = (struct sudoku_case){board_spelled(corners[index].cells), corners[index].k, 0};
    } else if (n < CELLS) { /* each cell alone */
        *one = (struct sudoku_case){board_with(board_of(0), n, (n + n / SIDE) % SIDE + 1), 0, 0};
    } else if (n - CELLS <= LEGAL_K) { /* each k */
        *one = (struct sudoku_case){board_spelled(REGULAR_GRID), (uint16_t)(n - CELLS), 0};
    } else { /* each number of clues, with a k that just fails to erase them all */
        unsigned clues = n - CELLS - (LEGAL_K + 1);
        *one = (struct sudoku_case){board_keeping(board_spelled(OTHER_GRID), (1U << clues) - 1),
                                    (uint16_t)(clues - (clues > 0)), 0};
    }
    return true;
}

/* Boards to and from the oracle's text, without the product's own parser. */
#ifndef HARNESS_BOARDS_H
#define HARNESS_BOARDS_H

#include "bulk/problems/meta_sudoku/count.h"
#include "support/base/random.h"

struct cells {
    char text[CELLS + 1];
};

static inline struct board board_from(const char *text) {
    struct board board = {{0, 0}};
    for (unsigned cell = 0; cell < CELLS; cell++)
        if (text[cell] != '.')
            board.bands[cell / 8] |= 1U << (cell % 8 * 4 + (unsigned)(text[cell] - '1'));
    return board;
}

static inline struct cells cells_from(struct board board) {
    struct cells cells = {""};
    for (unsigned cell = 0; cell < CELLS; cell++)
        cells.text[cell] = ".12?3???4???????"[board.bands[cell / 8] >> cell % 8 * 4 & 0xF];
    return cells;
}

/* From empty to full. */
static inline struct cells random_cells(struct random *random) {
    struct cells cells = {""};
    unsigned density = random_between(random, 0, CELLS);
    for (unsigned cell = 0; cell < CELLS; cell++)
        cells.text[cell] =
            ".1234"[random_below(random, CELLS) < density ? random_between(random, 1, 4) : 0];
    return cells;
}

#endif

#include "problems/meta_sudoku/board.h"

#include <pthread.h>
#include <stddef.h>

#define ROW UINT64_C(0x000000000000FFFF)
#define COLUMN UINT64_C(0x000F000F000F000F)
#define BOX UINT64_C(0x0000000000FF00FF)
#define EVERY_ONE UINT64_C(0x1111111111111111)

const uint64_t unit_masks[UNIT_KINDS][SIDE] = {
    {ROW, ROW << 16, ROW << 32, ROW << 48},
    {COLUMN, COLUMN << 4, COLUMN << 8, COLUMN << 12},
    {BOX, BOX << 8, BOX << 32, BOX << 40},
};

unsigned board_clash(struct board board, enum unit_kind kind) {
    for (unsigned unit = 0; unit < SIDE; unit++)
        for (unsigned bit = 0; bit < SIDE; bit++) {
            uint64_t places = board_bits(board) & unit_masks[kind][unit] & EVERY_ONE << bit;
            if (places & (places - 1))
                return unit;
        }
    return SIDE;
}

bool board_has_clash(struct board board) {
    return board_clash(board, UNIT_ROW) < SIDE || board_clash(board, UNIT_COLUMN) < SIDE ||
           board_clash(board, UNIT_BOX) < SIDE;
}

static struct board grids[GRID_COUNT];

static size_t complete(struct board board, unsigned cell, size_t found) {
    if (cell == CELLS) {
        grids[found] = board;
        return found + 1;
    }
    unsigned row = cell / SIDE;
    unsigned column = cell % SIDE;
    uint64_t seen =
        board_bits(board) & (unit_masks[UNIT_ROW][row] | unit_masks[UNIT_COLUMN][column] |
                             unit_masks[UNIT_BOX][row / 2 * 2 + column / 2]);
    for (unsigned digit = 1; digit <= SIDE; digit++)
        if (!(seen & EVERY_ONE << (digit - 1)))
            found = complete(board_with(board, cell, digit), cell + 1, found);
    return found;
}

static void enumerate(void) {
    complete(board_of(0), 0, 0);
}

const struct board *all_grids(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, enumerate);
    return grids;
}

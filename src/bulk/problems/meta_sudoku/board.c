#include "bulk/problems/meta_sudoku/board.h"

#include <pthread.h>

#define ROW UINT64_C(0x000000000000FFFF)
#define COLUMN UINT64_C(0x000F000F000F000F)
#define BOX UINT64_C(0x0000000000FF00FF)

const uint64_t unit_masks[UNIT_KINDS][SIDE] = {
    {ROW, ROW << 16, ROW << 32, ROW << 48},
    {COLUMN, COLUMN << 4, COLUMN << 8, COLUMN << 12},
    {BOX, BOX << 8, BOX << 32, BOX << 40},
};

unsigned board_clash(struct board board, enum unit_kind kind) {
    for (unsigned unit = 0; unit < SIDE; unit++)
        for (unsigned bit = 0; bit < SIDE; bit++) {
            uint64_t places = board_bits(board) & unit_masks[kind][unit] & ALL_ONES << bit;
            if (places & (places - 1))
                return unit;
        }
    return SIDE;
}

/* Shifts each cell onto each later one of its row, its column and its box. */
bool board_has_clash(struct board board) {
    const uint64_t each_row = UINT64_C(0x0001000100010001);
    const uint64_t each_band = UINT64_C(0x0000000100000001);
    uint64_t bits = board_bits(board);
    uint64_t in_rows = (bits >> 4 & 0xFFF * each_row) | (bits >> 8 & 0xFF * each_row) |
                       (bits >> 12 & 0xF * each_row);
    uint64_t in_columns = bits >> 16 | bits >> 32 | bits >> 48;
    uint64_t in_boxes = (bits >> 20 & 0x0F0F * each_band) | (bits >> 12 & 0xF0F0 * each_band);
    return (bits & (in_rows | in_columns | in_boxes)) != 0;
}

static struct board grids[GRID_COUNT];

static size_t complete(struct board board, unsigned cell, size_t found) {
    if (cell == CELLS) {
        grids[found] = board;
        return found + 1;
    }
    uint64_t seen = board_bits(board) & peers_of(cell);
    for (unsigned digit = 1; digit <= SIDE; digit++)
        if (!(seen & ALL_ONES << (digit - 1)))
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

#include "problems/meta_sudoku/wrong_rules.h"

#include <pthread.h>

#include "problems/meta_sudoku/band_table.h"
#include "problems/meta_sudoku/symmetry.h"

enum { LATIN_COUNT = 576, ORDERED_ROW = 0x8421, ALL_DIGITS = 0xF };

struct board_list {
    struct board items[LATIN_COUNT];
    size_t count;
};

static struct board_list sets[GRID_SETS];
static struct board_list top_bands;

static void add_if(bool belongs, struct board_list *list, struct board board) {
    if (belongs)
        list->items[list->count++] = board;
}

static void add_latin_squares(struct board board, unsigned cell) {
    add_if(cell == CELLS, &sets[LATIN_SQUARES], board);
    for (unsigned digit = 1; cell < CELLS && digit <= SIDE; digit++) {
        struct board next = board_with(board, cell, digit);
        if (board_clash(next, UNIT_ROW) == SIDE && board_clash(next, UNIT_COLUMN) == SIDE)
            add_latin_squares(next, cell + 1);
    }
}

static bool has_full_diagonals(struct board grid) {
    uint64_t falling = 0;
    uint64_t rising = 0;
    for (unsigned row = 0; row < SIDE; row++) {
        falling |= board_bits(grid) >> 4 * (row * SIDE + row);
        rising |= board_bits(grid) >> 4 * (row * SIDE + SIDE - 1 - row);
    }
    return (falling & rising & ALL_DIGITS) == ALL_DIGITS;
}

static void build(void) {
    const struct board *grids = all_grids();
    add_latin_squares(board_of(0), 0);
    for (size_t i = 0; i < GRID_COUNT; i++) {
        struct board grid = grids[i];
        add_if(has_full_diagonals(grid), &sets[DIAGONAL_GRIDS], grid);
        add_if(class_key(grid) == class_key(grids[0]), &sets[REGULAR_GRIDS], grid);
        add_if(i < 256, &sets[FIRST_256_GRIDS], grid);
        add_if(i < GRID_COUNT - 1, &sets[ALL_BUT_LAST_GRID], grid);
        add_if((grid.bands[0] & 0xFFFF) == ORDERED_ROW, &sets[FIRST_ROW_IN_ORDER], grid);
        add_if(i == 0 || grid.bands[0] != grids[i - 1].bands[0], &top_bands,
               board_of(grid.bands[0]));
    }
}

static void build_once(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, build);
}

unsigned count_among_set(enum grid_set set, struct board puzzle, unsigned k) {
    build_once();
    return count_among(sets[set].items, sets[set].count, puzzle, k);
}

/* Without that rule any top band fits any bottom band: 9,216 grids, counted from 2 x 96 distances.
 */
unsigned count_without_column_rule(struct board puzzle, unsigned k) {
    build_once();
    unsigned at[2][CELLS / 2 + 1] = {{0}};
    for (size_t side = 0; side < 2; side++) {
        uint8_t distances[BANDS];
        measure_distances(top_bands.items, BANDS, board_of(puzzle.bands[side]), distances);
        for (size_t i = 0; i < BANDS; i++)
            at[side][distances[i]]++;
    }
    unsigned count = 0;
    for (unsigned top = 0; top <= CELLS / 2; top++)
        for (unsigned bottom = 0; bottom <= CELLS / 2 && top + bottom <= k; bottom++)
            count += at[0][top] * at[1][bottom];
    return count;
}

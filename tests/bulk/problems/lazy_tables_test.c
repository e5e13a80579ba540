/* Several threads are the first to need each table that is built lazily, so that ThreadSanitizer
 * sees a race on it. Each function reads a value that is not zero once its table is built. */
#include <pthread.h>
#include <string.h>

#include "bulk/problems/meta_sudoku/count.h"
#include "bulk/problems/meta_sudoku/meta_sudoku.h"
#include "bulk/problems/meta_sudoku/mutants.h"
#include "bulk/problems/meta_sudoku/symmetry.h"
#include "dokubatch.h"
#include "harness/boards.h"
#include "harness/test.h"

struct reading {
    uint64_t (*read)(void);
    uint64_t value;
    pthread_t thread;
};

static void *take_reading(void *argument) {
    struct reading *reading = argument;
    reading->value = reading->read();
    return NULL;
}

static void expect_one_value_in_all_threads(uint64_t (*read)(void)) {
    struct reading readings[] = {{.read = read}, {.read = read}, {.read = read}};
    for (size_t i = 0; i < COUNT_OF(readings); i++)
        EXPECT_EQUAL(pthread_create(&readings[i].thread, NULL, take_reading, &readings[i]), 0);
    for (size_t i = 0; i < COUNT_OF(readings); i++)
        pthread_join(readings[i].thread, NULL);
    EXPECT(read() != 0);
    for (size_t i = 0; i < COUNT_OF(readings); i++)
        EXPECT_EQUAL(readings[i].value, read());
}

#define TABLE(name)                                                                                \
    static uint64_t read_##name(void);                                                             \
    TEST(lazy_tables, name) {                                                                      \
        expect_one_value_in_all_threads(read_##name);                                              \
    }                                                                                              \
    static uint64_t read_##name(void)

TABLE(grids) {
    return all_grids()[GRID_COUNT - 1].bands[0];
}

TABLE(public_grids) {
    return doku_grids()[GRID_COUNT - 1].bands[0];
}

TABLE(packed_grids) {
    return all_packed_grids()->boards[GRID_COUNT - 1].bands[0];
}

TABLE(latin_squares) {
    return all_latin_squares()[LATIN_COUNT - 1].bands[0];
}

TABLE(bands) {
    return (uint64_t)band_table()->first_grid[0] + band_table()->first_grid[1];
}

TABLE(numerals) {
    return all_numerals()[GRID_COUNT].size;
}

TABLE(symmetries) {
    return class_key(board_from("1.1.2..3..4...22"));
}

TABLE(characters_of_cells) {
    doku_board board;
    return doku_board_parse("12..|....|....|....", &board) == DOKU_OK ? board.bands[0] : 0;
}

TABLE(ways_to_choose) {
    const struct mutant *mutant = sudoku_mutants;
    while (strcmp(mutant->trait.name, "per-erasure") != 0)
        mutant++;
    struct scene blank = {.answers.by_k = {GRID_COUNT}};
    return (uint64_t)mutant->solve(&blank, mutant->parameter);
}

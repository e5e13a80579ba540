#include "dokubatch.h"

#include <pthread.h>

#include "harness/boards.h"
#include "harness/oracle.h"
#include "harness/test.h"

enum { MANY = 1000 };

struct task {
    doku_case cases[MANY];
    uint16_t answers[MANY];
    doku_status status;
};

static void *count_all(void *argument) {
    struct task *task = argument;
    task->status = doku_count_many(task->cases, MANY, task->answers);
    return NULL;
}

TEST(library, counts_from_many_threads) {
    static struct task tasks[4];
    pthread_t threads[COUNT_OF(tasks)];
    struct random random = {8};
    for (size_t t = 0; t < COUNT_OF(tasks); t++) {
        for (size_t i = 0; i < MANY; i++) {
            EXPECT_EQUAL(doku_board_parse(random_cells(&random).text, &tasks[t].cases[i].puzzle),
                         DOKU_OK);
            tasks[t].cases[i].k = i == 0 ? 1U << 16 : random_below(&random, 12);
        }
        EXPECT_EQUAL(pthread_create(&threads[t], NULL, count_all, &tasks[t]), 0);
    }
    for (size_t t = 0; t < COUNT_OF(tasks); t++) {
        pthread_join(threads[t], NULL);
        EXPECT_EQUAL(tasks[t].status, DOKU_OK);
        for (size_t i = 0; i < MANY; i++) {
            char text[DOKU_BOARD_TEXT_SIZE];
            EXPECT_EQUAL(doku_board_format(tasks[t].cases[i].puzzle, text), DOKU_OK);
            EXPECT_EQUAL(tasks[t].answers[i], oracle_count(text, (int)tasks[t].cases[i].k));
        }
    }
}

TEST(library, lists_the_grids) {
    for (int i = 0; i < DOKU_GRID_COUNT; i++) {
        char text[DOKU_BOARD_TEXT_SIZE];
        doku_board_format(doku_grids()[i], text);
        EXPECT_TEXT(text, oracle_grid(i));
    }
}

TEST(library, refuses_bad_arguments) {
    doku_board board;
    char grid[DOKU_NDOKU_GRID_SIZE];
    EXPECT_EQUAL(doku_board_parse("1234", &board), DOKU_BAD_PUZZLE);
    EXPECT_EQUAL(doku_board_parse(NULL, &board), DOKU_BAD_ARGUMENT);
    for (uint32_t nibble = 0; nibble < 16; nibble++)
        EXPECT_EQUAL(doku_count((doku_board){{0, nibble << 28}}, 0) == DOKU_BAD_PUZZLE,
                     __builtin_popcount(nibble) > 1);
    EXPECT_EQUAL(doku_count_many(NULL, 0, NULL), DOKU_OK);
    EXPECT_EQUAL(doku_count_many(NULL, 1, NULL), DOKU_BAD_ARGUMENT);
    EXPECT_EQUAL(doku_ndoku_complete(7, "Z13F", grid, sizeof grid), DOKU_BAD_ARGUMENT);
    EXPECT_EQUAL(doku_ndoku_complete(2, "Z13Z", grid, sizeof grid), DOKU_BAD_PUZZLE);
    EXPECT_EQUAL(doku_ndoku_complete(2, "Z13", grid, sizeof grid), DOKU_BAD_PUZZLE);
    EXPECT_EQUAL(doku_ndoku_complete(2, "Z13F0", grid, sizeof grid), DOKU_BAD_PUZZLE);
    EXPECT_EQUAL(doku_ndoku_complete(2, "Z13F", grid, 16), DOKU_WRONG_SIZE);
    EXPECT_EQUAL(doku_ndoku_verify(2, "Z13F", "Z13F"), DOKU_WRONG_SIZE);
    EXPECT_TEXT(doku_status_text((doku_status)-9), "unknown status");
}

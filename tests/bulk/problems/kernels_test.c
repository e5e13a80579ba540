#include "bulk/problems/meta_sudoku/count.h"
#include "harness/boards.h"
#include "harness/oracle.h"
#include "harness/test.h"

#define FOR_EACH_KERNEL(kernel)                                                                    \
    for (enum kernel kernel = 0; (kernel) < KERNEL_COUNT; (kernel)++)                              \
        if (kernel_is_usable(kernel))

/* OEIS A107739. */
TEST(grids, are_the_288_in_lexicographic_order) {
    EXPECT_EQUAL(oracle_grid_count(), 288);
    for (int i = 0; i < GRID_COUNT; i++)
        EXPECT_TEXT(cells_from(all_grids()[i]).text, oracle_grid(i));
}

TEST(kernels, agree_with_the_oracle) {
    struct random random = {2};
    for (int round = 0; round < 20000; round++) {
        struct cells cells = random_cells(&random);
        if (round < GRID_COUNT)
            cells = cells_from(board_from(oracle_grid(round)));
        uint16_t k =
            (uint16_t)(round % 50 == 0 ? random_below(&random, 1000) : random_below(&random, 17));
        int expected = oracle_count(cells.text, k);
        FOR_EACH_KERNEL (kernel) {
            struct sudoku_case one = {board_from(cells.text), k, 0};
            count_grids(&one, 1, kernel);
            if (!EXPECT_EQUAL(one.answer, expected))
                return;
        }
    }
}

TEST(kernels, each_popcount_loop_measures_the_distances_of_the_oracle) {
    struct random random = {5};
    for (int round = 0; round < 1000; round++) {
        struct cells cells = random_cells(&random);
        FOR_EACH_KERNEL (kernel) {
            if (kernel < KERNEL_POPCOUNT_SCALAR)
                continue;
            uint8_t distances[GRID_COUNT];
            measure_distances(all_packed_grids(), board_from(cells.text), kernel, distances);
            for (int i = 0; i < GRID_COUNT; i++)
                if (!EXPECT_EQUAL(distances[i], oracle_distance(oracle_grid(i), cells.text)))
                    return;
        }
    }
}

/* Over all 4^m ways to fill m cells, the answers sum to 288 times the sum of C(m, j) 3^j for j <=
 * k. */
TEST(kernels, satisfy_the_sum_identity) {
    uint8_t order[CELLS] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    struct random random = {3};
    FOR_EACH_KERNEL (kernel)
        for (unsigned m = 0; m <= 6; m++) {
            random_shuffle(&random, order, CELLS);
            uint64_t expected = 0;
            for (uint64_t k = 0, term = GRID_COUNT; k <= m;
                 term = term * 3 * (m - k) / (k + 1), k++) {
                uint64_t sum = 0;
                for (unsigned filling = 0; filling < 1U << 2 * m; filling++) {
                    struct cells cells = {"................"};
                    for (unsigned i = 0; i < m; i++)
                        cells.text[order[i]] = (char)('1' + (filling >> 2 * i & 3));
                    struct sudoku_case one = {board_from(cells.text), (uint16_t)k, 0};
                    count_grids(&one, 1, kernel);
                    sum += one.answer;
                }
                expected += term;
                EXPECT_EQUAL(sum, expected);
            }
        }
}

/* OEIS A109252. Relabelling keeps a puzzle unique, so the 12 grids that start with 1234 stand for
 * all. */
TEST(kernels, count_the_published_numbers_of_uniquely_solvable_puzzles) {
    static const uint64_t published[CELLS + 1] = {
        0,       0,       0,       0,      25728,  284160, 1041408, 2141184, 2961024,
        2958336, 2204928, 1239552, 522624, 161280, 34560,  4608,    288};
    static struct sudoku_case cases[1 << CELLS];
    FOR_EACH_KERNEL (kernel) {
        uint64_t unique[CELLS + 1] = {0};
        for (int grid = 0; grid < 12; grid++) {
            cases[0].puzzle = board_of(0);
            for (unsigned cell = 0; cell < CELLS; cell++)
                for (unsigned kept = 0; kept < 1U << cell; kept++)
                    cases[1U << cell | kept].puzzle = board_with(
                        cases[kept].puzzle, cell, (unsigned)(oracle_grid(grid)[cell] - '0'));
            count_grids(cases, COUNT_OF(cases), kernel);
            for (unsigned kept = 0; kept < COUNT_OF(cases); kept++)
                unique[__builtin_popcount(kept)] += cases[kept].answer == 1 ? 24 : 0;
        }
        for (size_t clues = 0; clues <= CELLS; clues++)
            EXPECT_EQUAL(unique[clues], published[clues]);
    }
}

TEST(grids, the_nearest_is_the_first_at_the_least_distance) {
    struct random random = {4};
    for (int round = 0; round < 3000; round++) {
        struct cells cells = random_cells(&random);
        int best = 0;
        for (int i = 0; i < GRID_COUNT; i++)
            if (oracle_distance(oracle_grid(i), cells.text) <
                oracle_distance(oracle_grid(best), cells.text))
                best = i;
        EXPECT_TEXT(cells_from(nearest_grid(board_from(cells.text))).text, oracle_grid(best));
        struct board nearest;
        find_nearest_grids(&(struct sudoku_case){.puzzle = board_from(cells.text)}, 1, &nearest);
        EXPECT_TEXT(cells_from(nearest).text, oracle_grid(best));
        EXPECT_EQUAL(board_has_clash(board_from(cells.text)), oracle_has_clash(cells.text));
    }
}

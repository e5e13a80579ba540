#include "bulk/problems/generator.h"

#include "bulk/problems/meta_sudoku/draw.h"
#include "bulk/problems/meta_sudoku/symmetry.h"
#include "commands/gen.h"
#include "harness/boards.h"
#include "harness/oracle.h"
#include "harness/test.h"
#include "support/base/key_set.h"

static struct sudoku_case cases[MOST_CASES];

static void make(const char *profile, uint64_t seed, uint64_t clues, size_t count) {
    struct order order = {.problem = problem_named(span_of("meta-sudoku")), .recipe.seed = seed};
    struct error error;
    EXPECT(order_choose(&order, profile, clues ? &clues : NULL, &error));
    generate(order.problem, &order.recipe, (struct position){seed % 3, 0}, cases, count);
    order.problem->solve(cases, count, fastest_kernel());
}

TEST(generator, every_third_file_is_nearly_as_long_as_any_can_be) {
    make(NULL, 2, 0, MOST_CASES);
    for (size_t i = 100; i < MOST_CASES; i++)
        if (!EXPECT(cases[i].k >= 10 && cases[i].k <= 16 && cases[i].answer >= 100))
            return;
}

TEST(generator, boundary_cases_stand_around_a_step) {
    make("boundary", 1, 0, 600);
    for (size_t i = 0; i < 600; i += 3) {
        struct cells cells = cells_from(cases[i].puzzle);
        EXPECT(oracle_count(cells.text, cases[i].k) < oracle_count(cells.text, cases[i + 1].k));
        EXPECT(cases[i + 1].k == cases[i].k + 1 && cases[i + 2].k == cases[i].k + 2 &&
               cases[i + 2].k <= 16);
    }
}

TEST(generator, conflicts_are_open_or_hidden) {
    int open = 0;
    make("conflict", 1, 0, 600);
    for (size_t i = 0; i < 600; i++) {
        EXPECT_EQUAL(oracle_count(cells_from(cases[i].puzzle).text, 0), 0);
        open += oracle_has_clash(cells_from(cases[i].puzzle).text);
    }
    EXPECT(open > 100 && open < 500);
}

static void expect_unique(struct sudoku_case one, unsigned clues, bool is_minimal) {
    struct cells cells = cells_from(one.puzzle);
    EXPECT(one.k == 0 && oracle_count(cells.text, 0) == 1);
    EXPECT(clues == 0 || clue_count(one.puzzle) == clues);
    for (size_t cell = 0; is_minimal && cell < CELLS; cell++) {
        struct cells fewer = cells;
        fewer.text[cell] = '.';
        EXPECT(cells.text[cell] == '.' || oracle_count(fewer.text, 0) > 1);
    }
}

TEST(generator, unique_and_minimal_puzzles_are_so) {
    for (unsigned clues = 0; clues <= CELLS; clues += clues == 0 ? 4 : 1)
        for (int is_minimal = 0; is_minimal <= (clues <= 6); is_minimal++) {
            make(is_minimal ? "minimal" : "unique", 1, clues, 40);
            for (size_t i = 0; i < 40; i++)
                expect_unique(cases[i], clues, is_minimal);
        }
}

/* This is why --clues 7 is refused. */
TEST(generator, no_minimal_puzzle_has_more_than_six_clues) {
    static const char *const grids[] = {"1234341221434321", "1234341223414123"};
    static bool is_unique[1 << CELLS];
    int most = 0;
    for (size_t grid = 0; grid < COUNT_OF(grids); grid++)
        for (unsigned kept = 0; kept < 1U << CELLS; kept++) {
            struct board puzzle = board_from(grids[grid]);
            bool has_spare = false;
            for (unsigned cell = 0; cell < CELLS; cell++) {
                puzzle = kept >> cell & 1 ? puzzle : board_with(puzzle, cell, 0);
                has_spare |= kept >> cell & 1 && is_unique[kept & ~(1U << cell)];
            }
            is_unique[kept] = count_within(puzzle, 0) == 1;
            if (is_unique[kept] && !has_spare && __builtin_popcount(kept) > most)
                most = __builtin_popcount(kept);
        }
    EXPECT_EQUAL(most, 6);
}

static uint64_t count_listed(const char *profile, uint64_t clues, enum likeness likeness) {
    struct order order = {.problem = problem_named(span_of("meta-sudoku")),
                          .recipe.likeness = likeness};
    AUTO_FREE(key_set) keys = {0};
    struct error error;
    struct sudoku_case one;
    EXPECT(order_choose(&order, profile, clues ? &clues : NULL, &error));
    for (uint64_t cursor = 0; order.recipe.profile->list_next(&order.recipe, &cursor, &one);)
        key_set_put(&keys, order.problem->generator->key(&one, likeness), 1);
    return keys.count;
}

/* The figures are those of Sudopedia's page on
 * Shi Doku. */
TEST(generator, lists_have_the_published_numbers_of_classes) {
    EXPECT_EQUAL(count_listed("unique", 4, BY_CLASS), 13);
    EXPECT_EQUAL(count_listed("minimal", 0, BY_CLASS), 36);
}

TEST(generator, each_collision_is_one) {
    for (const struct collision *each = collisions; each < collisions + collision_count; each++) {
        uint64_t hashes[2] = {0, 0};
        for (size_t i = 0; i < 2; i++)
            for (size_t cell = 0; cell < CELLS; cell++) {
                hashes[i] =
                    (hashes[i] * each->base + (uint8_t)each->puzzles[i][cell]) % each->modulus;
                EXPECT((each->puzzles[0][cell] == '.') == (each->puzzles[1][cell] == '.'));
            }
        EXPECT_EQUAL(hashes[0], hashes[1]);
        EXPECT(strcmp(each->puzzles[0], each->puzzles[1]) != 0);
    }
}

TEST(generator, a_contest_set_has_every_class_of_up_to_four_clues_with_every_k_below) {
    const struct problem *problem = problem_named(span_of("meta-sudoku"));
    struct key_set classes = {0};
    for (uint64_t number = 0; number < TESTS_IN_SET; number++)
        for (size_t i = 0, count = generate_test(problem, 5, number, cases); i < count; i++)
            if (clue_count(cases[i].puzzle) <= 4)
                key_set_put(&classes, problem->generator->key(&cases[i], BY_CLASS), 1);
    size_t missing = 0;
    struct random random = {1};
    for (int i = 0; i < 20000; i++) {
        unsigned clues = random_between(&random, 1, 4);
        struct board puzzle = thinned(any_board(&random, 1), clues, &random);
        missing +=
            key_set_get(&classes, key_with_k(class_key(puzzle), random_below(&random, clues))) == 0;
    }
    EXPECT_EQUAL(missing, 0);
    key_set_free(&classes);
}

#include "bulk/problems/meta_sudoku/mutants.h"

#include <stdlib.h>

#include "bulk/problems/generator.h"
#include "harness/boards.h"
#include "harness/oracle.h"
#include "harness/test.h"

static struct case_audit findings[MOST_CASES];

static void add_coverage(struct coverage *all, const struct problem *problem, void *cases,
                         size_t count) {
    problem->solve(cases, count, fastest_kernel());
    problem->auditor->examine(cases, count, findings);
    for (size_t i = 0; i < count; i++)
        coverage_add(all, &findings[i].coverage);
}

typedef size_t input_maker(const struct problem *, uint64_t seed, uint64_t number, void *cases);

static void expect_all_killed(const char *name, input_maker *make, uint64_t inputs,
                              uint64_t seeds) {
    const struct problem *problem = problem_named(span_of(name));
    const struct auditor *auditor = problem->auditor;
    void *cases = calloc(problem->most_cases, problem->case_size);
    for (uint64_t seed = 0; cases && seed < seeds; seed++) {
        struct coverage all = {0};
        for (uint64_t number = 0; number < inputs; number++)
            add_coverage(&all, problem, cases, make(problem, seed, number, cases));
        for (size_t i = 0; i < auditor->mutant_count(); i++)
            if (!traits_have(all.kills, i))
                EXPECT_TEXT(auditor->mutant(i).name, "killed");
        EXPECT_EQUAL(traits_count(all.goals), auditor->goal_count);
    }
    EXPECT(cases != NULL);
    free(cases);
}

TEST(mutants, a_contest_set_kills_all_and_leaves_no_gap) {
    expect_all_killed("meta-sudoku", generate_test, TESTS_IN_SET, 2);
    expect_all_killed("ndoku", generate_test, TESTS_IN_SET, 200);
}

TEST(mutants, the_first_80_rounds_kill_all_and_leave_no_gap) {
    expect_all_killed("meta-sudoku", generate_round, 80, 1);
    expect_all_killed("ndoku", generate_round, 80, 20);
}

TEST(mutants, each_is_right_on_some_legal_input) {
    for (size_t i = 0; i < problem_count; i++) {
        const struct problem *problem = problems[i];
        void *cases = calloc(problem->most_cases, problem->case_size);
        struct traits passes = {0};
        for (uint64_t round = 0; cases && round < 200; round += round % 4 == 0 ? 2 : 1) {
            struct coverage coverage = {0};
            add_coverage(&coverage, problem, cases, generate_round(problem, 1, round, cases));
            for (size_t mutant = 0; mutant < problem->auditor->mutant_count(); mutant++)
                traits_add_if(&passes, mutant, !traits_have(coverage.kills, mutant));
        }
        EXPECT_EQUAL(traits_count(passes), problem->auditor->mutant_count());
        free(cases);
    }
}

static int wrong_count(enum wrong_rule rule, const char *puzzle, int k) {
    struct other_answers answers;
    find_other_answers(board_from(puzzle), (unsigned)k, &answers);
    return answers.by_wrong_rule[rule];
}

/* There are 576 Latin squares of order 4 (OEIS A002860), and 48 diagonal Sudoku grids. */
TEST(mutants, have_the_grids_that_their_rules_allow) {
    static const char empty[] = "................";
    EXPECT_EQUAL(wrong_count(NO_BOX_RULE, empty, 0), 576);
    EXPECT_EQUAL(wrong_count(DIAGONAL_GRIDS, empty, 0), 48);
    EXPECT_EQUAL(wrong_count(REGULAR_GRIDS, empty, 0), 96);
    EXPECT_EQUAL(wrong_count(NO_COLUMN_RULE, empty, 0), 9216);
    EXPECT_EQUAL(wrong_count(NO_COLUMN_RULE, "1234341212343412", 0), 1);
    EXPECT_EQUAL(wrong_count(NO_ROW_RULE, "1234341212343412", 0), 0);
    EXPECT_EQUAL(wrong_count(NO_ROW_RULE, "1313242431314242", 0), 1);
}

static int count_by_rows(const char *puzzle, int k) {
    int count = 0;
    for (int i = 0; i < GRID_COUNT; i++) {
        unsigned rows = 0;
        for (unsigned cell = 0; cell < CELLS; cell++)
            rows |= (unsigned)(puzzle[cell] != '.' && puzzle[cell] != oracle_grid(i)[cell])
                    << cell / 4;
        count += __builtin_popcount(rows) <= k;
    }
    return count;
}

/* Pairs the top band of any grid with that of any other, and takes each pair once. */
static int count_without_columns(const char *puzzle, int k) {
    int bands_at[2][CELLS / 2 + 1] = {{0}};
    for (int i = 0; i < GRID_COUNT; i++) {
        if (i > 0 && memcmp(oracle_grid(i), oracle_grid(i - 1), CELLS / 2) == 0)
            continue;
        int misses[2] = {0, 0};
        for (int cell = 0; cell < CELLS; cell++)
            misses[cell / 8] += puzzle[cell] != '.' && puzzle[cell] != oracle_grid(i)[cell % 8];
        bands_at[0][misses[0]]++;
        bands_at[1][misses[1]]++;
    }
    int count = 0;
    for (int top = 0; top <= CELLS / 2; top++)
        for (int bottom = 0; bottom <= CELLS / 2 && top + bottom <= k; bottom++)
            count += bands_at[0][top] * bands_at[1][bottom];
    return count;
}

TEST(mutants, get_the_answers_of_the_oracle_for_other_k_and_other_rules) {
    struct random random = {6};
    for (int round = 0; round < 1000; round++) {
        struct cells cells =
            round == 0 ? (struct cells){"1111111111111111"} : random_cells(&random);
        int k = round % (CELLS + 1);
        struct other_answers answers;
        find_other_answers(board_from(cells.text), (unsigned)k, &answers);
        for (int other = 0; other <= CELLS; other++)
            EXPECT_EQUAL(answers.by_k[other], oracle_count(cells.text, other));
        EXPECT_EQUAL(answers.by_wrong_rule[ONE_MISS_A_ROW], count_by_rows(cells.text, k));
        EXPECT_EQUAL(answers.by_wrong_rule[NO_COLUMN_RULE], count_without_columns(cells.text, k));
        EXPECT_EQUAL(answers.by_wrong_rule[ALL_BUT_FIRST_GRID],
                     answers.by_k[k] - (oracle_distance(oracle_grid(0), cells.text) <= k));
    }
}

static int mutant_answer(const char *name, const struct scene *scene) {
    const struct mutant *mutant = sudoku_mutants;
    while (strcmp(mutant->trait.name, name) != 0)
        mutant++;
    return mutant->solve(scene, mutant->parameter);
}

/* These two compute their wrong answers by a formula, so here the mistakes are made step
 * by step. */
TEST(mutants, per_erasure_and_per_row_are_the_solvers_that_they_claim_to_be) {
    static const char puzzle[] = "1.1.2..3..4...22";
    struct scene scene = {.puzzle = board_from(puzzle), .clues = 7};
    for (int k = 0; k <= CELLS; k++)
        scene.answers.by_k[k] = oracle_count(puzzle, k);
    for (; scene.k <= 8; scene.k++) {
        int per_erasure = 0;
        for (unsigned erased = 0; erased < 1U << 7; erased++) {
            struct cells rest = cells_from(scene.puzzle);
            for (unsigned cell = 0, clue = 0; cell < CELLS; cell++)
                if (puzzle[cell] != '.' && erased >> clue++ & 1)
                    rest.text[cell] = '.';
            per_erasure += __builtin_popcount(erased) <= scene.k ? oracle_count(rest.text, 0) : 0;
        }
        EXPECT_EQUAL(mutant_answer("per-erasure", &scene), per_erasure);
        EXPECT_EQUAL(wrong_count(ONE_MISS_A_ROW, puzzle, scene.k), count_by_rows(puzzle, scene.k));
    }
}

TEST(mutants, see_a_clash_in_exactly_the_pairs_of_cells_that_share_a_unit) {
    const struct problem *problem = problem_named(span_of("meta-sudoku"));
    size_t mutant = 0;
    while (strcmp(problem->auditor->mutant(mutant).name, "clash-is-zero") != 0)
        mutant++;
    for (unsigned a = 0; a < CELLS; a++)
        for (unsigned b = 0; b < a; b++) {
            struct sudoku_case one = {board_with(board_with(board_of(0), a, 3), b, 3), 1, 0};
            struct coverage coverage = {0};
            add_coverage(&coverage, problem, &one, 1);
            EXPECT_EQUAL(traits_have(coverage.kills, mutant),
                         oracle_has_clash(cells_from(one.puzzle).text));
        }
}

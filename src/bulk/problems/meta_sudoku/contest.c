/* The tests of the contest profile. Where a kind of case is small enough, all of it is listed. */
#include "bulk/problems/generator.h"
#include "bulk/problems/meta_sudoku/draw.h"
#include "bulk/problems/meta_sudoku/mutants.h"
#include "bulk/problems/meta_sudoku/symmetry.h"

/* An input that is being filled. Cases past `wanted` are dropped. */
struct filled_input {
    struct random random;
    struct sudoku_case *cases;
    size_t count;
    size_t wanted;
};

static bool has_room(const struct filled_input *input) {
    return input->count < input->wanted;
}

static void add_case(struct filled_input *input, struct sudoku_case one) {
    if (has_room(input))
        input->cases[input->count++] = one;
}

static void add(struct filled_input *input, struct board puzzle, unsigned k) {
    add_case(input, case_of(puzzle, k));
}

static void add_telling(struct filled_input *input, struct board puzzle) {
    add_case(input, with_telling_k(puzzle, &input->random));
}

static void shuffle_from(struct filled_input *input, size_t first) {
    for (size_t left = input->count - first; left > 1; left--) {
        struct sudoku_case *chosen = &input->cases[first + random_below(&input->random, left)];
        struct sudoku_case last = input->cases[first + left - 1];
        input->cases[first + left - 1] = *chosen;
        *chosen = last;
    }
}

/* Small inputs. */

static void add_sample(struct filled_input *input) {
    add(input, board_spelled("................"), 0);
    add(input, board_spelled("12....3.......4."), 0);
    add(input, board_spelled("1.1.....2......3"), 1);
}

static void add_unsolvable(struct filled_input *input) {
    struct board puzzle = hidden_conflict(&input->random);
    add(input, puzzle, 0);
}

static void add_two_digit_k(struct filled_input *input) {
    struct board board = any_board(&input->random, 1);
    add(input, board, random_between(&input->random, 10, 12));
}

static void add_sparse(struct filled_input *input) {
    struct board grid = any_grid(&input->random);
    struct board puzzle = thinned(grid, 4, &input->random);
    add(input, puzzle, random_between(&input->random, 1, 2));
}

/* Its first case is what a solver's variables hold before it reads any. */
static void add_corners(struct filled_input *input) {
    for (struct sudoku_case one; corner_case(input->count, &one) && has_room(input);) {
        struct random same_symmetry = input->random;
        add(input, random_image(one.puzzle, &same_symmetry), one.k);
    }
}

/* Listed kinds. */

static void add_every_k(struct filled_input *input, struct board puzzle) {
    for (unsigned k = 0; k <= LEGAL_K; k++)
        add(input, puzzle, k);
}

static void add_every_grid(struct filled_input *input) {
    for (size_t i = 0; i < GRID_COUNT; i++)
        add_every_k(input, all_grids()[i]);
    while (has_room(input)) {
        struct board tie = between_two_grids(&input->random);
        add(input, tie, least_erasures(tie));
    }
    shuffle_from(input, 0);
}

static void add_every_two_clues(struct filled_input *input) {
    enum { CLUES = CELLS * SIDE };
    add_every_k(input, board_of(0));
    for (unsigned first = 0; first < CLUES; first++)
        for (unsigned second = first; second < CLUES; second++)
            for (unsigned k = 0; k < 2 && (second == first || second / SIDE > first / SIDE); k++)
                add(input, board_of(UINT64_C(1) << first | UINT64_C(1) << second), k);
    for (unsigned digit = 0; digit < SIDE; digit++)
        add_every_k(input, board_of(ALL_ONES << digit));
    for (size_t i = GRID_COUNT; i < LATIN_COUNT; i++) {
        add(input, all_latin_squares()[i], 0);
        add_telling(input, all_latin_squares()[i]);
    }
    shuffle_from(input, 0);
}

/* Gives digits to `cells` in every way, up to relabelling. The board has `used` digits so far. */
static void add_every_filling(struct filled_input *input, struct board board, unsigned cells,
                              unsigned used) {
    for (unsigned digit = 1; cells != 0 && digit <= smaller(used + 1, SIDE); digit++)
        add_every_filling(input, board_with(board, (unsigned)__builtin_ctz(cells), digit),
                          cells & (cells - 1), (unsigned)larger(used, digit));
    for (unsigned k = 0; cells == 0 && k < clue_count(board); k++)
        add(input, random_image(board, &input->random), k);
}

/* Every puzzle of three or four clues, up to symmetry, with every k that leaves a clue. */
static void add_every_class_of_few_clues(struct filled_input *input) {
    for (unsigned cells = 0; cells < 1U << CELLS; cells++) {
        if (__builtin_popcount(cells) != 3 && __builtin_popcount(cells) != 4)
            continue;
        struct board fours = board_keeping(board_of(ALL_ONES << (SIDE - 1)), cells);
        if (class_key(fours) == board_key(fours))
            add_every_filling(input, board_of(0), cells, 0);
    }
    shuffle_from(input, 0);
}

/* Every row of text in each of the four places, since a mistake in reading depends on one row. Then
 * each wrong digit in each cell of a grid. */
static void add_every_row(struct filled_input *input) {
    enum { ROWS = 5 * 5 * 5 * 5 };
    for (unsigned i = 0; i < SIDE * ROWS; i++) {
        struct board puzzle = draw_puzzle(&input->random);
        for (unsigned column = 0, rest = i % ROWS; column < SIDE; column++, rest /= 5)
            puzzle = board_with(puzzle, i / ROWS * SIDE + column, rest % 5);
        add(input, puzzle, least_erasures(puzzle) + random_below(&input->random, 2));
    }
    for (unsigned i = 0; has_room(input); i++) {
        struct board grid = any_grid(&input->random);
        add(input, board_with(grid, i % CELLS, i / CELLS % (SIDE + 1)), i / CELLS / (SIDE + 1) % 6);
    }
    shuffle_from(input, 0);
}

/* Every number of clues with every k. */
static void add_sweeps(struct filled_input *input) {
    for (unsigned i = 0; has_room(input); i++) {
        struct board board = draw_full_board(&input->random);
        add_every_k(input, thinned(board, i % CELLS + 1, &input->random));
        if (i % 2 == 1 && has_room(input))
            shuffle_from(input, input->count - (LEGAL_K + 1));
    }
}

static void add_every_lookalike(struct filled_input *input) {
    struct sudoku_case pair[2];
    for (unsigned i = 0; listed_lookalikes(i, &input->random, pair); i++) {
        add_case(input, pair[0]);
        add_case(input, pair[1]);
    }
}

/* Drawn kinds. */

static void add_near_lookalikes(struct filled_input *input) {
    while (has_room(input)) {
        struct sudoku_case pair[2];
        draw_lookalikes(&input->random, pair);
        for (unsigned i = 0, count = random_below(&input->random, 8) > 0 ? 2 : 4; i < count; i++)
            add_case(input, pair[i % 2]);
    }
}

static void add_far_lookalikes(struct filled_input *input) {
    add_near_lookalikes(input);
    shuffle_from(input, 0);
}

enum run_kind {
    SOME_CELLS_BLANK,
    ONE_DIGIT_MISSING,
    SAME_K,
    SAME_PUZZLE,
    SAME_CASE,
    NO_GRID,
    RUNS
};

static struct sudoku_case next_in_run(enum run_kind run, struct sudoku_case model, uint64_t mask,
                                      struct random *random) {
    struct board puzzle = draw_puzzle(random);
    switch (run) {
    case SAME_K:
        return case_of(puzzle, model.k);
    case SAME_CASE:
        return model;
    case NO_GRID:
        return case_of(any_board(random, 1), 0);
    case SAME_PUZZLE:
        return with_telling_k(model.puzzle, random);
    default:
        puzzle = board_of(board_bits(puzzle) & mask);
        return case_of(puzzle, least_erasures(puzzle));
    }
}

/* Runs of cases that all lack something or all share something, for state that goes wrong only
 * with age, as when a counter or a time stamp in a byte wraps. Between the runs stands a case that
 * uses every cell and most grids. It comes back after exactly 256 or 255 cases, or after more
 * if the run lacks something. */
static void add_long_runs(struct filled_input *input) {
    struct random *random = &input->random;
    for (unsigned i = 0; has_room(input); i++) {
        enum run_kind run = i % RUNS;
        struct sudoku_case model = with_telling_k(draw_puzzle(random), random);
        uint64_t mask = UINT64_MAX;
        if (run == SOME_CELLS_BLANK)
            mask = board_bits(thinned(board_of(mask), CELLS / 2, random));
        else if (run == ONE_DIGIT_MISSING)
            mask = ~(ALL_ONES << random_below(random, SIDE));
        unsigned length = mask != UINT64_MAX ? 300 : 255 - i / RUNS % 2;
        for (unsigned left = length; left > 0; left--)
            add_case(input, next_in_run(run, model, mask, random));
        add(input, any_board(random, 1), LEGAL_K - 2);
    }
}

/* The largest and slowest inputs. No two cases are equal, so that a cache does not help. */

/* The most text to read and to print, and the most sets of clues to erase. */
static void add_longest(struct filled_input *input) {
    while (has_room(input)) {
        struct board board = any_board(&input->random, 1);
        add(input, board, random_between(&input->random, LEGAL_K - 2, LEGAL_K));
    }
}

/* The most work for a search that stops early when k is used up, or when all clues can go. */
static void add_slowest(struct filled_input *input) {
    while (has_room(input)) {
        struct board board = any_board(&input->random, 1);
        unsigned clues = random_between(&input->random, CELLS - 1, CELLS);
        struct board puzzle = thinned(board, clues, &input->random);
        add(input, puzzle, clues - 1 - random_below(&input->random, 4));
    }
}

/* The most blanks for a search to fill. */
static void add_emptiest(struct filled_input *input) {
    while (has_room(input)) {
        struct board board = any_board(&input->random, 1);
        struct board puzzle = thinned(board, random_between(&input->random, 3, 5), &input->random);
        add(input, puzzle, clue_count(puzzle) - 1);
    }
}

/* The most useful come first, so that a smaller set is a good one too. What `add` leaves of T is
 * filled with drawn cases. */
static const struct test_plan {
    unsigned least_t;
    unsigned most_t;
    void (*add)(struct filled_input *input);
} plans[] = {
    {3, 3, add_sample},
    {MOST_CASES, MOST_CASES, add_near_lookalikes},
    {1, 1, add_two_digit_k},
    {MOST_CASES, MOST_CASES, add_longest},
    {100, 100, add_corners},
    {MOST_CASES - 1, MOST_CASES - 1, add_every_two_clues},
    {MOST_CASES, MOST_CASES, add_far_lookalikes},
    {MOST_CASES, MOST_CASES, add_every_grid},
    {2, 2, add_near_lookalikes},
    {MOST_CASES, MOST_CASES, add_long_runs},
    {4096, 4096, add_every_class_of_few_clues},
    {1, 1, add_unsolvable},
    {MOST_CASES, MOST_CASES, add_sweeps},
    {4097, MOST_CASES - 2, add_every_row},
    {MOST_CASES, MOST_CASES, add_slowest},
    {1, 1, add_sparse},
    {4, 9, NULL},
    {10, 99, NULL},
    {721, 999, add_every_lookalike},
    {MOST_CASES, MOST_CASES, add_emptiest},
};
_Static_assert(COUNT_OF(plans) == TESTS_IN_SET, "a whole set has one test of each plan");

size_t make_contest_test(uint64_t seed, uint64_t number, void *cases) {
    const struct test_plan *plan = &plans[number == 0 ? 0 : (number - 1) % (TESTS_IN_SET - 1) + 1];
    struct filled_input input = {.random = random_sequence(~seed, number), .cases = cases};
    input.wanted = random_between(&input.random, plan->least_t, plan->most_t);
    if (plan->add)
        plan->add(&input);
    while (has_room(&input))
        add_telling(&input, draw_puzzle(&input.random));
    return input.count;
}

/* A test pins the bytes of each profile: users regenerate their tests from a seed. */
#include "bulk/problems/generator.h"
#include "bulk/problems/meta_sudoku/draw.h"
#include "bulk/problems/meta_sudoku/meta_sudoku.h"
#include "bulk/problems/meta_sudoku/symmetry.h"

enum { FEWEST_UNIQUE = 4, MOST_MINIMAL = 6, TRIPLE = 3 };

/* From nearly valid to arbitrary, with from `fewest` to 16 clues. */
static struct board plain_puzzle(unsigned fewest, struct random *random) {
    struct board full = any_grid(random);
    unsigned changes = random_below(random, 6);
    if (changes == 5)
        full = any_board(random, 1);
    for (; changes > 0 && changes < 5; changes--)
        full = with_any_cell(full, 1, random);
    return thinned(full, random_between(random, fewest, CELLS), random);
}

static void make_random(const struct recipe *recipe, struct position position, void *one) {
    struct random random = random_at(recipe, position);
    struct board puzzle = any_board(&random, 0);
    *(struct sudoku_case *)one = case_of(puzzle, random_between(&random, 0, LEGAL_K));
}

/* Each three consecutive cases get the same random numbers, so that they can be related. */
static struct random random_of_triple(const struct recipe *recipe, struct position position) {
    return random_at(recipe, (struct position){position.file, ~(position.index / TRIPLE)});
}

static void make_boundary(const struct recipe *recipe, struct position position, void *one) {
    struct random random = random_of_triple(recipe, position);
    struct board puzzle;
    unsigned step; /* the answer at this k is larger than at the one below */
    do {
        puzzle = plain_puzzle(1, &random);
        step =
            random_below(&random, 2) ? least_erasures(puzzle) : distance(any_grid(&random), puzzle);
    } while (step == 0 || step == LEGAL_K);
    *(struct sudoku_case *)one = case_of(puzzle, step - 1 + (unsigned)(position.index % TRIPLE));
}

static void make_conflict(const struct recipe *recipe, struct position position, void *one) {
    struct random random = random_at(recipe, position);
    struct board puzzle = random_below(&random, 3) == 0 ? hidden_conflict(&random) : board_of(0);
    while (count_within(puzzle, 0) > 0)
        puzzle = with_any_cell(plain_puzzle(1, &random), 1, &random);
    unsigned k = least_erasures(puzzle) + random_below(&random, 3) - 1;
    *(struct sudoku_case *)one = case_of(puzzle, k);
}

static void make_unique(const struct recipe *recipe, struct position position, void *one) {
    struct random random = random_at(recipe, position);
    unsigned most = recipe->is_distinct ? CELLS : 12;
    unsigned clues = recipe->clues ? recipe->clues : random_between(&random, FEWEST_UNIQUE, most);
    struct board puzzle;
    do
        puzzle = thinned(any_grid(&random), clues, &random);
    while (count_within(puzzle, 0) != 1);
    *(struct sudoku_case *)one = case_of(puzzle, 0);
}

static void make_minimal(const struct recipe *recipe, struct position position, void *one) {
    struct random random = random_at(recipe, position);
    uint8_t order[] = CELLS_IN_ORDER;
    struct board puzzle;
    do
        puzzle = minimal_puzzle(&random, order);
    while (recipe->clues && clue_count(puzzle) != recipe->clues);
    *(struct sudoku_case *)one = case_of(puzzle, 0);
}

/* Goes through every set of cells of every grid. Each grid is an image of one of the first two, so
 * for classes those two are enough. */
static bool list_unique(const struct recipe *recipe, uint64_t *cursor, void *one) {
    const uint64_t stride = 2654435761; /* a prime, so that the steps reach every number once */
    uint64_t size = (uint64_t)(recipe->likeness == BY_CLASS ? 2 : GRID_COUNT) << CELLS;
    uint64_t start = random_sequence(recipe->seed, 0).state % size;
    while (*cursor < size) {
        uint64_t number = (start + (*cursor)++ * stride) % size;
        unsigned cells = number % (1U << CELLS);
        if (recipe->clues && (unsigned)__builtin_popcount(cells) != recipe->clues)
            continue;
        struct board puzzle = board_keeping(all_grids()[number >> CELLS], cells);
        if (count_within(puzzle, 0) == 1) {
            struct random random = random_sequence(recipe->seed, number);
            *(struct sudoku_case *)one =
                case_of(recipe->likeness == BY_CLASS ? random_image(puzzle, &random) : puzzle, 0);
            return true;
        }
    }
    return false;
}

static bool is_minimal(struct board puzzle) {
    bool has_spare = clue_count(puzzle) > MOST_MINIMAL;
    for (unsigned cell = 0; !has_spare && cell < CELLS; cell++)
        has_spare = board_digit(puzzle, cell) && count_within(board_with(puzzle, cell, 0), 0) == 1;
    return !has_spare;
}

static bool list_minimal(const struct recipe *recipe, uint64_t *cursor, void *one) {
    while (list_unique(recipe, cursor, one))
        if (is_minimal(((struct sudoku_case *)one)->puzzle))
            return true;
    return false;
}

/* A solvable puzzle with a small k. It catches a solver that misses a grid or counts one twice. */
static void make_solvable(const struct recipe *recipe, struct position position, void *one) {
    struct random random = random_at(recipe, position);
    struct board grid = any_grid(&random);
    struct board puzzle = thinned(grid, random_between(&random, 1, CELLS), &random);
    *(struct sudoku_case *)one = case_of(puzzle, random_below(&random, 4));
}

/* The same k, and puzzles that differ in one cell. They catch a cache whose key is too short. */
static void make_lookalike(const struct recipe *recipe, struct position position, void *one) {
    struct random random = random_of_triple(recipe, position);
    struct board puzzle = plain_puzzle(2, &random);
    unsigned k = least_erasures(puzzle) + random_below(&random, 3);
    unsigned cell = random_below(&random, CELLS);
    unsigned digit = (random_below(&random, 5) + (unsigned)(position.index % TRIPLE)) % 5;
    *(struct sudoku_case *)one = case_of(board_with(puzzle, cell, digit), k);
}

/* Two digits of k and three of answer, with many clues: a file of these is as long to read, to
 * solve and to print as any can be. */
static void make_longest(const struct recipe *recipe, struct position position, void *one) {
    struct random random = random_at(recipe, position);
    struct sudoku_case *item = one;
    do {
        struct board puzzle = plain_puzzle(CELLS - 2, &random);
        *item = case_of(puzzle, random_between(&random, 10, LEGAL_K));
    } while (count_within(item->puzzle, item->k) < 100);
}

static void make_mixed(const struct recipe *recipe, struct position position, void *one) {
    static void (*const blend[])(const struct recipe *, struct position, void *) = {
        make_boundary, make_boundary, make_boundary, make_boundary,  make_boundary, make_conflict,
        make_conflict, make_conflict, make_random,   make_random,    make_random,   make_solvable,
        make_solvable, make_unique,   make_minimal,  make_lookalike,
    };
    struct sudoku_case *item = one;
    if (corner_case(position.index, item)) {
        struct random of_file = random_sequence(recipe->seed, ~position.file);
        item->puzzle = random_image(item->puzzle, &of_file);
    } else if (position.file % 3 == 2) {
        make_longest(recipe, position, one);
    } else {
        blend[random_of_triple(recipe, position).state % COUNT_OF(blend)](recipe, position, one);
    }
}

static bool has_only_corners(uint64_t files, uint64_t cases) {
    (void)files;
    return cases <= CORNER_COUNT;
}

/* In every other triple, the last two cases look alike. */
static void make_varied(const struct recipe *recipe, struct position position, void *one) {
    struct random random = random_of_triple(recipe, position);
    struct sudoku_case pair[2];
    if (position.index % TRIPLE > 0 && random_below(&random, 2)) {
        draw_lookalikes(&random, pair);
        *(struct sudoku_case *)one = pair[position.index % TRIPLE - 1];
    } else {
        random = random_at(recipe, position);
        *(struct sudoku_case *)one = with_telling_k(draw_puzzle(&random), &random);
    }
}

static const struct profile profiles[] = {
    {.name = "mixed", .make = make_mixed, .hardly_varies = has_only_corners},
    {.name = "random", .make = make_random},
    {.name = "boundary", .make = make_boundary},
    {.name = "conflict", .make = make_conflict},
    {"unique", make_unique, .list_next = list_unique, .has_solutions = true, FEWEST_UNIQUE, CELLS,
     "a puzzle with one completion needs at least 4, and there are 16 cells"},
    {"minimal", make_minimal, .list_next = list_minimal, .has_solutions = true, FEWEST_UNIQUE,
     MOST_MINIMAL, "one completion needs at least 4, and with more than 6 some clue can always go"},
    {.name = "contest", .make = make_varied, .make_test = make_contest_test},
    {.name = "varied", .make = make_varied},
};

static uint64_t key(const void *one, enum likeness likeness) {
    const struct sudoku_case *item = one;
    if (likeness == BY_SOLUTION)
        return board_key(nearest_grid(item->puzzle));
    return key_with_k(likeness == BY_CLASS ? class_key(item->puzzle) : board_key(item->puzzle),
                      item->k);
}

/* The rows are parted, so that no spreadsheet takes a board for a number. */
static char *write_table(const void *cases, size_t count, bool has_solutions, char *out) {
    const struct numeral *numerals = all_numerals();
    for (const struct sudoku_case *one = cases; count > 0; count--, one++) {
        out = board_write(pair_tables(), &one->puzzle, '|', out);
        *out++ = ',';
        if (has_solutions) {
            struct board solution = nearest_grid(one->puzzle);
            out = board_write(pair_tables(), &solution, '|', out);
            *out++ = '\n';
        } else {
            out =
                put_numeral(&numerals[one->answer], '\n', put_numeral(&numerals[one->k], ',', out));
        }
    }
    return out;
}

/* After step 0, there are 16 steps of each kind: erase a clue; lower k; erase a clue and lower k by
 * one. */
static bool simplify(const void *one, size_t step, void *simpler) {
    struct sudoku_case item = *(const struct sudoku_case *)one;
    unsigned kind = (unsigned)(step - 1) / CELLS;
    unsigned which = (unsigned)(step - 1) % CELLS;
    if (step == 0)
        item = case_of(board_of(0), 0);
    else if (kind == 0 || kind == 2)
        item = case_of(board_with(item.puzzle, which, 0),
                       item.k - (unsigned)(kind == 2 && item.k > 0));
    else
        item.k = (uint16_t)smaller(item.k, which);
    *(struct sudoku_case *)simpler = item;
    return step <= 3 * (size_t)CELLS;
}

const struct generator sudoku_generator = {profiles,    COUNT_OF(profiles), key,
                                           write_table, simplify,           make_near_misses};

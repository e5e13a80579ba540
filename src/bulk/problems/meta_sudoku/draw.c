#include "bulk/problems/meta_sudoku/draw.h"

#include "bulk/problems/meta_sudoku/mutants.h"
#include "bulk/problems/meta_sudoku/symmetry.h"

struct board board_keeping(struct board board, unsigned cells) {
    uint64_t kept = 0;
    for (unsigned cell = 0; cell < CELLS; cell++)
        kept |= UINT64_C(0xF) * (cells >> cell & 1) << 4 * cell;
    return board_of(board_bits(board) & kept);
}

struct board board_spelled(const char *cells) {
    struct board board = board_of(0);
    for (unsigned cell = 0; cell < CELLS; cell++)
        board = board_with(board, cell, cells[cell] == '.' ? 0 : (unsigned)(cells[cell] - '0'));
    return board;
}

struct board any_grid(struct random *random) {
    return all_grids()[random_below(random, GRID_COUNT)];
}

struct board any_board(struct random *random, unsigned least) {
    struct board board = board_of(0);
    for (unsigned cell = 0; cell < CELLS; cell++)
        board = board_with(board, cell, random_between(random, least, SIDE));
    return board;
}

struct board thinned(struct board board, unsigned clues, struct random *random) {
    uint64_t kept = 0;
    for (unsigned cell = 0; cell < CELLS; cell++) {
        bool keeps = random_below(random, CELLS - cell) < clues;
        kept |= UINT64_C(0xF) * keeps << 4 * cell;
        clues -= keeps;
    }
    return board_of(board_bits(board) & kept);
}

struct board with_any_cell(struct board board, unsigned least, struct random *random) {
    unsigned cell = random_below(random, CELLS);
    return board_with(board, cell, random_between(random, least, SIDE));
}

struct board hidden_conflict(struct random *random) {
    for (;;) {
        unsigned clues = random_between(random, 2, 8);
        struct board puzzle = thinned(any_grid(random), clues, random);
        for (int tries = 0; tries < CELLS; tries++) {
            struct board changed = with_any_cell(puzzle, 1, random);
            if (count_within(changed, 0) == 0 && !board_has_clash(changed))
                return changed;
        }
    }
}

unsigned least_erasures(struct board puzzle) {
    unsigned k = 0;
    while (count_within(puzzle, k) == 0)
        k++;
    return k;
}

/* Full boards. */

static struct board nearly_valid(struct random *random) {
    struct board board = any_grid(random);
    for (unsigned changes = random_between(random, 1, 4); changes > 0; changes--)
        board = with_any_cell(board, 1, random);
    return board;
}

static struct board latin_square(struct random *random) {
    return all_latin_squares()[random_below(random, LATIN_COUNT)];
}

/* Each unit of one kind is valid, since it comes from a grid; but each from another grid. */
static struct board units_of_many_grids(struct random *random) {
    const uint64_t *units = unit_masks[random_below(random, UNIT_KINDS)];
    uint64_t bits = 0;
    for (unsigned unit = 0; unit < SIDE; unit++)
        bits |= board_bits(any_grid(random)) & units[unit];
    return board_of(bits);
}

static struct board bands_of_two_grids(struct random *random) {
    struct board board = any_grid(random);
    board.bands[1] = any_grid(random).bands[1];
    return random_image(board, random);
}

/* Only one digit, or two, three or four. The fewer, the farther the board is from every grid. */
static struct board few_digits(struct random *random) {
    struct board board = any_board(random, random_between(random, 1, SIDE));
    return random_image(board, random);
}

static struct board nearly_one_digit(struct random *random) {
    struct board board = any_board(random, SIDE);
    for (unsigned changes = random_between(random, 1, 6); changes > 0; changes--)
        board = with_any_cell(board, 1, random);
    return random_image(board, random);
}

static struct board one_digit_a_unit(struct random *random) {
    const uint64_t *units = unit_masks[random_below(random, UNIT_KINDS)];
    uint64_t bits = 0;
    for (unsigned unit = 0; unit < SIDE; unit++)
        bits |= ALL_ONES << random_below(random, SIDE) & units[unit];
    return board_of(bits);
}

static struct board equal_rows(struct random *random) {
    struct board board = random_below(random, 2) ? any_grid(random) : any_board(random, 1);
    board.bands[0] = board.bands[1] = (board.bands[0] & 0xFFFF) * 0x10001;
    return random_image(board, random);
}

struct board draw_full_board(struct random *random) {
    static struct board (*const kinds[])(struct random *) = {
        any_grid,           any_grid,     any_grid,     nearly_valid,
        nearly_valid,       nearly_valid, latin_square, units_of_many_grids,
        bands_of_two_grids, few_digits,   few_digits,   nearly_one_digit,
        one_digit_a_unit,   equal_rows};
    return kinds[random_below(random, COUNT_OF(kinds))](random);
}

/* Puzzles. */

static struct board any_clues(struct random *random) {
    struct board board = draw_full_board(random);
    return thinned(board, random_between(random, 1, CELLS), random);
}

/* Some rows, columns, boxes or digits, or a run of cells; or all but those. */
static struct board patterned_clues(struct random *random) {
    struct board board = draw_full_board(random);
    unsigned pattern = random_below(random, UNIT_KINDS + 2);
    uint64_t kept = 0;
    for (unsigned i = 0, chosen = random_between(random, 1, 15); i < SIDE; i++)
        if (chosen >> i & 1)
            kept |= pattern < UNIT_KINDS ? unit_masks[pattern][i] : ALL_ONES << i;
    if (pattern == UNIT_KINDS)
        kept = UINT64_MAX >> 4 * random_below(random, CELLS);
    return board_of(board_bits(board) & (random_below(random, 2) ? kept : ~kept));
}

/* The nearest other grid among a few, or among many. It may be `grid` itself. */
static struct board grid_near(struct board grid, struct random *random) {
    struct board best = any_grid(random);
    for (unsigned tries = 1U << random_below(random, 8); tries > 1; tries--) {
        struct board other = any_grid(random);
        if (distance(other, grid) > 0 && distance(other, grid) < distance(best, grid))
            best = other;
    }
    return best;
}

/* What two grids agree on: many clues, and yet several completions. */
static struct board clues_of_two_grids(struct random *random) {
    struct board grid = any_grid(random);
    return board_of(board_bits(grid) & board_bits(grid_near(grid, random)));
}

struct board between_two_grids(struct random *random) {
    struct board board = any_grid(random);
    struct board other = grid_near(board, random);
    for (unsigned half = distance(board, other) / 2; distance(board, other) > half;) {
        unsigned cell = random_below(random, CELLS);
        board = board_with(board, cell, board_digit(other, cell));
    }
    return board;
}

/* Clues are added wherever they clash with none, so most such puzzles end in a hidden conflict. */
static struct board clues_without_clash(struct random *random) {
    struct board board = board_of(0);
    for (unsigned tries = 4U << random_below(random, 5); tries > 0; tries--) {
        unsigned cell = random_below(random, CELLS);
        unsigned digit = random_between(random, 1, SIDE);
        if (!(board_bits(board) & peers_of(cell) & ALL_ONES << (digit - 1)))
            board = board_with(board, cell, digit);
    }
    return board;
}

struct board minimal_puzzle(struct random *random, uint8_t order[CELLS]) {
    struct board puzzle = any_grid(random);
    random_shuffle(random, order, CELLS);
    for (unsigned i = 0; i < CELLS; i++)
        if (count_within(board_with(puzzle, order[i], 0), 0) == 1)
            puzzle = board_with(puzzle, order[i], 0);
    return puzzle;
}

static struct board nearly_minimal(struct random *random) {
    struct board puzzle = minimal_puzzle(random, (uint8_t[])CELLS_IN_ORDER);
    return random_below(random, 2) ? puzzle : with_any_cell(puzzle, 0, random);
}

struct board draw_puzzle(struct random *random) {
    static struct board (*const kinds[])(struct random *) = {
        any_clues,       any_clues,          any_clues,           any_clues,
        any_clues,       draw_full_board,    draw_full_board,     patterned_clues,
        patterned_clues, clues_of_two_grids, clues_without_clash, clues_without_clash,
        hidden_conflict, nearly_minimal,     between_two_grids};
    return kinds[random_below(random, COUNT_OF(kinds))](random);
}

struct sudoku_case with_telling_k(struct board puzzle, struct random *random) {
    int nearest = (int)least_erasures(puzzle);
    int farthest = nearest;
    while (count_within(puzzle, (unsigned)farthest) < GRID_COUNT)
        farthest++;
    int clues = (int)clue_count(puzzle);
    int between = (int)random_between(random, (unsigned)nearest, (unsigned)farthest);
    int any = (int)random_between(random, 0, LEGAL_K);
    int choices[] = {0,           0,       1,       nearest - 1, nearest,      nearest,
                     nearest + 1, between, between, between,     farthest - 1, farthest,
                     clues - 1,   clues,   any};
    int k = choices[random_below(random, COUNT_OF(choices))];
    return case_of(puzzle, k < 0 ? 0 : (unsigned)k);
}

#include "problems/meta_sudoku/mutants.h"

#include "problems/meta_sudoku/symmetry.h"
#include "problems/meta_sudoku/wrong_rules.h"

#define MUTANT(name)                                                                               \
    static int name(const struct scene *scene, __attribute__((unused)) int parameter)

static int within(const struct scene *scene, int k) {
    return k < 0 ? 0 : scene->by_k[k < CELLS ? k : CELLS].answer;
}

static int answer_for(const struct scene *scene, struct board puzzle) {
    return (int)count_within(puzzle, (unsigned)scene->k);
}

/* The comparison with k. */

MUTANT(shifted_budget) {
    return within(scene, scene->k + parameter);
}

MUTANT(exact_budget) {
    return scene->answer - within(scene, scene->k - 1);
}

MUTANT(divided_budget) {
    return within(scene, scene->k / parameter);
}

MUTANT(blanks_cost) {
    return within(scene, scene->k - (CELLS - scene->clues));
}

MUTANT(nearest_only) {
    int k = 0;
    while (k < scene->k && within(scene, k) == 0)
        k++;
    return within(scene, k);
}

/* A grid at distance d completes every erasure that includes those d clues. */
MUTANT(per_erasure) {
    int total = 0;
    for (int d = 0; d <= scene->k; d++) {
        int grids = within(scene, d) - within(scene, d - 1);
        for (int extra = 0, ways = 1; grids > 0 && ways > 0 && d + extra <= scene->k; extra++) {
            total += grids * ways;
            ways = ways * (scene->clues - d - extra) / (extra + 1);
        }
    }
    return total;
}

MUTANT(per_row) {
    const uint64_t row_tops = UINT64_C(0x8000800080008000);
    const struct board *grids = all_grids();
    int count = 0;
    for (size_t i = 0; scene->k < SIDE && i < GRID_COUNT; i++) {
        uint64_t missed = board_bits(scene->puzzle) & ~board_bits(grids[i]);
        uint64_t rows = (((missed & ~row_tops) + ~row_tops) | missed) & row_tops;
        count += (int)((rows >> 15) * (row_tops >> 15) >> 48) <= scene->k;
    }
    return scene->k < SIDE ? count : GRID_COUNT;
}

/* The rules. */

MUTANT(no_row_rule) {
    return (int)count_without_column_rule(transposed(scene->puzzle), (unsigned)scene->k);
}

MUTANT(no_column_rule) {
    return (int)count_without_column_rule(scene->puzzle, (unsigned)scene->k);
}

MUTANT(other_grids) {
    return (int)count_among_set((enum grid_set)parameter, scene->puzzle, (unsigned)scene->k);
}

MUTANT(times_relabellings) {
    return 24 * other_grids(scene, FIRST_ROW_IN_ORDER);
}

MUTANT(cell_ignored) {
    return answer_for(scene, board_with(scene->puzzle, (unsigned)parameter, 0));
}

MUTANT(four_is_blank) {
    return answer_for(scene, board_of(board_bits(scene->puzzle) & UINT64_C(0x7777777777777777)));
}

/* Shortcuts. */

MUTANT(clash_is_zero) {
    return scene->has_clash ? 0 : scene->answer;
}

MUTANT(dead_end_is_zero) {
    return !scene->has_clash && within(scene, 0) == 0 ? 0 : scene->answer;
}

MUTANT(no_clash_is_solvable) {
    return !scene->has_clash && scene->answer == 0 ? 1 : scene->answer;
}

MUTANT(solved_is_one) {
    return scene->clues == CELLS && !scene->has_clash ? 1 : scene->answer;
}

MUTANT(first_solution) {
    return scene->k == 0 && scene->answer > 1 ? 1 : scene->answer;
}

MUTANT(empty_is_zero) {
    return scene->clues == 0 ? 0 : scene->answer;
}

MUTANT(surplus_budget) {
    return scene->k > scene->clues ? 0 : scene->answer;
}

MUTANT(one_clue_is_free) {
    return scene->k >= scene->clues - 1 ? GRID_COUNT : scene->answer;
}

MUTANT(large_budget) {
    return scene->k >= parameter ? GRID_COUNT : scene->answer;
}

/* Widths and sizes. */

MUTANT(unsigned_byte) {
    return (uint8_t)scene->answer;
}

MUTANT(signed_byte) {
    return (int8_t)scene->answer;
}

MUTANT(one_digit_k) {
    return within(scene, scene->k < 10 ? scene->k : scene->k / 10);
}

MUTANT(four_bit_k) {
    return within(scene, scene->k % 16);
}

MUTANT(four_bit_distance) {
    return scene->k < 16 ? scene->answer + GRID_COUNT - within(scene, 15) : GRID_COUNT;
}

MUTANT(short_histogram) {
    return within(scene, scene->k < 16 ? scene->k : 15);
}

MUTANT(case_array) {
    return scene->index < (size_t)parameter ? scene->answer : NO_ANSWER;
}

/* State from the case before. */

MUTANT(stale_count) {
    return scene->sum_so_far + scene->answer;
}

MUTANT(stale_clues) {
    return answer_for(scene, scene->overlaid);
}

MUTANT(growing_table) {
    return scene->answer * (int)(scene->index + 1);
}

MUTANT(cache_without_k) {
    bool is_hit = board_bits(scene->previous.puzzle) == board_bits(scene->puzzle);
    return scene->index > 0 && is_hit ? scene->previous.answer : scene->answer;
}

const struct mutant sudoku_mutants[] = {
    {{"strict-budget", "uses < k"}, shifted_budget, -1},
    {{"loose-budget", "allows k + 1 erasures"}, shifted_budget, 1},
    {{"exact-budget", "uses == k"}, exact_budget, 0},
    {{"no-budget", "reads k and never uses it"}, divided_budget, CELLS + 1},
    {{"double-cost", "counts both bits of an XOR, so a clue costs 2"}, divided_budget, 2},
    {{"blanks-cost", "counts a blank as a disagreement"}, blanks_cost, 0},
    {{"nearest-only", "stops at the fewest erasures that work"}, nearest_only, 0},
    {{"per-erasure", "counts a grid once for each way to erase"}, per_erasure, 0},
    {{"per-row", "leaves a row at its first disagreement"}, per_row, 0},

    {{"no-row-rule", "forgets to check rows"}, no_row_rule, 0},
    {{"no-column-rule", "forgets to check columns"}, no_column_rule, 0},
    {{"no-box-rule", "forgets to check boxes"}, other_grids, LATIN_SQUARES},
    {{"diagonal-rule", "checks the diagonals too"}, other_grids, DIAGONAL_GRIDS},
    {{"one-class", "gets all grids by shuffling one"}, other_grids, REGULAR_GRIDS},
    {{"last-grid-lost", "loops over 287 grids"}, other_grids, ALL_BUT_LAST_GRID},
    {{"times-24", "fixes the first row and multiplies by 24"}, times_relabellings, 0},
    {{"first-cell-ignored", "compares from cell 1"}, cell_ignored, 0},
    {{"last-cell-ignored", "compares 15 cells"}, cell_ignored, CELLS - 1},
    {{"four-is-blank", "packs a cell in 2 bits, so 4 is a blank"}, four_is_blank, 0},

    {{"clash-is-zero", "answers 0 when two clues clash"}, clash_is_zero, 0},
    {{"dead-end-is-zero", "erases only if it sees a clash"}, dead_end_is_zero, 0},
    {{"no-clash-is-solvable", "takes no clash to mean a completion"}, no_clash_is_solvable, 0},
    {{"solved-is-one", "answers 1 for a complete valid grid"}, solved_is_one, 0},
    {{"first-solution", "stops at the first completion when k is 0"}, first_solution, 0},
    {{"empty-is-zero", "finds nothing when there is no clue"}, empty_is_zero, 0},
    {{"surplus-budget", "finds nothing when k exceeds the clues"}, surplus_budget, 0},
    {{"one-clue-is-free", "answers 288 when one clue would be left"}, one_clue_is_free, 0},
    {{"twelve-is-all", "answers 288 from k = 12 on"}, large_budget, 12},

    {{"unsigned-byte", "counts in an unsigned char"}, unsigned_byte, 0},
    {{"signed-byte", "counts in a signed char"}, signed_byte, 0},
    {{"one-digit-k", "reads only the first digit of k"}, one_digit_k, 0},
    {{"four-bit-k", "keeps k in 4 bits"}, four_bit_k, 0},
    {{"four-bit-distance", "sums disagreements in 4 bits"}, four_bit_distance, 0},

    {{"short-histogram", "has no bucket for 16 disagreements"}, short_histogram, 0},
    {{"room-for-256-grids", "has room for 256 grids"}, other_grids, FIRST_256_GRIDS},
    {{"room-for-1000-cases", "has room for 1,000 cases"}, case_array, 1000},
    {{"room-for-4999-cases", "indexes an array of 5,000 cases from 1"}, case_array, MOST_CASES - 1},

    {{"stale-count", "never resets its counter"}, stale_count, 0},
    {{"stale-clues", "keeps earlier clues under blanks"}, stale_clues, 0},
    {{"growing-table", "appends the grids again for each case"}, growing_table, 0},
    {{"cache-without-k", "reuses its answer when the puzzle repeats"}, cache_without_k, 0},
};

const size_t sudoku_mutant_count = COUNT_OF(sudoku_mutants);
_Static_assert(COUNT_OF(sudoku_mutants) <= MOST_TRAITS, "each mutant is one bit");

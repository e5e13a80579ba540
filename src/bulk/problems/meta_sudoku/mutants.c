#include "bulk/problems/meta_sudoku/mutants.h"

#include <pthread.h>

#include "bulk/problems/meta_sudoku/symmetry.h"

#define MUTANT(name)                                                                               \
    static int name(const struct scene *scene, __attribute__((unused)) int parameter)

static int within(const struct scene *scene, int k) {
    return k < 0 ? 0 : scene->answers.by_k[k < CELLS ? k : CELLS];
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
    int nearest = 0;
    for (int k = 0; k < CELLS; k++)
        nearest += scene->answers.by_k[k] == 0;
    return within(scene, nearest < scene->k ? nearest : scene->k);
}

/* The ways to choose at most j of n things. */
static int ways_to_choose[CELLS + 1][CELLS + 1];

static void build_ways_to_choose(void) {
    for (size_t n = 0; n <= CELLS; n++)
        for (size_t j = 0; j <= CELLS; j++)
            ways_to_choose[n][j] =
                n == 0 || j == 0 ? 1 : ways_to_choose[n - 1][j] + ways_to_choose[n - 1][j - 1];
}

/* A grid at distance d completes every erasure that includes those d clues. */
MUTANT(per_erasure) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, build_ways_to_choose);
    int total = 0;
    for (int d = 0; d <= scene->k && d <= scene->clues; d++)
        total += (within(scene, d) - within(scene, d - 1)) *
                 ways_to_choose[scene->clues - d][scene->k - d];
    return total;
}

/* The rules. */

MUTANT(wrong_rule) {
    return scene->answers.by_wrong_rule[parameter];
}

MUTANT(times_relabellings) {
    return 24 * wrong_rule(scene, FIRST_ROW_IN_ORDER);
}

MUTANT(cell_ignored) {
    return answer_for(scene, board_with(scene->puzzle, (unsigned)parameter, 0));
}

MUTANT(four_is_blank) {
    return answer_for(scene, board_of(board_bits(scene->puzzle) & UINT64_C(0x7777777777777777)));
}

/* Shortcuts. */

MUTANT(clash_is_zero) {
    return scene->clashes > 0 ? 0 : scene->answer;
}

MUTANT(dead_end_is_zero) {
    return scene->clashes == 0 && within(scene, 0) == 0 ? 0 : scene->answer;
}

MUTANT(no_clash_is_solvable) {
    return scene->clashes == 0 && scene->answer == 0 ? 1 : scene->answer;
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

/* Shortcuts that are right for most cases of their kind. */

static bool is_solved(const struct scene *scene) {
    return scene->clues == CELLS && scene->clashes == 0;
}

MUTANT(solved_is_alone) {
    return is_solved(scene) && scene->k <= parameter ? 1 : scene->answer;
}

MUTANT(solved_by_table) {
    return is_solved(scene) ? answer_for(scene, all_grids()[parameter]) : scene->answer;
}

MUTANT(latin_is_solved) {
    return scene->clues == CELLS && scene->k == 0 && scene->clash_kinds == 1U << UNIT_BOX
               ? 1
               : scene->answer;
}

MUTANT(unique_from_clues) {
    return scene->k == 0 && scene->clues >= parameter && scene->answer > 1 ? 1 : scene->answer;
}

MUTANT(solvable_up_to_clues) {
    return scene->clues <= parameter ? no_clash_is_solvable(scene, 0) : scene->answer;
}

MUTANT(one_erasure_mends) {
    return scene->k > 0 ? no_clash_is_solvable(scene, 0) : scene->answer;
}

MUTANT(an_erasure_a_clash) {
    return scene->clashes > scene->k ? 0 : scene->answer;
}

MUTANT(some_grid_is_near) {
    return scene->k >= parameter && scene->answer == 0 ? 1 : scene->answer;
}

/* Reading and printing. */

/* A number has one point at most, and loses it at the end: "123." comes back as "123". */
MUTANT(row_as_number) {
    uint64_t clues = clue_places(scene->puzzle);
    uint64_t first_cells = UINT64_C(0x0001000100010001);
    return first_cells & clues & clues >> 4 & clues >> 8 & ~(clues >> 12) ? NO_ANSWER
                                                                          : scene->answer;
}

MUTANT(input_buffer) {
    return scene->bytes_read <= parameter ? scene->answer : NO_ANSWER;
}

MUTANT(output_buffer) {
    return scene->bytes_printed <= parameter ? scene->answer : NO_ANSWER;
}

MUTANT(inner_zero_lost) {
    return scene->answer >= 100 && scene->answer % 100 < 10 ? NO_ANSWER : scene->answer;
}

MUTANT(single_case) {
    return scene->case_count > 1 ? scene->answer : NO_ANSWER;
}

MUTANT(whole_batches) {
    size_t batch = (size_t)parameter;
    bool is_left_over =
        scene->case_count > batch && (scene->index | (batch - 1)) >= scene->case_count;
    return is_left_over ? NO_ANSWER : scene->answer;
}

MUTANT(full_batch_lost) {
    size_t batch = (size_t)parameter;
    bool is_lost =
        (scene->case_count & (batch - 1)) == 0 && scene->index + batch >= scene->case_count;
    return is_lost ? NO_ANSWER : scene->answer;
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

MUTANT(byte_stamps) {
    uint64_t others = (scene->stamps[0] ^ in_every_cell(scene->index + 1)) |
                      (scene->stamps[1] ^ in_every_cell((scene->index + 1) >> 4));
    uint64_t stamped = clue_places(board_of(others)) ^ ALL_ONES;
    if (stamped == clue_places(scene->puzzle))
        return scene->answer;
    return answer_for(scene, board_of(board_bits(scene->overlaid) & stamped * 0xF));
}

MUTANT(growing_table) {
    return scene->answer * (int)(scene->index + 1);
}

MUTANT(cache_without_k) {
    bool is_hit = board_bits(scene->previous.puzzle) == board_bits(scene->puzzle);
    return scene->index > 0 && is_hit ? scene->previous.answer : scene->answer;
}

MUTANT(cache_starts_full) {
    return scene->index == 0 && scene->clues == 0 && scene->k == 0 ? 0 : scene->answer;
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
    {{"per-row", "leaves a row at its first disagreement"}, wrong_rule, ONE_MISS_A_ROW},

    {{"no-row-rule", "forgets to check rows"}, wrong_rule, NO_ROW_RULE},
    {{"no-column-rule", "forgets to check columns"}, wrong_rule, NO_COLUMN_RULE},
    {{"no-box-rule", "forgets to check boxes"}, wrong_rule, NO_BOX_RULE},
    {{"diagonal-rule", "checks the diagonals too"}, wrong_rule, DIAGONAL_GRIDS},
    {{"one-class", "gets all grids by shuffling one"}, wrong_rule, REGULAR_GRIDS},
    {{"last-grid-lost", "loops over 287 grids"}, wrong_rule, ALL_BUT_LAST_GRID},
    {{"times-24", "fixes the first row and multiplies by 24"}, times_relabellings, 0},
    {{"first-cell-ignored", "compares from cell 1"}, cell_ignored, 0},
    {{"last-cell-ignored", "compares 15 cells"}, cell_ignored, CELLS - 1},
    {{"four-is-blank", "packs a cell in 2 bits, so 4 is a blank"}, four_is_blank, 0},

    {{"clash-is-zero", "answers 0 when two clues clash"}, clash_is_zero, 0},
    {{"dead-end-is-zero", "erases only if it sees a clash"}, dead_end_is_zero, 0},
    {{"no-clash-is-solvable", "takes no clash to mean a completion"}, no_clash_is_solvable, 0},
    {{"solved-is-one", "answers 1 for a complete valid grid"}, solved_is_alone, CELLS},
    {{"first-solution", "stops at the first completion when k is 0"}, unique_from_clues, 0},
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
    {{"room-for-256-grids", "has room for 256 grids"}, wrong_rule, FIRST_256_GRIDS},
    {{"room-for-1000-cases", "has room for 1,000 cases"}, case_array, 1000},
    {{"room-for-4999-cases", "indexes an array of 5,000 cases from 1"}, case_array, MOST_CASES - 1},

    {{"stale-count", "never resets its counter"}, stale_count, 0},
    {{"stale-clues", "keeps earlier clues under blanks"}, stale_clues, 0},
    {{"growing-table", "appends the grids again for each case"}, growing_table, 0},
    {{"cache-without-k", "reuses its answer when the puzzle repeats"}, cache_without_k, 0},
    {{"byte-stamps", "marks clues with the case's number, in a byte"}, byte_stamps, 0},
    {{"cache-starts-full", "takes its zeroed cache for an answer"}, cache_starts_full, 0},

    {{"first-grid-lost", "loops over the grids from 1"}, wrong_rule, ALL_BUT_FIRST_GRID},
    {{"fifteen-is-all", "answers 288 from k = 15 on"}, large_budget, 15},
    {{"solved-is-alone", "answers 1 for a solved grid up to k = 4"}, solved_is_alone, 4},
    {{"solved-like-regular", "answers for any solved grid as for the first"}, solved_by_table, 0},
    {{"solved-like-other", "answers for any solved grid as for the second"}, solved_by_table, 1},
    {{"latin-is-solved", "takes any Latin square for a solved grid"}, latin_is_solved, 0},
    {{"twelve-are-unique", "takes 12 clues to leave one completion"}, unique_from_clues, 12},
    {{"three-are-solvable", "takes 3 clues with no clash to be solvable"}, solvable_up_to_clues, 3},
    {{"one-erasure-mends", "takes one erasure to mend any dead end"}, one_erasure_mends, 0},
    {{"an-erasure-a-clash", "needs an erasure for each clashing pair"}, an_erasure_a_clash, 0},
    {{"eleven-is-enough", "takes some grid to be within 11 of any board"}, some_grid_is_near, 11},

    {{"row-as-number", "reads a row such as 123. as a number"}, row_as_number, 0},
    {{"short-input-buffer", "has room for 114,000 bytes of input"}, input_buffer, 114000},
    {{"short-output-buffer", "has room for 19,000 bytes of output"}, output_buffer, 19000},
    {{"inner-zero-lost", "prints 108 as 18"}, inner_zero_lost, 0},
    {{"single-case", "loses the answer when T is 1"}, single_case, 0},
    {{"whole-batches", "solves 8 cases at a time, and forgets the rest"}, whole_batches, 8},
    {{"full-batch-lost", "takes T mod 64 for the size of its last batch"}, full_batch_lost, 64},
};

const size_t sudoku_mutant_count = COUNT_OF(sudoku_mutants);

ALWAYS_INLINE uint64_t bit_if_killed(const struct scene *scene, size_t index) {
    if (index >= COUNT_OF(sudoku_mutants))
        return 0;
    const struct mutant *mutant = &sudoku_mutants[index];
    return (uint64_t)(mutant->solve(scene, mutant->parameter) != scene->answer) << index;
}

/* Written out and not as a loop, so that the compiler inlines each mutant. */
#define TRY_4(i)                                                                                   \
    (bit_if_killed(scene, i) | bit_if_killed(scene, (i) + 1) | bit_if_killed(scene, (i) + 2) |     \
     bit_if_killed(scene, (i) + 3))
#define TRY_16(i) (TRY_4(i) | TRY_4((i) + 4) | TRY_4((i) + 8) | TRY_4((i) + 12))
_Static_assert(COUNT_OF(sudoku_mutants) <= 64, "killed_by() tries 64");

struct traits killed_by(const struct scene *scene) {
    return (struct traits){{TRY_16(0) | TRY_16(16) | TRY_16(32) | TRY_16(48)}};
}

/* Caches. Each key sees all of a case but what its mutant's description says. */

#define CACHE_KEY(name) static uint64_t name(const struct sudoku_case *one)

static uint64_t with_k(uint64_t puzzle_key, unsigned k) {
    return hash_mix(puzzle_key) + k;
}

/* Each nibble holds its cell's digit as a number, or 0 for a blank. */
static uint64_t digits_of(struct board puzzle) {
    uint64_t bits = board_bits(puzzle);
    return bits - (bits >> 2 & ALL_ONES) - (bits >> 3 & ALL_ONES) * 4;
}

/* The nibbles, each at most 7, as the digits of a number in a `base` up to 35. */
ALWAYS_INLINE uint64_t number_in_base(uint64_t nibbles, uint64_t base) {
    const uint64_t low_nibbles = UINT64_MAX / 0xFF * 0xF;
    uint64_t pairs = (nibbles & low_nibbles) * base + (nibbles >> 4 & low_nibbles);
    uint64_t number = 0;
#pragma GCC unroll 8
    for (unsigned pair = 0; pair < PAIRS; pair++)
        number = number * base * base + (pairs >> 8 * pair & 0xFF);
    return number;
}

CACHE_KEY(whole_case) {
    return with_k(board_bits(one->puzzle), one->k);
}

CACHE_KEY(four_bits_of_k) {
    return with_k(board_bits(one->puzzle), one->k % 16);
}

CACHE_KEY(two_bits_a_cell) {
    return with_k(board_bits(one->puzzle) & ~ALL_ONES, one->k);
}

CACHE_KEY(places_only) {
    return with_k(clue_places(one->puzzle), one->k);
}

CACHE_KEY(sum_of_rows) {
    uint64_t sum = 0;
    for (unsigned row = 0; row < SIDE; row++)
        sum += hash_mix(board_bits(one->puzzle) >> 4 * SIDE * row & 0xFFFF);
    return with_k(sum, one->k);
}

/* Renaming keeps only which cells are equal, so this adds up the places of each symbol. */
CACHE_KEY(renamed_blank) {
    uint64_t sum = hash_mix(clue_places(one->puzzle) ^ ALL_ONES) + clue_count(one->puzzle);
    for (unsigned bit = 0; bit < SIDE; bit++)
        sum += hash_mix(board_bits(one->puzzle) >> bit & ALL_ONES);
    return with_k(sum, one->k);
}

CACHE_KEY(base_5) {
    return with_k((uint32_t)number_in_base(digits_of(one->puzzle), 5), one->k);
}

/* Each character is taken less '.', which changes every hash by the same amount. */
CACHE_KEY(string_hash) {
    uint64_t characters = digits_of(one->puzzle) + clue_places(one->puzzle) * ('0' - '.');
    return with_k((uint32_t)number_in_base(characters, 31), one->k);
}

/* The puzzle as a number has no leading zeros, but at least one digit. */
CACHE_KEY(joined_digits) {
    uint64_t bits = board_bits(one->puzzle);
    unsigned first_clue = bits ? (unsigned)__builtin_ctzll(bits) / 4 : CELLS - 1;
    uint64_t place_of_k = 10 * number_in_base(UINT64_C(1) << 4 * first_clue, 10);
    return hash_mix(one->k * place_of_k + number_in_base(digits_of(one->puzzle), 10));
}

const struct cache_mutant cache_mutants[] = {
    {{"cache-of-bytes", "caches each answer in a byte"}, whole_case, UINT8_MAX},
    {{"key-four-bit-k", "has 4 bits for k in its cache key"}, four_bits_of_k, UINT16_MAX},
    {{"key-two-bit-cells", "has a cache key in which a blank is a 1"}, two_bits_a_cell, UINT16_MAX},
    {{"key-places-only", "caches by where the clues are"}, places_only, UINT16_MAX},
    {{"key-sorted-rows", "caches by the rows in any order"}, sum_of_rows, UINT16_MAX},
    {{"key-renames-blank", "renames the digits for its cache key, and the blank too"},
     renamed_blank,
     UINT16_MAX},
    {{"key-overflows", "caches by the cells in base 5, in 32 bits"}, base_5, UINT16_MAX},
    {{"key-runs-together", "caches by k and the puzzle as numbers, joined"},
     joined_digits,
     UINT16_MAX},
    {{"key-hash-code", "caches by Java's hashCode of the cells"}, string_hash, UINT16_MAX},
};

const size_t cache_mutant_count = COUNT_OF(cache_mutants);
_Static_assert(COUNT_OF(sudoku_mutants) + COUNT_OF(cache_mutants) <= MOST_TRAITS,
               "each mutant is one bit");

/* The loops here work on bytes and have fixed lengths, so the compiler turns them into vectors. */
#include "bulk/problems/meta_sudoku/mutants.h"

#include <pthread.h>

#include "bulk/problems/meta_sudoku/symmetry.h"

enum { ORDERED_ROW = 0x8421, ALL_DIGITS = 0xF, TOO_FAR = 0x40 };
enum { PADDED_COUNT = 320 }; /* whole vectors of 64 distances */

static struct board squares[LATIN_COUNT];
static struct packed_grids other_squares;
static uint8_t penalties[GRID_SUBSETS][GRID_COUNT]; /* TOO_FAR for a grid outside the subset */

/*
 * A tally counts things by their distance, from 0 to 8, in 7 bits for each distance. It is a
 * polynomial: adding two tallies unites the things, and multiplying them pairs each with each.
 *
 * A band is set by the two digits that its first row starts with, which leaves two digits for each
 * half of each row, in either order. This table has the tally of those two orders, for the clues in
 * the half and each choice of two digits. Choices i and 5 - i have no digit in common.
 */
enum { TALLY_BITS = 7, BAND_CELLS = CELLS / 2, CHOICES = 6 };
static uint16_t half_row_tallies[PAIR_VALUES][CHOICES];

static size_t add_other_squares(struct board board, unsigned cell, size_t count) {
    if (cell == CELLS && board_has_clash(board))
        squares[count++] = board;
    for (unsigned digit = 1; cell < CELLS && digit <= SIDE; digit++) {
        uint64_t lines = unit_masks[UNIT_ROW][cell / SIDE] | unit_masks[UNIT_COLUMN][cell % SIDE];
        if (!(board_bits(board) & lines & ALL_ONES << (digit - 1)))
            count = add_other_squares(board_with(board, cell, digit), cell + 1, count);
    }
    return count;
}

static bool has_full_diagonals(struct board grid) {
    uint64_t falling = 0;
    uint64_t rising = 0;
    for (unsigned row = 0; row < SIDE; row++) {
        falling |= board_bits(grid) >> 4 * (row * SIDE + row);
        rising |= board_bits(grid) >> 4 * (row * SIDE + SIDE - 1 - row);
    }
    return (falling & rising & ALL_DIGITS) == ALL_DIGITS;
}

static void build_half_row_tallies(void) {
    static const unsigned digits[CHOICES][2] = {{1, 2}, {1, 4}, {1, 8}, {2, 4}, {2, 8}, {4, 8}};
    for (unsigned clues = 0; clues < PAIR_VALUES; clues++)
        for (size_t choice = 0; choice < CHOICES; choice++)
            for (size_t first = 0; first < 2; first++) {
                unsigned missed = clues & ~(digits[choice][first] | digits[choice][!first] << 4);
                unsigned misses = (unsigned)(missed > 0xF) + ((missed & 0xF) > 0);
                half_row_tallies[clues][choice] += (uint16_t)(1U << TALLY_BITS * misses);
            }
}

static void build(void) {
    memcpy(squares, all_grids(), GRID_COUNT * sizeof *squares);
    add_other_squares(board_of(0), 0, GRID_COUNT);
    pack_grids(squares + GRID_COUNT, &other_squares);
    for (size_t i = 0; i < GRID_COUNT; i++) {
        bool is_member[GRID_SUBSETS] = {
            [DIAGONAL_GRIDS] = has_full_diagonals(squares[i]),
            [REGULAR_GRIDS] = class_key(squares[i]) == class_key(squares[0]),
            [FIRST_256_GRIDS] = i < 256,
            [ALL_BUT_FIRST_GRID] = i != 0,
            [ALL_BUT_LAST_GRID] = i < GRID_COUNT - 1,
            [FIRST_ROW_IN_ORDER] = (squares[i].bands[0] & 0xFFFF) == ORDERED_ROW,
        };
        for (size_t subset = 0; subset < GRID_SUBSETS; subset++)
            penalties[subset][i] = is_member[subset] ? 0 : TOO_FAR;
    }
    build_half_row_tallies();
}

const struct board *all_latin_squares(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, build);
    return squares;
}

/* How many of the distances are at most `k`, each with its penalty unless `penalty` is NULL. */
ALWAYS_INLINE int count_near(const uint8_t *distances, const uint8_t *penalty, unsigned k) {
    enum { LANES = 32 };
    union {
        uint8_t bytes[LANES];
        uint64_t words[LANES / 8];
    } far = {{0}};
    for (size_t lane = 0; lane < LANES; lane++)
#pragma GCC unroll 9
        for (size_t i = 0; i < GRID_COUNT; i += LANES)
            far.bytes[lane] = (uint8_t)(far.bytes[lane] +
                                        ((int8_t)(distances[i + lane] |
                                                  (penalty ? penalty[i + lane] : 0)) > (int8_t)k));
    /* The product has the sum of seven bytes in its seventh. The sum of all eight might not fit. */
    uint64_t eight = far.words[0] + far.words[1] + far.words[2] + far.words[3];
    return GRID_COUNT - (uint8_t)(eight * (UINT64_MAX / 0xFF) >> 48) - (int)(eight >> 56);
}

/* As a budget grows by one, it moves away from each distance within it, and towards each other. So
 * the sums of those gaps give the counts, and processors add up gaps in one instruction. */
ALWAYS_INLINE void count_for_every_k(const uint8_t distances[PADDED_COUNT], int *by_k) {
    int gaps[CELLS + 1];
    for (uint8_t budget = 0; budget <= (uint8_t)CELLS; budget++) {
        int sum = 0;
#pragma GCC unroll 10
        for (size_t i = 0; i < PADDED_COUNT; i++)
            sum += abs(distances[i] - budget);
        gaps[budget] = sum;
    }
    for (size_t budget = 0; budget < CELLS; budget++)
        by_k[budget] = (gaps[budget + 1] - gaps[budget] + PADDED_COUNT) / 2;
    by_k[CELLS] = GRID_COUNT;
}

/* The tally of the 96 bands, against the clues of one band of a puzzle. */
ALWAYS_INLINE uint64_t tally_bands(uint32_t clues) {
    const uint16_t *top_left = half_row_tallies[clues & 0xFF];
    const uint16_t *top_right = half_row_tallies[clues >> 8 & 0xFF];
    const uint16_t *bottom_left = half_row_tallies[clues >> 16 & 0xFF];
    const uint16_t *bottom_right = half_row_tallies[clues >> 24];
    uint64_t tally = 0;
#pragma GCC unroll 6
    for (size_t choice = 0, rest = CHOICES - 1; choice < CHOICES; choice++, rest--)
        tally +=
            (uint64_t)top_left[choice] * top_right[rest] * bottom_left[rest] * bottom_right[choice];
    return tally;
}

ALWAYS_INLINE int tally_at(uint64_t tally, unsigned distance) {
    return (int)(tally >> TALLY_BITS * distance & ((1U << TALLY_BITS) - 1));
}

/* Without that rule any top band fits any bottom band, which makes 9,216 grids. */
ALWAYS_INLINE int count_without_column_rule(struct board puzzle, unsigned k) {
    const uint64_t one_at_each_distance = (UINT64_MAX >> 1) / ((1U << TALLY_BITS) - 1);
    uint64_t tops = tally_bands(puzzle.bands[0]);
    uint64_t bottoms_within = tally_bands(puzzle.bands[1]) * one_at_each_distance;
    int count = 0;
    tops &= UINT64_MAX >> (64 - TALLY_BITS * (smaller(k, BAND_CELLS) + 1));
#pragma GCC unroll 9
    for (unsigned top = 0; top <= BAND_CELLS; top++)
        count +=
            tally_at(tops, top) * tally_at(bottoms_within, (unsigned)smaller(k - top, BAND_CELLS));
    return count;
}

ALWAYS_INLINE int count_by_rows(const struct packed_grids *grids, struct board board, unsigned k) {
    if (k >= SIDE)
        return GRID_COUNT;
    struct planes puzzle = planes_of(board);
    uint16_t clues_in[SIDE];
    for (unsigned row = 0; row < SIDE; row++)
        clues_in[row] = puzzle.clues & plane_of(UINT64_C(0xFFFF) << 4 * SIDE * row);
    uint16_t count = 0;
    for (size_t i = 0; i < GRID_COUNT; i++) {
        uint16_t differ = (uint16_t)((grids->low[i] ^ puzzle.low) | (grids->high[i] ^ puzzle.high));
        int16_t right_rows = (int16_t)(!(differ & clues_in[0]) + !(differ & clues_in[1]) +
                                       !(differ & clues_in[2]) + !(differ & clues_in[3]));
        count = (uint16_t)(count + (right_rows >= (int16_t)(SIDE - k)));
    }
    return count;
}

ALWAYS_INLINE void find_all(struct board puzzle, unsigned k, struct other_answers *answers) {
    const struct packed_grids *grids = all_packed_grids();
    enum kernel kernel = widest_popcount();
    _Alignas(64) uint8_t distances[PADDED_COUNT];
    _Alignas(64) uint8_t other_distances[GRID_COUNT];
    measure_distances(grids, puzzle, kernel, distances);
    measure_distances(&other_squares, puzzle, kernel, other_distances);
    memset(distances + GRID_COUNT, TOO_FAR, PADDED_COUNT - GRID_COUNT);
    count_for_every_k(distances, answers->by_k);

    int *by_rule = answers->by_wrong_rule;
    for (size_t subset = 0; subset < GRID_SUBSETS; subset++)
        by_rule[subset] = count_near(distances, penalties[subset], k);
    by_rule[NO_BOX_RULE] = answers->by_k[k] + count_near(other_distances, NULL, k);
    by_rule[NO_ROW_RULE] = count_without_column_rule(transposed(puzzle), k);
    by_rule[NO_COLUMN_RULE] = count_without_column_rule(puzzle, k);
    by_rule[ONE_MISS_A_ROW] = count_by_rows(grids, puzzle, k);
}

WITH_WIDEST_VECTORS(find_all_quickly, find_all,
                    (struct board puzzle, unsigned k, struct other_answers *answers),
                    (puzzle, k, answers))

void find_other_answers(struct board puzzle, unsigned k, struct other_answers *answers) {
    all_latin_squares();
    find_all_quickly(puzzle, k, answers);
}

/*
 * A near miss is a puzzle that has no completion, though no two of its clues clash. Its depth is
 * the number of steps for which a simple deduction sees nothing wrong. Deep ones are rare among
 * random puzzles, and they alone break a solution that trusts such a deduction.
 */
#include "bulk/problems/meta_sudoku/draw.h"
#include "bulk/problems/meta_sudoku/symmetry.h"

/* A deduction uses one of these rules, or both. */
enum { ONLY_DIGIT_FOR_CELL = 1, ONLY_CELL_FOR_DIGIT = 2, BOTH_RULES = 3 };

/* No deduction that finds the conflict at all needs this many steps. */
enum { NEVER_FOUND = 3 };

/* One of `choices` must hold. If there is just one, it is added to `*forced`. False if none. */
static bool choose(uint64_t choices, uint64_t *forced) {
    *forced |= choices & (choices - 1) ? 0 : choices;
    return choices != 0;
}

/* Adds all the clues that the rules force. False if the rules see a conflict. */
static bool deduce(uint64_t *clues, unsigned rules) {
    struct board board = board_of(*clues);
    if (board_has_clash(board) || clue_count(board) > clue_count(board_of(clue_places(board))))
        return false;
    /* In each blank cell, the digits that clash with no clue. A cell with a clue has only that. */
    uint64_t candidates = ~(clue_places(board) * 0xF) | *clues;
    for (uint64_t left = *clues; left != 0; left &= left - 1) {
        unsigned bit = (unsigned)first_in(left);
        candidates &= ~(peers_of(bit / SIDE) & ALL_ONES << bit % SIDE);
    }
    bool ok = true;
    for (unsigned cell = 0; rules & ONLY_DIGIT_FOR_CELL && cell < CELLS; cell++)
        ok &= choose(candidates & UINT64_C(0xF) << 4 * cell, clues);
    for (unsigned unit = 0; rules & ONLY_CELL_FOR_DIGIT && unit < UNIT_KINDS * SIDE; unit++)
        for (unsigned digit = 0; digit < SIDE; digit++)
            ok &= choose(candidates & unit_masks[unit / SIDE][unit % SIDE] & ALL_ONES << digit,
                         clues);
    return ok;
}

static unsigned depth_of(struct board puzzle, unsigned rules) {
    uint64_t clues = board_bits(puzzle);
    unsigned depth = 0;
    while (depth < NEVER_FOUND && deduce(&clues, rules))
        depth++;
    return depth;
}

/* It has from 3 to 7 clues: fewer always have a completion, and more show their conflict soon. */
static struct board any_near_miss(struct random *random) {
    for (;;) {
        uint64_t clues = 0;
        unsigned wanted = random_between(random, 3, 7);
        for (unsigned tries = 0; tries < 2 * CELLS && wanted > 0; tries++) {
            unsigned bit = random_below(random, 64);
            uint64_t cell = UINT64_C(0xF) << bit / SIDE * 4;
            if (!(clues & (cell | (peers_of(bit / SIDE) & ALL_ONES << bit % SIDE)))) {
                clues |= UINT64_C(1) << bit;
                wanted--;
            }
        }
        if (count_within(board_of(clues), 0) == 0)
            return board_of(clues);
    }
}

size_t make_near_misses(struct random *random, void *cases) {
    enum { COUNT = 100, TRIES = 100 };
    for (struct sudoku_case *one = cases; one < (struct sudoku_case *)cases + COUNT; one++) {
        /* Each depth is wanted equally often. With the second rule, none is above 1. */
        unsigned rules = random_between(random, ONLY_DIGIT_FOR_CELL, BOTH_RULES);
        unsigned wanted = random_between(random, 0, rules == ONLY_DIGIT_FOR_CELL ? NEVER_FOUND : 1);
        struct board puzzle = any_near_miss(random);
        for (unsigned tries = 1; tries < TRIES && depth_of(puzzle, rules) != wanted; tries++)
            puzzle = any_near_miss(random);
        unsigned kind = random_below(random, 4);
        if (kind == 0) {
            *one = with_telling_k(puzzle, random);
        } else if (kind == 1) { /* a near miss may be what is left after an erasure */
            puzzle = with_any_cell(puzzle, 1, random);
            *one = case_of(puzzle, (unsigned)larger(least_erasures(puzzle), 1) - 1);
        } else {
            *one = case_of(puzzle, 0);
        }
    }
    return COUNT;
}

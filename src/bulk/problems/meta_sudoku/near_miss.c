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

/* In each blank cell, the digits that clash with no clue. A cell with a clue has only that. */
static uint64_t candidates_of(uint64_t clues) {
    uint64_t candidates = ~(clue_places(board_of(clues)) * 0xF) | clues;
    for (uint64_t left = clues; left != 0; left &= left - 1) {
        unsigned bit = (unsigned)first_in(left);
        candidates &= ~(peers_of(bit / SIDE) & ALL_ONES << bit % SIDE);
    }
    return candidates;
}

/* Adds all the clues that the rules force. False if the rules see a conflict. */
static bool deduce(uint64_t *clues, unsigned rules) {
    struct board board = board_of(*clues);
    if (board_has_clash(board) || clue_count(board) > clue_count(board_of(clue_places(board))))
        return false;
    uint64_t candidates = candidates_of(*clues);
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

/* Adds one of the candidates, if any is left. */
static uint64_t with_candidate(uint64_t clues, struct random *random) {
    uint64_t open = candidates_of(clues) & ~clues;
    for (unsigned left = random_below(random, clue_count(board_of(open))); left > 0; left--)
        open &= open - 1;
    return clues | (open & -open);
}

/* Each blank has one candidate, so it looks solved. But two of those clash. */
static bool is_false_finish(uint64_t clues) {
    struct board filled = board_of(candidates_of(clues));
    return clue_count(filled) == CELLS && clue_places(filled) == ALL_ONES &&
           board_has_clash(filled);
}

/* About one walk in a hundred comes to one. It is then filled further, while it stays one. */
static uint64_t any_false_finish(struct random *random) {
    uint64_t clues = 0;
    while (!is_false_finish(clues)) {
        uint64_t more = with_candidate(clues, random);
        clues = more == clues ? 0 : more;
    }
    for (unsigned tries = random_below(random, (size_t)2 * CELLS); tries > 0; tries--) {
        uint64_t more = with_candidate(clues, random);
        clues = is_false_finish(more) ? more : clues;
    }
    return clues;
}

/* The puzzle itself, and then its neighbours: fuller, with another k, and one erasure away. */
static struct sudoku_case *add_false_finish(struct sudoku_case *out, struct random *random) {
    uint64_t clues = any_false_finish(random);
    struct board changed = with_any_cell(board_of(clues), 0, random);
    *out++ = case_of(board_of(clues), 0);
    *out++ = case_of(board_of(with_candidate(clues, random)), 0);
    *out++ = with_telling_k(board_of(clues), random);
    *out++ = case_of(changed, (unsigned)larger(least_erasures(changed), 1) - 1);
    return out;
}

size_t make_near_misses(struct random *random, void *cases) {
    enum { COUNT = 100, TRIES = 100, FALSE_FINISHES = 4 };
    struct sudoku_case *first = cases;
    struct sudoku_case *one = first;
    for (; one < first + COUNT; one++) {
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
    for (int i = 0; i < FALSE_FINISHES; i++)
        one = add_false_finish(one, random);
    return (size_t)(one - first);
}

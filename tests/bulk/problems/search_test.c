/* The rounds of a search must break solutions that the profiles of gen seldom do. */
#include "bulk/problems/generator.h"
#include "bulk/problems/ndoku/grid.h"
#include "harness/boards.h"
#include "harness/oracle.h"
#include "harness/test.h"

enum { DEFAULT_ROUNDS = 200, SEEDS = 10, STALLED = -1 };

static bool fits(const char *cells, int cell, char digit) {
    for (int other = 0; other < CELLS; other++)
        if (cells[other] == digit && (other / 4 == cell / 4 || other % 4 == cell % 4 ||
                                      (other / 8 == cell / 8 && other % 4 / 2 == cell % 4 / 2)))
            return false;
    return true;
}

/* Each step fills the cells that have one digit left. Returns the steps before a conflict shows. */
static int steps_to_conflict(struct cells cells) {
    for (int steps = 0;; steps++) {
        struct cells next = cells;
        if (oracle_has_clash(cells.text))
            return steps;
        for (int cell = 0; cell < CELLS; cell++) {
            int choices = 0;
            char last = '.';
            for (const char *digit = "1234"; *digit; digit++)
                if (fits(cells.text, cell, *digit)) {
                    choices++;
                    last = *digit;
                }
            if (cells.text[cell] == '.' && choices == 0)
                return steps;
            if (cells.text[cell] == '.' && choices == 1)
                next.text[cell] = last;
        }
        if (strcmp(next.text, cells.text) == 0)
            return STALLED;
        cells = next;
    }
}

/* Whether every digit has a cell, or a place left, in every row, column and box. */
static bool has_room_for_each_digit(const char *cells) {
    bool has_room[3][4][4] = {{{false}}};
    for (int cell = 0; cell < CELLS; cell++)
        for (int digit = 0; digit < 4; digit++)
            if (cells[cell] == '1' + digit ||
                (cells[cell] == '.' && fits(cells, cell, (char)('1' + digit))))
                has_room[0][cell / 4][digit] = has_room[1][cell % 4][digit] =
                    has_room[2][cell / 8 * 2 + cell % 4 / 2][digit] = true;
    return memchr(has_room, false, sizeof has_room) == NULL;
}

/* A bit for each wrong solution that the case breaks. For k = 0, each takes a puzzle for solvable
 * unless its deduction finds a conflict: within one step, two, or any number. The last three also
 * look for a digit that has no place. */
static unsigned broken_by(const struct sudoku_case *one) {
    struct cells cells = cells_from(one->puzzle);
    if (one->k > 0 || oracle_has_clash(cells.text) || oracle_count(cells.text, 0) > 0)
        return 0;
    int steps = steps_to_conflict(cells);
    unsigned broken = steps == STALLED ? 7 : (1U << steps) - 1;
    return has_room_for_each_digit(cells.text) ? broken << 3 | broken : broken;
}

TEST(search, soon_breaks_solutions_that_trust_a_simple_deduction) {
    static struct sudoku_case cases[MOST_CASES];
    const struct problem *problem = problem_named(span_of("meta-sudoku"));
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        unsigned broken = 0;
        for (uint64_t round = 0; round < DEFAULT_ROUNDS / 4 && broken != 077; round++) {
            size_t count = generate_round(problem, seed, round, cases);
            for (size_t i = 0; i < count; i++)
                broken |= broken_by(&cases[i]);
        }
        EXPECT_EQUAL(broken, 077);
    }
}

TEST(search, favours_large_boxes_and_still_tries_every_size) {
    const struct problem *problem = problem_named(span_of("ndoku"));
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        unsigned boxes[LARGEST_N + 1] = {0};
        for (uint64_t round = 0; round < DEFAULT_ROUNDS; round++) {
            struct ndoku_case box;
            generate_round(problem, seed, round, &box);
            boxes[box.n]++;
        }
        EXPECT(boxes[5] + boxes[6] >= 75 && boxes[6] >= 40);
        EXPECT(boxes[2] >= 10 && boxes[3] >= 40 && boxes[4] >= 10);
    }
}

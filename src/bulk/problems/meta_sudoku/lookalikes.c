/* Each function changes the second case of a pair in a way that some cache key does not see. */
#include "bulk/problems/meta_sudoku/draw.h"
#include "bulk/problems/meta_sudoku/symmetry.h"

#define TWO_TO_32 (UINT64_C(1) << 32)

/* The bases and moduli that contestants use most. Any solution of the equation would do. */
const struct collision collisions[] = {
    {5, TWO_TO_32, {".2111.1.21.11312", ".1233.2.13.33121"}},
    {5, 1000000007, {"..21.33.......23", "..12.11.......11"}},
    {5, 998244353, {"..21.3221112.121", "..12.1113331.213"}},
    {6, TWO_TO_32, {"...3.1.221.3.121", "...1.2.113.1.213"}},
    {6, 1000000007, {"...211123311.1.1", "...142411142.3.2"}},
    {6, 998244353, {"...2111.3.1.3111", "...1424.1.2.1322"}},
    {7, TWO_TO_32, {"....3224.3134111", "....1111.1411424"}},
    {7, 1000000007, {"....2111431.2141", "....1443112.1212"}},
    {7, 998244353, {"....211122.11412", "....144311.42131"}},
    {10, TWO_TO_32, {"...111..1.41.313", "...443..2.13.121"}},
    {10, 1000000007, {"...1.......11...", "...4.......32..."}},
    {10, 998244353, {"...1.4112....311", "...2.1341....133"}},
    {31, TWO_TO_32, {"...111..32.21..2", "...433..11.13..1"}},
    {31, 1000000007, {"...111141.1...1.", "...334312.4...2."}},
    {31, 998244353, {"...111.1.3.4.113", "...443.4.1.1.341"}},
    {33, TWO_TO_32, {"...1.11421.3.13.", "...4.32112.1.21."}},
    {33, 1000000007, {"...1..4341..1411", "...4..1112..2144"}},
    {33, 998244353, {"...1.4..141..111", "...3.1..313..223"}},
    {131, TWO_TO_32, {"...1111233.12.3.", "...4444111.31.1."}},
    {131, 1000000007, {"...13.1.21.13.3.", "...31.3.13.31.1."}},
    {131, 998244353, {"...12.1..11431.2", "...41.2..33112.1"}},
    {137, TWO_TO_32, {"...14112..1..21.", "...31441..4..13."}},
    {137, 1000000007, {"...1.414..1..311", "...4.131..2..134"}},
    {137, 998244353, {"...111...234.114", "...323...111.441"}},
};
const size_t collision_count = COUNT_OF(collisions);

/* Cell i of the result is cell `from[i]` of the board. */
static struct board rearranged(struct board board, const uint8_t *from) {
    struct board result = board_of(0);
    for (unsigned cell = 0; cell < CELLS; cell++)
        result = board_with(result, cell, board_digit(board, from[cell]));
    return result;
}

static struct board reversed(struct board board) {
    return rearranged(board, (uint8_t[]){15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0});
}

/* Equal cases, for a cache that stores its answer badly or changes what it stored. */
static void repeat(struct random *random, struct sudoku_case *pair) {
    (void)random;
    (void)pair;
}

static void change_k(struct random *random, struct sudoku_case *pair) {
    pair[1].k = with_telling_k(pair[1].puzzle, random).k;
}

/* The two values of k agree in their low bits, their last digit or their first digit. */
static void change_part_of_k(struct random *random, struct sudoku_case *pair) {
    unsigned low = random_below(random, 7);
    unsigned choices[][2] = {{0, 16}, {low, low + 8}, {low, low + 10}, {1, low + 10}, {15, 16}};
    unsigned chosen = random_below(random, COUNT_OF(choices));
    unsigned first = random_below(random, 2);
    pair[0].k = (uint16_t)choices[chosen][first];
    pair[1].k = (uint16_t)choices[chosen][!first];
}

static void change_cell(struct random *random, struct sudoku_case *pair) {
    pair[1].puzzle = with_any_cell(pair[1].puzzle, 0, random);
}

/* For a key such as 16 * puzzle + k, where a large k carries over into the first or last cell. */
static void carry_k_into_cell(struct random *random, struct sudoku_case *pair) {
    static const unsigned factors[] = {1, 4, 5, 8, 10, 15, 16, 16, 16};
    unsigned factor = factors[random_below(random, COUNT_OF(factors))];
    unsigned cell = random_below(random, 2) * (CELLS - 1);
    unsigned digit = random_below(random, SIDE + 1);
    unsigned k = random_between(random, 0, LEGAL_K - factor);
    pair[0] = case_of(board_with(pair[0].puzzle, cell, digit), k + factor);
    pair[1] = case_of(board_with(pair[0].puzzle, cell, (digit + 1) % (SIDE + 1)), k);
}

/* For a key that has the places of the clues only, or that takes a blank for a digit. */
static void replace_digit(struct random *random, struct sudoku_case *pair) {
    unsigned from = random_below(random, SIDE + 1);
    unsigned to = random_below(random, SIDE + 1);
    for (unsigned cell = 0; cell < CELLS; cell++)
        if (board_digit(pair[0].puzzle, cell) == from)
            pair[1].puzzle = board_with(pair[1].puzzle, cell, to);
}

/* For a key that renames the digits in order of appearance, and the blank with them. */
static void swap_blank_and_digit(struct random *random, struct sudoku_case *pair) {
    unsigned digit = random_between(random, 1, SIDE);
    for (unsigned cell = 0; cell < CELLS; cell++) {
        unsigned was = board_digit(pair[0].puzzle, cell);
        if (was == 0 || was == digit)
            pair[1].puzzle = board_with(pair[1].puzzle, cell, digit - was);
    }
}

/* For a key that adds cells up, or leaves the blanks out. */
static void swap_cells(struct random *random, struct sudoku_case *pair) {
    uint8_t from[] = CELLS_IN_ORDER;
    unsigned a = random_below(random, CELLS - 1);
    unsigned b = random_below(random, 2) ? a + 1 : random_below(random, CELLS);
    from[a] = (uint8_t)b;
    from[b] = (uint8_t)a;
    pair[1].puzzle = rearranged(pair[1].puzzle, from);
}

/* For a key that sorts rows or columns: that is no symmetry, since it breaks the boxes. */
static void shuffle_lines(struct random *random, struct sudoku_case *pair) {
    uint8_t lines[] = {0, 1, 2, 3};
    uint8_t from[CELLS];
    random_shuffle(random, lines, SIDE);
    bool are_rows = random_below(random, 2);
    for (unsigned cell = 0; cell < CELLS; cell++)
        from[cell] = (uint8_t)(are_rows ? lines[cell / SIDE] * SIDE + cell % SIDE
                                        : cell / SIDE * SIDE + lines[cell % SIDE]);
    pair[1].puzzle = rearranged(pair[1].puzzle, from);
}

/* A true symmetry, for a solver that reduces a puzzle to a canonical form wrongly. */
static void take_image(struct random *random, struct sudoku_case *pair) {
    pair[1].puzzle = random_image(pair[1].puzzle, random);
    change_k(random, pair);
}

/* For a key that joins k and the puzzle as text, with no mark between them and without the blanks
 * at one end: a clue of one case is a digit of k in the other. Each bit of `form` is one choice. */
enum { JOINED_FORMS = 8 };
static void move_clue_into_k(unsigned form, struct random *random, struct sudoku_case *pair) {
    bool is_k_last = form & 1;
    bool shifts = form & 2;
    unsigned cell = shifts ? 0 : random_below(random, CELLS - 1);
    unsigned digit = is_k_last ? 1 : random_between(random, 1, SIDE);
    unsigned k = is_k_last ? random_between(random, 0, LEGAL_K - 10) : 1;
    struct board rest = board_keeping(pair[0].puzzle, ~1U << cell);
    rest = board_with(rest, cell + 1, random_between(random, 1, SIDE));
    pair[0] = case_of(board_with(rest, cell, digit), k);
    pair[1] = case_of(board_of(board_bits(rest) >> 4 * shifts), 10 + (is_k_last ? k : digit));
    for (size_t i = 0; form & 4 && i < 2; i++)
        pair[i].puzzle = reversed(pair[i].puzzle);
}

static void collide(const struct collision *collision, bool is_reversed, struct random *random,
                    struct sudoku_case *pair) {
    unsigned free_cells = 0;
    for (unsigned cell = 0; cell < CELLS; cell++)
        free_cells |= (unsigned)(collision->puzzles[0][cell] == '.') << cell;
    uint64_t common = board_bits(board_keeping(pair[0].puzzle, free_cells));
    for (size_t i = 0; i < 2; i++) {
        struct board puzzle = board_of(common | board_bits(board_spelled(collision->puzzles[i])));
        pair[i].puzzle = is_reversed ? reversed(puzzle) : puzzle;
    }
    pair[0].k = pair[1].k = with_telling_k(pair[0].puzzle, random).k;
}

static void collide_anyhow(struct random *random, struct sudoku_case *pair) {
    size_t which = random_below(random, 2 * collision_count);
    collide(&collisions[which / 2], which % 2, random, pair);
}

static void join_anyhow(struct random *random, struct sudoku_case *pair) {
    move_clue_into_k(random_below(random, JOINED_FORMS), random, pair);
}

static bool differ(const struct sudoku_case *pair) {
    return count_within(pair[0].puzzle, pair[0].k) != count_within(pair[1].puzzle, pair[1].k);
}

/* The `index`-th pair of different numbers, in the order (0, 1), (0, 2), (1, 2), (0, 3)... */
static void pair_of_numbers(unsigned index, unsigned numbers[2]) {
    for (numbers[1] = 1; index >= numbers[1]; numbers[1]++)
        index -= numbers[1];
    numbers[0] = index;
}

bool listed_lookalikes(unsigned index, struct random *random, struct sudoku_case pair[2]) {
    enum { K_PAIRS = (LEGAL_K + 1) * LEGAL_K / 2, CELL_PAIRS = CELLS * (SIDE + 1) * SIDE / 2 };
    if (index >= K_PAIRS + CELL_PAIRS + 2 * (collision_count + JOINED_FORMS))
        return false;
    unsigned of_cells = index - K_PAIRS;
    unsigned of_collisions = of_cells - CELL_PAIRS;
    unsigned numbers[2];
    do {
        pair[0] = pair[1] = with_telling_k(draw_puzzle(random), random);
        if (index < K_PAIRS) {
            pair_of_numbers(index, numbers);
            for (size_t i = 0; i < 2; i++)
                pair[i].k = (uint16_t)numbers[i];
        } else if (of_cells < CELL_PAIRS) {
            pair_of_numbers(of_cells / CELLS, numbers);
            for (size_t i = 0; i < 2; i++)
                pair[i].puzzle = board_with(pair[i].puzzle, of_cells % CELLS, numbers[i]);
        } else if (of_collisions < 2 * collision_count) {
            collide(&collisions[of_collisions / 2], of_collisions % 2, random, pair);
        } else {
            move_clue_into_k(index % JOINED_FORMS, random, pair);
        }
    } while (!differ(pair));
    return true;
}

void draw_lookalikes(struct random *random, struct sudoku_case pair[2]) {
    enum { TRIES = 3 }; /* to find answers that differ; more would favour the easy changes */
    static void (*const changes[])(struct random *, struct sudoku_case *) = {
        repeat,      change_k,          change_part_of_k, change_cell,         change_cell,
        change_cell, carry_k_into_cell, replace_digit,    swap_cells,          shuffle_lines,
        take_image,  collide_anyhow,    join_anyhow,      swap_blank_and_digit};
    void (*change)(struct random *, struct sudoku_case *) =
        changes[random_below(random, COUNT_OF(changes))];
    for (int tries = 0; tries < TRIES; tries++) {
        pair[0] = pair[1] = with_telling_k(draw_puzzle(random), random);
        change(random, pair);
        if (change == repeat || differ(pair))
            return;
    }
}

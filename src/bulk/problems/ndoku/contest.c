#include "bulk/problems/ndoku/ndoku.h"

/* Which symbols of the alphabet a box takes, and how it orders them. */
enum choice { ANY, FIRST, CONSECUTIVE, CHOICES };
enum symbol_order { SHUFFLED, ASCENDING, DESCENDING, ONE_SWAP, ENDS_IN_ORDER, ORDERS, BY_SEED };

/*
 * The first rows of a box may follow patterns, parted by "|". In a pattern, a digit or a capital
 * stands for itself, "d" for a digit from 1 to 9, "o" for one up to 7, "l" for a letter, "n" for
 * the digit N, "?" for any symbol of the alphabet, and "*" for as many "d" as fill the row.
 */
struct shape {
    uint8_t n;
    const char *alphabet;
    enum choice choice;
    enum symbol_order order;
    const char *rows;
    bool moves_rows; /* the rows then change places at random */
};

/* A legal input is one box, so each of these does several jobs. The most useful come first. */
static const struct shape shapes[] = {
    {2, "Z13F", FIRST, SHUFFLED, "Z1|3F", false},
    {6, LEGAL_SYMBOLS, ANY, SHUFFLED, "0*|ddEd??", false},
    {3, LEGAL_SYMBOLS, ANY, SHUFFLED, "dEd|0Xd|INF", true},
    {5, LEGAL_SYMBOLS, ANY, SHUFFLED, "*Ed|0O*|ZYXWV", true},
    {4, LEGAL_SYMBOLS, ANY, SHUFFLED, "TRUE|0ooo|*F|ZXYl", true},
    {2, DIGITS, ANY, SHUFFLED, "0d", false},
    {3, "123456789", ANY, SHUFFLED, "", false},
    {4, LETTERS, ANY, DESCENDING, "AZ", false},
    {3, DIGITS, ANY, SHUFFLED, "ndd|0dd|ddd", false},
    {6, LEGAL_SYMBOLS, ANY, BY_SEED, "", false},
    {2, LEGAL_SYMBOLS, ANY, SHUFFLED, "dE|dd", false},
    {5, LETTERS, FIRST, SHUFFLED, "FALSE", true},
    {4, DIGITS "ABCDEF", ANY, SHUFFLED, "dEdd|ddd0", false},
    {3, LEGAL_SYMBOLS, ANY, ASCENDING, "01A|OPQ|W", false}, /* equal in their low bits */
    {2, LETTERS, ANY, SHUFFLED, "NA", true},
    {5, PLAINEST_FIRST, FIRST, SHUFFLED, "ddddd", false},
    {2, PLAINEST_FIRST, FIRST, BY_SEED, "", false},
    {6, LEGAL_SYMBOLS, ANY, SHUFFLED, "ZYXWVU|*Ed||||?????0", false},
    {4, PLAINEST_FIRST, FIRST, SHUFFLED, "l", false},
    {3, LETTERS, FIRST, ENDS_IN_ORDER, "", false},
};
_Static_assert(COUNT_OF(shapes) == TESTS_IN_SET, "a whole set has one test of each shape");

static bool has_symbol(const struct ndoku_case *box, char symbol) {
    return memchr(box->symbols, symbol, side_of(box)) != NULL;
}

/* One of `wanted` that the box lacks, or 0 if there is none. */
static char unused_of(const struct ndoku_case *box, const char *wanted, struct random *random) {
    char unused[MOST_SYMBOLS + 1] = "";
    size_t count = 0;
    for (; *wanted != '\0'; wanted++)
        if (!has_symbol(box, *wanted))
            unused[count++] = *wanted;
    return unused[random_below(random, count)];
}

/* Writes a pattern for each cell, with 0 for any symbol. */
static void expand_rows(const struct shape *shape, char *cells) {
    struct span rest = span_of(shape->rows);
    for (size_t row = 0; row < shape->n && rest.size > 0; row++) {
        struct span pattern = span_cut(&rest, '|');
        char *out = cells + row * shape->n;
        for (size_t i = 0; i < pattern.size && pattern.size <= shape->n; i++)
            if (pattern.data[i] == '*')
                for (size_t left = shape->n + 1 - pattern.size; left > 0; left--)
                    *out++ = 'd';
            else
                *out++ = (char)(pattern.data[i] == 'n' ? '0' + shape->n : pattern.data[i]);
    }
}

/* Fixed symbols go first. A cell whose pattern cannot be met stays 0. */
static void follow_rows(const struct shape *shape, struct ndoku_case *box, struct random *random) {
    char cells[MOST_SYMBOLS] = "";
    expand_rows(shape, cells);
    for (size_t i = 0; i < side_of(box); i++)
        if ((is_digit(cells[i]) || is_upper(cells[i])) && !has_symbol(box, cells[i]))
            box->symbols[i] = cells[i];
    for (size_t i = 0; i < side_of(box); i++) {
        const char *digits = cells[i] == 'o' ? "1234567" : "123456789";
        if (is_lower(cells[i]))
            box->symbols[i] = unused_of(box, cells[i] == 'l' ? LETTERS : digits, random);
    }
}

static void swap(char *a, char *b) {
    char symbol = *a;
    *a = *b;
    *b = symbol;
}

static void arrange(struct ndoku_case *box, enum symbol_order order, struct random *random) {
    struct ndoku_case given = *box;
    size_t side = side_of(box);
    size_t count = 0;
    for (const char *symbol = LEGAL_SYMBOLS; *symbol != '\0'; symbol++)
        if (has_symbol(&given, *symbol)) {
            box->symbols[order == DESCENDING ? side - 1 - count : count] = *symbol;
            count++;
        }
    if (order == ONE_SWAP) {
        size_t first = random_below(random, side - 1);
        swap(&box->symbols[first],
             &box->symbols[first + 1 + random_below(random, side - 1 - first)]);
    }
    /* Only what a hasty check sees stays: the last symbol, and the first row but for its end. */
    if (order == ENDS_IN_ORDER) {
        char *middle = box->symbols + box->n;
        size_t size = side - box->n - 1;
        swap(middle - 1, middle + random_below(random, size));
        random_shuffle(random, middle, size);
    }
}

static void move_rows(struct ndoku_case *box, struct random *random) {
    struct ndoku_case given = *box;
    uint8_t from[LARGEST_N] = {0, 1, 2, 3, 4, 5};
    random_shuffle(random, from, box->n);
    for (size_t row = 0; row < box->n; row++)
        memcpy(box->symbols + row * box->n, given.symbols + (size_t)from[row] * box->n, box->n);
}

static struct ndoku_case draw(const struct shape *shape, struct random *random) {
    struct ndoku_case box = {.n = shape->n};
    size_t size = strlen(shape->alphabet);
    size_t first =
        shape->choice == CONSECUTIVE ? random_below(random, size - side_of(&box) + 1) : 0;
    char alphabet[MOST_SYMBOLS + 1] = "";
    memcpy(alphabet, shape->alphabet + first, shape->choice == ANY ? size : side_of(&box));
    follow_rows(shape, &box, random);
    for (size_t i = 0; i < side_of(&box); i++)
        if (box.symbols[i] == '\0')
            box.symbols[i] = unused_of(&box, alphabet, random);
    if (shape->order != SHUFFLED)
        arrange(&box, shape->order, random);
    if (shape->moves_rows)
        move_rows(&box, random);
    return box;
}

/* Rows that some language reads as a number, a truth value or a missing value; and the largest. */
static const char *any_special_rows(size_t n, struct random *random) {
    static const char *const rows[] = {
        "*",     "*|*", "0*",     "*|0*", "*0",    "0*|*",  "n*",       "*Ed",  "dE*",
        "*E0",   "0E*", "*Ed|0*", "dE|*", "*|Ed",  "0X*",   "0XA*",     "0O*",  "0B1",
        "0Xd|*", "*F",  "*D",     "*L",   "*J",    "*Dd",   "*F|*D|*L", "INF",  "NA",
        "NO",    "ON",  "NIL",    "NUL",  "YES",   "EOF",   "END",      "TRUE", "FALSE",
        "0O|1I", "ZY",  "ZYX",    "ZYXW", "ZYXWV", "ZYXWVU"};
    for (;;) {
        const char *chosen = rows[random_below(random, COUNT_OF(rows))];
        size_t width = strcspn(chosen, "|");
        if (width == n || (width < n && memchr(chosen, '*', width)))
            return chosen;
    }
}

static struct ndoku_case draw_of_size(uint8_t n, struct random *random) {
    static const char *const alphabets[] = {LEGAL_SYMBOLS, LEGAL_SYMBOLS,  PLAINEST_FIRST,
                                            LETTERS,       LETTERS DIGITS, DIGITS};
    struct shape shape = {n, "", ANY, SHUFFLED, "", false};
    while (strlen(shape.alphabet) < (size_t)shape.n * shape.n)
        shape.alphabet = alphabets[random_below(random, COUNT_OF(alphabets))];
    if (random_below(random, 2)) {
        shape.rows = any_special_rows(shape.n, random);
        shape.moves_rows = random_below(random, 2);
    } else {
        shape.choice = random_below(random, CHOICES);
        shape.order = random_below(random, 2) ? SHUFFLED : random_below(random, ORDERS);
    }
    return draw(&shape, random);
}

static struct ndoku_case draw_any(struct random *random) {
    /* Searches and greedy fills are written for N up to 3, and fail only for some orders. */
    static const uint8_t sizes[] = {2, 3, 3, 3, 3, 4, 5, 6};
    return draw_of_size(sizes[random_below(random, COUNT_OF(sizes))], random);
}

/* An input is one box, and a large box has the most rows and symbols for a mistake to show in. */
size_t ndoku_make_large(struct random *random, void *cases) {
    static const uint8_t sizes[] = {4, 5, 5, 5, 6, 6, 6, 6, 6, 6};
    *(struct ndoku_case *)cases =
        draw_of_size(sizes[random_below(random, COUNT_OF(sizes))], random);
    return 1;
}

/* Disorders all four symbols of the smallest box, or the ends of a larger one's rows after the
 * first. Such orders are so few that, left to chance, near seeds would often give the same. */
static void permute_by_seed(struct ndoku_case *box, uint64_t seed) {
    size_t count = box->n == LEAST_N ? side_of(box) : box->n - 1U;
    size_t step = box->n == LEAST_N ? 1 : box->n;
    char *last = box->symbols + side_of(box) - 1;
    uint64_t orders = 2;
    for (size_t i = 3; i <= count; i++)
        orders *= i;
    uint64_t code = seed % (orders - 1) + 1;
    for (size_t left = count; left > 1; code /= left, left--)
        swap(last - (left - 1) * step, last - (left - 1 - code % left) * step);
}

/* After the shapes come the alphabets that puzzles have by custom, for each N; then any box. */
size_t ndoku_make_test(uint64_t seed, uint64_t number, void *cases) {
    enum { SIZES = LARGEST_N - LEAST_N + 1 };
    static const char *const customary[] = {PLAINEST_FIRST, LEGAL_SYMBOLS, LETTERS DIGITS};
    struct random random = random_sequence(~seed, number);
    struct ndoku_case *box = cases;
    uint64_t later = number - COUNT_OF(shapes);
    if (number < COUNT_OF(shapes)) {
        *box = draw(&shapes[number], &random);
        if (shapes[number].order == BY_SEED)
            permute_by_seed(box, seed);
    } else if (later < SIZES * COUNT_OF(customary)) {
        *box = draw(&(struct shape){(uint8_t)(LEAST_N + later % SIZES), customary[later / SIZES],
                                    FIRST, SHUFFLED, "", false},
                    &random);
    } else {
        *box = draw_any(&random);
    }
    return 1;
}

void ndoku_make_varied(const struct recipe *recipe, struct position position, void *one) {
    struct random random = random_at(recipe, position);
    *(struct ndoku_case *)one = draw_any(&random);
}

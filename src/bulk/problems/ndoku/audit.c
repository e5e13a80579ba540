#include <inttypes.h>
#include <stdio.h>

#include "bulk/problems/auditor.h"
#include "bulk/problems/ndoku/ndoku.h"

/* Each solver reads the box, and rotates it for each row. A mutant gets one of these wrong. */

static size_t shift_for_three(size_t n, size_t row) {
    return row % n * 3 + row / n;
}

static size_t shift_for_two(size_t n, size_t row) {
    return row % n * n + row / 2;
}

static size_t shift_by_mask(size_t n, size_t row) {
    return (row & (n - 1)) * n + row / n;
}

static size_t shift_by_parity(size_t n, size_t row) {
    return row % n * n + row / n % 2;
}

static void sort_symbols(struct ndoku_case *box) {
    struct ndoku_case given = *box;
    char *next = box->symbols;
    for (int symbol = '0'; symbol <= 'z'; symbol++)
        if (memchr(given.symbols, symbol, side_of(box)))
            *next++ = (char)symbol;
}

static void assume_one_upwards(struct ndoku_case *box) {
    memcpy(box->symbols, PLAINEST_FIRST, side_of(box));
}

/* `range` is the first and the last symbol that the solver knows. */
static void lose_outside(struct ndoku_case *box, const char *range) {
    for (size_t i = 0; i < side_of(box); i++)
        if (box->symbols[i] < range[0] || box->symbols[i] > range[1])
            box->symbols[i] = '?';
}

/* A row of digits goes through a number, and comes back without its leading zero. */
static void read_numbers(struct ndoku_case *box) {
    for (char *row = box->symbols; row < box->symbols + side_of(box); row += box->n) {
        uint64_t number;
        char printed[24] = "";
        if (span_to_number((struct span){row, box->n}, &number)) {
            (void)snprintf(printed, sizeof printed, "%" PRIu64, number);
            memcpy(row, printed, box->n);
        }
    }
}

/* Whether a row is digits, one of `letters`, and then from `least` to `most` digits. */
static bool is_number_with(struct span row, const char *letters, size_t least, size_t most) {
    size_t at = 0;
    while (at < row.size && is_digit(row.data[at]))
        at++;
    if (at == 0 || at == row.size || !strchr(letters, row.data[at]))
        return false;
    struct span rest = span_after(row, at + 1);
    uint64_t number;
    return rest.size >= least && rest.size <= most &&
           (rest.size == 0 || span_to_number(rest, &number));
}

static bool has_exponent(struct span row) {
    return is_number_with(row, "E", 1, LARGEST_N);
}

static bool has_suffix(struct span row) {
    return is_number_with(row, "DFL", 0, 0);
}

static bool is_hexadecimal(struct span row) {
    bool is = row.size > 2 && span_starts_with(row, "0X");
    for (size_t i = 2; is && i < row.size; i++)
        is = row.data[i] <= 'F';
    return is;
}

static bool is_above_int(struct span row) {
    return row.size == 6 && memcmp(row.data, "ZIK0ZJ", 6) > 0; /* 2^31 - 1 in base 36 */
}

static bool is_infinity(struct span row) {
    return span_equals(row, span_of("INF"));
}

static bool is_keyword(struct span row) {
    return span_equals(row, span_of("TRUE")) || span_equals(row, span_of("FALSE")) ||
           span_equals(row, span_of("NA"));
}

static bool has_row(const struct ndoku_case *box, bool (*fits)(struct span row)) {
    for (size_t row = 0; row < box->n; row++)
        if (fits((struct span){box->symbols + row * box->n, box->n}))
            return true;
    return false;
}

static bool is_ascending(const struct ndoku_case *box) {
    for (size_t i = 1; i < side_of(box); i++)
        if (box->symbols[i] < box->symbols[i - 1])
            return false;
    return true;
}

static void assume_when_ascending(struct ndoku_case *box) {
    if (is_ascending(box))
        assume_one_upwards(box);
}

static void assume_run_from_ends(struct ndoku_case *box) {
    size_t last = side_of(box) - 1;
    for (size_t i = 0; box->symbols[last] == box->symbols[0] + (int)last && i < last; i++)
        box->symbols[i] = (char)(box->symbols[0] + (int)i);
}

/* A shift by 32 or more wraps round, so 0 and P, or 1 and Q, become one symbol. */
static void search_with_32_bits(struct ndoku_case *box) {
    for (size_t i = 0; box->n <= 3 && i < side_of(box); i++)
        if (memchr(box->symbols, box->symbols[i] - 32, side_of(box)))
            box->symbols[i] = '?';
}

static void assume_classic_order(struct ndoku_case *box) {
    if (box->n == 2 && strspn(box->symbols, "1234") == 4)
        assume_one_upwards(box);
}

static void trust_first_row(struct ndoku_case *box) {
    uint64_t number;
    if (span_to_number((struct span){box->symbols, box->n}, &number))
        lose_outside(box, "09");
}

static void read_box_as_number(struct ndoku_case *box) {
    uint64_t number;
    if (box->symbols[0] == '0' &&
        span_to_number((struct span){box->symbols, side_of(box)}, &number))
        lose_outside(box, "1Z");
}

static void strip_n(struct ndoku_case *box) {
    if (box->symbols[0] == '0' + box->n)
        box->symbols[0] = '?';
}

static void strip_last_zero(struct ndoku_case *box) {
    if (box->symbols[side_of(box) - 1] == '0')
        lose_outside(box, "1Z");
}

static const struct {
    struct trait trait;
    void (*misread)(struct ndoku_case *box);
    const char *known_range; /* see lose_outside() */
    size_t room;             /* for symbols; 0 if it has enough */
    size_t (*shift)(size_t n, size_t row);
    bool (*loses_row)(struct span row); /* it reads such a row as a value, and prints that */
} mutants[] = {
    {{"shift-for-three", "shifts each row by 3, as in Sudoku"}, .shift = shift_for_three},
    {{"shift-for-two", "starts a new band every 2 rows, as in the sample"}, .shift = shift_for_two},
    {{"shift-by-mask", "takes r mod N with a bit mask"}, .shift = shift_by_mask},
    {{"shift-by-parity", "has two shifts for the bands, and alternates"}, .shift = shift_by_parity},
    {{"sorted-box", "keeps the symbols in a set, which sorts them"}, .misread = sort_symbols},
    {{"own-alphabet", "ignores the box and counts from 1"}, .misread = assume_one_upwards},
    {{"digits-only", "turns a symbol into a number by subtracting '0'"}, .known_range = "09"},
    {{"letters-only", "turns a symbol into a number by subtracting 'A'"}, .known_range = "AZ"},
    {{"hexadecimal", "knows letters up to F"}, .known_range = "0F"},
    {{"32-bit-set", "keeps the 36 symbols in a 32-bit mask"}, .known_range = "0V"},
    {{"no-z", "loops while c < 'Z'"}, .known_range = "0Y"},
    {{"zero-is-blank", "takes the symbol 0 for an empty cell"}, .known_range = "1Z"},
    {{"rows-as-numbers", "reads a row of digits as a number"}, .misread = read_numbers},
    {{"room-for-25", "has room for N = 5"}, .room = 25},
    {{"room-for-9", "has room for a 9x9 grid"}, .room = 9},
    {{"exponent", "reads a row such as 1E5 as a number"}, .loses_row = has_exponent},
    {{"type-suffix", "reads a row such as 12F or 12L as a number"}, .loses_row = has_suffix},
    {{"hex-prefix", "reads a row such as 0X1 as a number"}, .loses_row = is_hexadecimal},
    {{"base-36", "packs a row into an int, in base 36"}, .loses_row = is_above_int},
    {{"infinity", "reads the row INF as a number"}, .loses_row = is_infinity},
    {{"keyword", "reads TRUE, FALSE or NA as a value"}, .loses_row = is_keyword},
    {{"box-as-number", "reads a box of digits as one number"}, .misread = read_box_as_number},
    {{"first-row-decides", "expects only digits after a row of digits"},
     .misread = trust_first_row},
    {{"ascending-is-plain", "takes an ascending box to count from 1"},
     .misread = assume_when_ascending},
    {{"stored-4x4", "prints a stored grid for the symbols 1 to 4"},
     .misread = assume_classic_order},
    {{"ends-mean-run", "takes a box that starts and ends like a run for that run"},
     .misread = assume_run_from_ends},
    {{"small-search-bits", "searches up to N = 3 with bit c - '0' of 32 for a symbol"},
     .misread = search_with_32_bits},
    {{"strips-n", "strips the digit N from the start of the text"}, .misread = strip_n},
    {{"strips-zero", "strips a 0 from the end of the text"}, .misread = strip_last_zero},
};

static size_t mutant_count(void) {
    return COUNT_OF(mutants);
}

static struct trait mutant(size_t index) {
    return mutants[index].trait;
}

/* Runs the mutant, and judges its grid as any other. */
static bool kills(const struct ndoku_case *box, size_t index) {
    struct ndoku_case read = *box;
    char grid[LARGEST_GRID];
    size_t side = side_of(box);
    if (mutants[index].loses_row)
        return has_row(box, mutants[index].loses_row);
    if (mutants[index].misread)
        mutants[index].misread(&read);
    if (mutants[index].known_range)
        lose_outside(&read, mutants[index].known_range);
    if (mutants[index].room > 0)
        memset(read.symbols + mutants[index].room, '?', MOST_SYMBOLS - mutants[index].room);
    if (!mutants[index].shift && memcmp(read.symbols, box->symbols, side) == 0)
        return false; /* the mistake did not come into play */
    size_t (*shift)(size_t n, size_t row) = mutants[index].shift ? mutants[index].shift : row_shift;
    for (size_t row = 0; row < side; row++)
        put_rotated(&read, shift(box->n, row) % side, grid + row * side);
    return ndoku_find_flaw(box, grid).kind != FLAW_NONE;
}

enum alphabet { ONLY_DIGITS, ONLY_LETTERS, BOTH, ALPHABETS };
enum {
    SIZES = LARGEST_N - LEAST_N + 1,
    GOAL_ZERO = SIZES + ALPHABETS,
    GOAL_Z,
    GOAL_NUMBER,
    GOAL_ASCENDING,
    GOAL_COUNT
};

static struct trait goal(size_t index) {
    static const struct trait goals[GOAL_COUNT] = {
        {"N=2", "no case has N = 2"},
        {"N=3", "no case has N = 3"},
        {"N=4", "no case has N = 4"},
        {"N=5", "no case has N = 5"},
        {"N=6", "no case has N = 6"},
        {"alphabet=digits", "no case has only digits"},
        {"alphabet=letters", "no case has only letters"},
        {"alphabet=mixed", "no case has both digits and letters"},
        {"symbol=0", "no case has the symbol 0"},
        {"symbol=Z", "no case has the symbol Z"},
        {"row=number", "no case has a row that reads as a number with a letter, such as 1E5"},
        {"order=ascending", "no case has its symbols in ascending order"},
    };
    return goals[index];
}

static enum alphabet alphabet_of(const struct ndoku_case *box) {
    size_t digits = 0;
    for (size_t i = 0; i < side_of(box); i++)
        digits += is_digit(box->symbols[i]);
    if (digits == 0)
        return ONLY_LETTERS;
    return digits == side_of(box) ? ONLY_DIGITS : BOTH;
}

static void examine(const void *cases, size_t count, struct case_audit *findings) {
    for (const struct ndoku_case *box = cases; count > 0; count--, box++, findings++) {
        struct span symbols = {box->symbols, side_of(box)};
        *findings = (struct case_audit){.key = ndoku_key(box, BY_CASE),
                                        .class_key = ndoku_key(box, BY_CLASS),
                                        .answer = NO_COUNT,
                                        .completions = NO_COUNT,
                                        .across = (uint8_t)(box->n - LEAST_N),
                                        .down = (uint8_t)alphabet_of(box)};
        struct traits *goals = &findings->coverage.goals;
        traits_add_if(goals, findings->across, true);
        traits_add_if(goals, SIZES + findings->down, true);
        traits_add_if(goals, GOAL_ZERO, memchr(symbols.data, '0', symbols.size));
        traits_add_if(goals, GOAL_Z, memchr(symbols.data, 'Z', symbols.size));
        traits_add_if(goals, GOAL_NUMBER,
                      has_row(box, has_exponent) || has_row(box, is_hexadecimal));
        traits_add_if(goals, GOAL_ASCENDING, is_ascending(box));
        for (size_t i = 0; i < COUNT_OF(mutants); i++)
            traits_add_if(&findings->coverage.kills, i, kills(box, i));
    }
}

static bool is_ambiguous(const void *one, struct span cell) {
    (void)one;
    return cell.size > 0;
}

const struct auditor ndoku_auditor = {
    .mutant_count = mutant_count,
    .mutant = mutant,
    .goal_count = GOAL_COUNT,
    .goal = goal,
    .examine = examine,
    .is_ambiguous = is_ambiguous,
    .across = {"N", SIZES, (const char *const[]){"2", "3", "4", "5", "6"}},
    .down = {"alphabet", ALPHABETS, (const char *const[]){"digits", "letters", "mixed"}},
    .box_side = LARGEST_N, /* the puzzle is one box */
};

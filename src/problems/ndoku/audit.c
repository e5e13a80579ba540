#include "base/hash.h"
#include "problems/ndoku/mutants.h"
#include "problems/ndoku/ndoku.h"

enum alphabet { ONLY_DIGITS, ONLY_LETTERS, BOTH, ALPHABETS };
enum { SIZES = LARGEST_N - LEAST_N + 1, GOAL_ZERO = SIZES + ALPHABETS, GOAL_Z, GOAL_COUNT };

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

/* Relabelling turns any box into any other of its size, so N alone is the class. */
static void examine(const void *cases, size_t count, struct finding *findings) {
    for (const struct ndoku_case *box = cases; count > 0; count--, box++, findings++) {
        struct span symbols = {box->symbols, side_of(box)};
        *findings = (struct finding){.key = hash_name(symbols),
                                     .class_key = box->n,
                                     .across = (uint8_t)(box->n - LEAST_N),
                                     .down = (uint8_t)alphabet_of(box)};
        findings->coverage.goals = 1U << findings->across | 1U << (SIZES + findings->down) |
                                   (memchr(symbols.data, '0', symbols.size) ? 1U << GOAL_ZERO : 0) |
                                   (memchr(symbols.data, 'Z', symbols.size) ? 1U << GOAL_Z : 0);
        for (size_t i = 0; i < ndoku_mutant_count(); i++)
            findings->coverage.kills |= (uint64_t)ndoku_kills(box, i) << i;
    }
}

static bool is_ambiguous(const void *one, struct span cell) {
    (void)one;
    return cell.size > 0;
}

const struct auditor ndoku_auditor = {
    .mutant_count = ndoku_mutant_count,
    .mutant = ndoku_mutant,
    .goal_count = GOAL_COUNT,
    .goal = goal,
    .examine = examine,
    .is_ambiguous = is_ambiguous,
    .across = {"N", SIZES, (const char *const[]){"2", "3", "4", "5", "6"}},
    .down = {"alphabet", ALPHABETS, (const char *const[]){"digits", "letters", "mixed"}},
};

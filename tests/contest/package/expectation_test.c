#include "contest/package/package.h"

#include "harness/test.h"

/* A digit for each set of verdicts: none, W, T, R, W+T, W+R, T+R, a compile error. */
static void expect_holds(const char *solution, bool is_icpc_2025, const char *expected, int line) {
    enum {
        W = VERDICT_BIT(VERDICT_WRONG_ANSWER),
        T = VERDICT_BIT(VERDICT_TIME_LIMIT),
        R = VERDICT_BIT(VERDICT_MEMORY_LIMIT),
        ALWAYS = VERDICT_BIT(VERDICT_OK) | VERDICT_BIT(VERDICT_BAD_INPUT),
    };
    static const unsigned sets[] = {0,     W,     T,     R,
                                    W | T, W | R, T | R, VERDICT_BIT(VERDICT_COMPILE_ERROR)};
    char found[COUNT_OF(sets) + 1] = "";
    struct expectation expectation = expectation_of_path(span_of(solution), is_icpc_2025);
    for (size_t i = 0; i < COUNT_OF(sets); i++) {
        bool holds = !expectation.rules->required || sets[i] & expectation.rules->required;
        for (enum verdict verdict = 0; verdict < VERDICT_COUNT; verdict++)
            holds &= !((sets[i] | ALWAYS) & VERDICT_BIT(verdict)) ||
                     rule_permits(expectation.rules, verdict);
        found[i] = holds ? '1' : '0';
    }
    test_expect_text(found, expected, false, __FILE__, line);
}

#define EXPECT_HOLDS(solution, legacy, icpc_2025)                                                  \
    (expect_holds(solution, false, legacy, __LINE__),                                              \
     expect_holds(solution, true, icpc_2025, __LINE__))

TEST(expectation, follows_the_package_format) {
    EXPECT_HOLDS("accepted/a.c", "10000000", "10000000");
    EXPECT_HOLDS("wrong_answer/a.c", "01000000", "01000000");
    EXPECT_HOLDS("time_limit_exceeded/a.c", "00101000", "00100000");
    EXPECT_HOLDS("run_time_error/a.c", "00010110", "00010000");
    EXPECT_HOLDS("rejected/a.c", "01111110", "01111110");
    EXPECT_HOLDS("brute_force/a.c", "00110010", "00110010");
}

TEST(expectation, is_that_of_the_innermost_folder_with_a_known_name) {
    EXPECT_HOLDS("rejected/accepted/team/a.c", "10000000", "10000000");
    EXPECT_HOLDS("not_rejected/wrong_answer", "10000000", "10000000");
}

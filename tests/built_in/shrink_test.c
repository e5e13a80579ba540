#include "built_in/built_in.h"
#include "bulk/problems/generator.h"
#include "harness/boards.h"
#include "harness/test.h"

/* It fails on at least `least` cases, among which some case has a k of 3 or more and two clues. */
struct bug {
    size_t least;
    size_t attempts;
};

static enum attempt attempt(void *context, const void *cases, size_t count) {
    struct bug *bug = context;
    bug->attempts++;
    for (const struct sudoku_case *one = cases;
         count >= bug->least && one < (const struct sudoku_case *)cases + count; one++)
        if (one->k >= 3 && clue_count(one->puzzle) >= 2)
            return ATTEMPT_FAILS;
    return ATTEMPT_PASSES;
}

TEST(shrink, reaches_the_least_input_in_few_attempts) {
    const struct problem *problem = problem_named(span_of("meta-sudoku"));
    struct recipe recipe = {.profile = &problem->generator->profiles[1], .seed = 1};
    for (size_t least = 1; least < MOST_CASES; least = least * 10 + 1) {
        struct bug bug = {least, 0};
        struct buffer cases = {0};
        generate(problem, &recipe, (struct position){0, 0},
                 buffer_push(&cases, MOST_CASES * problem->case_size), MOST_CASES);
        EXPECT(shrink_cases(problem, &cases, attempt, &bug));
        unsigned total_k = 0;
        unsigned clues = 0;
        for (size_t i = 0; i < BUFFER_COUNT(&cases, struct sudoku_case); i++) {
            total_k += BUFFER_ITEMS(&cases, struct sudoku_case)[i].k;
            clues += clue_count(BUFFER_ITEMS(&cases, struct sudoku_case)[i].puzzle);
        }
        EXPECT_EQUAL(BUFFER_COUNT(&cases, struct sudoku_case), least);
        EXPECT(total_k == 3 && clues == 2);
        EXPECT(bug.attempts < 300);
        buffer_free(&cases);
    }
}

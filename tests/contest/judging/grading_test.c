/* A test's result is a letter, with its points if it passes: "." is 1, a digit is that many, and
 * "W", "T", "R" and "J" are verdicts. */
#include "contest/judging/grading.h"

#include "harness/test.h"
#include "support/base/random.h"

enum { MOST_GROUPS = 16, MOST_TESTS = 128 };

struct tree {
    struct package package;
    struct test_group groups[MOST_GROUPS];
    struct group_link links[2 * MOST_GROUPS + MOST_TESTS];
    size_t link_count;
    struct test_group *owners[MOST_TESTS];
    struct score tests[MOST_TESTS];
    size_t test_count;
};

static void append_link(struct tree *tree, const struct group_link **list, struct group_link link) {
    while (*list)
        list = (const struct group_link **)&(*list)->next;
    tree->links[tree->link_count] = link;
    *list = &tree->links[tree->link_count++];
}

static struct test_group *new_group(struct tree *tree, struct test_group rules) {
    size_t index = group_count(&tree->package);
    struct test_group *group = &tree->groups[index];
    *group = rules;
    group->index = index;
    buffer_append(&tree->package.groups, &group, sizeof(struct test_group *));
    if (group->parent)
        append_link(tree, &group->parent->members, (struct group_link){.group = group});
    return group;
}

static void new_test(struct tree *tree, struct test_group *group, char letter) {
    struct score score = {VERDICT_OK, .points = is_digit(letter) ? letter - '0' : letter == '.'};
    score.verdict = letter == 'W'   ? VERDICT_WRONG_ANSWER
                    : letter == 'T' ? VERDICT_TIME_LIMIT
                    : letter == 'R' ? VERDICT_RUNTIME_ERROR
                                    : VERDICT_OK;
    tree->owners[tree->test_count] = group;
    tree->tests[tree->test_count] =
        letter == 'J' ? (struct score){VERDICT_JURY_ERROR, .points = NAN} : score;
    append_link(tree, &group->members, (struct group_link){.test = tree->test_count++});
}

/* It counts its members, so that each one that it is shown matters. */
static struct score count_members(void *context, const struct test_group *group,
                                  const struct score *members, size_t count) {
    (void)context, (void)group;
    return (struct score){count % 2 ? VERDICT_OK : members->verdict, .points = (double)count};
}

static void add_grades(struct buffer *out, const struct tree *tree) {
    struct score groups[MOST_GROUPS];
    grade_groups(&tree->package, tree->tests, (struct grader){.ask = count_members}, groups);
    for (size_t i = 0; i < group_count(&tree->package); i++)
        buffer_printf(out, "%s%s " POINTS, i > 0 ? ", " : "", verdict_name(groups[i].verdict),
                      groups[i].points);
}

TEST(grading, one_group_by_each_rule) {
    static const struct {
        struct test_group rules;
        const char *tests;
        const char *expected;
    } cases[] = {
        {{0}, "123", "ok 6"},
        {{0}, "1WRT3", "runtime-error 4"},
        {{.verdict_mode = FIRST_ERROR}, "1WR3", "wrong-answer 4"},
        {{.verdict_mode = ALWAYS_ACCEPT}, "WW", "ok 0"},
        {{.verdict_mode = ACCEPT_WITH_POINTS}, "0W", "wrong-answer 0"},
        {{.verdict_mode = ACCEPT_WITH_POINTS}, "W2", "ok 2"},
        {{.accepts_any = true}, "W0", "ok 0"},
        {{.accepts_any = true}, "WT", "time-limit 0"},
        {{.stops_at_failure = true}, "2WR3", "wrong-answer 2"},
        {{.stops_at_failure = true}, "2WJ", "wrong-answer 2"},
        {{.verdict_mode = ALWAYS_ACCEPT}, "2J", "jury-error nan"},
        {{.aggregation = BY_AVERAGE}, "11W", "wrong-answer 0.666667"},
        {{.aggregation = BY_MINIMUM}, "537", "ok 3"},
        {{.aggregation = BY_MAXIMUM}, "5W7", "wrong-answer 7"},
        {{.aggregation = ALL_OR_NOTHING, .highest = 30}, "..", "ok 30"},
        {{.aggregation = ALL_OR_NOTHING, .highest = 30}, ".W", "wrong-answer 0"},
        {{.ignores_sample = true}, "W4", "ok 4"},
        {{.has_grader = true, .stops_at_failure = true}, "..W.", "ok 3"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct tree tree = {0};
        AUTO_FREE(buffer) found = {0};
        struct test_group *whole = new_group(&tree, cases[i].rules);
        for (const char *letter = cases[i].tests; *letter; letter++)
            new_test(&tree, whole, *letter);
        add_grades(&found, &tree);
        EXPECT_TEXT(buffer_text(&found), cases[i].expected);
        buffer_free(&tree.package.groups);
    }
}

static void grow(struct tree *tree, struct test_group *parent, struct random *random) {
    struct test_group rules = {.parent = parent, .highest = 10};
    rules.stops_at_failure = random_below(random, 2);
    rules.has_grader = random_below(random, 10) == 0;
    rules.aggregation = random_below(random, ALL_OR_NOTHING + 1);
    rules.verdict_mode = random_below(random, random_below(random, 2) ? 2 : ACCEPT_WITH_POINTS + 1);
    rules.accepts_any = random_below(random, 8) == 0;
    struct test_group *group = new_group(tree, rules);
    for (unsigned left = random_between(random, 1, 5); left > 0; left--)
        if (group_count(&tree->package) < MOST_GROUPS && random_below(random, 3) == 0)
            grow(tree, group, random);
        else
            new_test(tree, group, "0123456789WTR"[random_below(random, 13)]);
}

/* As in 2025-09 and Polygon: the groups of the whole may require others, and it judges them all. */
static void grow_with_requirements(struct tree *tree, struct random *random) {
    struct test_group *whole = new_group(tree, (struct test_group){0});
    unsigned count = random_between(random, 2, 8);
    uint8_t order[] = {1, 2, 3, 4, 5, 6, 7, 8};
    random_shuffle(random, order, count);
    for (unsigned i = 0; i < count; i++) {
        struct test_group rules = {.parent = whole, .verdict_mode = FIRST_ERROR};
        rules.stops_at_failure = random_below(random, 2);
        struct test_group *group = new_group(tree, rules);
        for (unsigned left = random_between(random, 1, 3); left > 0; left--)
            new_test(tree, group, "123456789W"[random_below(random, 10)]);
    }
    for (unsigned i = 1; i < count; i++)
        if (random_below(random, 3) > 0)
            append_link(
                tree, &tree->groups[order[i]].requirements,
                (struct group_link){.group = &tree->groups[order[random_below(random, i)]]});
}

TEST(grading, the_tests_that_are_needed_give_the_same_scores_as_all) {
    size_t skipped = 0;
    for (uint64_t seed = 0; seed < 4000; seed++) {
        struct random random = random_sequence(30, seed);
        struct tree tree = {0};
        atomic_bool has_failure[MOST_GROUPS] = {0};
        AUTO_FREE(buffer) of_all = {0};
        AUTO_FREE(buffer) of_needed = {0};
        if (seed % 2)
            grow(&tree, NULL, &random);
        else
            grow_with_requirements(&tree, &random);
        add_grades(&of_all, &tree);
        for (size_t i = 0; i < tree.test_count; i++) {
            bool is_needed = is_needed_for_score(tree.owners[i], has_failure);
            follow_result(tree.owners[i], !is_needed || tree.tests[i].verdict == VERDICT_OK,
                          has_failure);
            if (!is_needed)
                tree.tests[i] = (struct score){VERDICT_NOT_JUDGED, .points = NAN};
            skipped += !is_needed;
        }
        add_grades(&of_needed, &tree);
        buffer_free(&tree.package.groups);
        if (!EXPECT_TEXT(buffer_text(&of_needed), buffer_text(&of_all)))
            return;
    }
    EXPECT(skipped > 4000);
}

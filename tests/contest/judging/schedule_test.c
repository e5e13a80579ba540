/*
 * The scheduler's rules, with no process. A solution's name is its script, with a letter for each
 * test: "." passes in 10 ms, a digit passes in that many tenths of a second, "W" is wrong, "R"
 * crashes, "t" takes 1.2 s, "T" runs until it is stopped, and "M" lacks a tool.
 */
#include "contest/judging/schedule.h"
#include "harness/test.h"
#include "support/base/clock.h"
#include "support/base/path.h"

enum { MS = 1000 * 1000, MOST_TESTS = 8 };

struct fake {
    struct launchers launchers;
    struct toolchain toolchain;
    struct jury_options options;
    struct package package;
    struct contest contest;
    struct buffer rows; /* a letter for each, and a space before each solution */
    const struct solution *last;
};

static atomic_uint starts;

static uint64_t ms_of(char letter) {
    if (is_digit(letter))
        return (uint64_t)(letter - '0') * 100;
    return letter == 't' ? 1200 : letter == 'T' ? 1000 * 1000 : 10;
}

static bool run_script(const struct test_run *run, struct result *result, struct error *error) {
    (void)error;
    char letter = path_base(span_of(run->solution->sources->name)).data[run->test->first_case - 1];
    uint64_t ns = smaller(ms_of(letter) * MS, larger(run->limits.cpu_ns, run->margin_ns) + 1);
    starts++;
    result->usage = (struct file_usage){.has_started = true, .largest.cpu_ns = ns};
    result->outcome.lacks_tool = letter == 'M';
    result->outcome.verdict = ns > run->limits.cpu_ns ? VERDICT_TIME_LIMIT
                              : letter == 'W'         ? VERDICT_WRONG_ANSWER
                              : letter == 'R'         ? VERDICT_RUNTIME_ERROR
                              : letter == 'M'         ? VERDICT_NOT_JUDGED
                                                      : VERDICT_OK;
    return true;
}

static bool note_row(void *context, const struct contest_row *row, struct error *error) {
    (void)error;
    struct fake *fake = context;
    if (fake->last && fake->last != row->solution)
        buffer_putc(&fake->rows, ' ');
    fake->last = row->solution;
    buffer_putc(&fake->rows, ".WTLORCIABJM"[row->outcome->verdict]);
    return true;
}

static struct judged_problem *problem_of(struct fake *fake) {
    return judged_at(&fake->contest, 0);
}

static struct solution *solution_of(struct fake *fake, size_t index) {
    return solution_at(problem_of(fake), index);
}

/* `seconds` is the limit that the package states, or 0. The names end with NULL. */
static void set_up(struct fake *fake, unsigned threads, double seconds, const char *const *names) {
    static const atomic_bool never;
    static struct launcher launchers[MOST_TESTS];
    *fake = (struct fake){.launchers = {.items = launchers, .count = threads},
                          .toolchain = {.launchers = &fake->launchers, .cancel = &never},
                          .package.limits = {.seconds = seconds,
                                             .accepted_margin = 2,
                                             .slow_margin = 1.5,
                                             .resolution = 0.5,
                                             .passes = 1}};
    fake->contest = contest_of(&fake->toolchain, &fake->options);
    fake->contest.run_test = run_script;
    struct judged_problem *problem =
        contest_add_problem(&fake->contest, jury_of(&fake->package, true, &fake->options));
    for (size_t i = 0; i < path_base(span_of(*names)).size; i++)
        contest_add_part(&fake->contest, problem,
                         (struct test_part){.name = span_of("test"),
                                            .is_first = true,
                                            .can_run = true,
                                            .test = {.first_case = i + 1, .case_count = 1}});
    for (; *names; names++) {
        struct solution *solution = buffer_push(&problem->solutions, sizeof *solution);
        struct sources *sources = arena_push(&fake->contest.memory, sizeof *sources);
        sources->name = *names;
        solution->own.sources = sources;
        solution->expectation = expectation_of_path(span_of(*names), true);
        solution->is_reported = true;
    }
    for (size_t i = 0; i < solution_count(problem); i++)
        solution_at(problem, i)->program = &solution_at(problem, i)->own;
    starts = 0;
}

#define SET_UP(fake, threads, seconds, ...)                                                        \
    set_up(fake, threads, seconds, (const char *const[]){__VA_ARGS__, NULL})

static const char *rows_of(struct fake *fake, struct schedule schedule) {
    struct error error;
    schedule.context = fake;
    schedule.take_row = note_row;
    EXPECT(derive_time_limits(&fake->contest, NULL, &error) &&
           contest_run(&fake->contest, &schedule, &error));
    return buffer_text(&fake->rows);
}

static void tear_down(struct fake *fake) {
    contest_free(&fake->contest);
    buffer_free(&fake->rows);
}

static const struct schedule every_test = {.once_settled = RUNS_WITH_ROWS};
static const struct schedule first_failure = {.once_settled = RUNS_NO_MORE};

TEST(schedule, rows_come_in_one_order_for_any_number_of_threads) {
    for (unsigned threads = 1; threads <= MOST_TESTS; threads++) {
        struct fake fake;
        SET_UP(&fake, threads, 1, "accepted/....", "wrong_answer/.W.W", "accepted/.R.T");
        EXPECT_TEXT(rows_of(&fake, every_test), ".... .W.W .R.T");
        EXPECT_EQUAL(standing_of(solution_of(&fake, 1)), AS_EXPECTED);
        EXPECT_EQUAL(standing_of(solution_of(&fake, 2)), NOT_AS_EXPECTED);
        EXPECT_EQUAL(solution_of(&fake, 2)->unexpected.test, 1);
        tear_down(&fake);
        SET_UP(&fake, threads, 1, "accepted/....", "wrong_answer/.W.W", "accepted/.R.T");
        EXPECT_TEXT(rows_of(&fake, first_failure), ".... .W .R");
        tear_down(&fake);
    }
}

TEST(schedule, a_solution_stops_once_its_expectation_is_settled) {
    struct fake fake;
    SET_UP(&fake, 1, 1, "wrong_answer/.RW.", "rejected/.R.W", "wrong_answer/....", "accepted/.M..");
    EXPECT_TEXT(rows_of(&fake, first_failure), ".R .R .... .M");
    EXPECT_EQUAL(starts, 10);
    EXPECT_EQUAL(standing_of(solution_of(&fake, 0)), NOT_AS_EXPECTED);
    EXPECT_EQUAL(standing_of(solution_of(&fake, 1)), AS_EXPECTED);
    EXPECT_EQUAL(standing_of(solution_of(&fake, 2)), NOT_AS_EXPECTED);
    EXPECT_EQUAL(standing_of(solution_of(&fake, 3)), UNDECIDED);
    EXPECT_EQUAL(verdict_of(solution_of(&fake, 3)), VERDICT_NOT_JUDGED);
    tear_down(&fake);
}

TEST(schedule, a_solution_may_run_on_without_rows) {
    struct fake fake;
    SET_UP(&fake, 2, 1, "wrong_answer/W..W", "wrong_answer/.W..");
    EXPECT_TEXT(rows_of(&fake, (struct schedule){.once_settled = RUNS_WITHOUT_ROWS}), "W .W");
    EXPECT_EQUAL(solution_of(&fake, 0)->by_test[3].verdict, VERDICT_WRONG_ANSWER);
    EXPECT_EQUAL(sole_rejecting_test(problem_of(&fake), solution_of(&fake, 0)), NOT_FOUND);
    EXPECT_EQUAL(sole_rejecting_test(problem_of(&fake), solution_of(&fake, 1)), 1);
    tear_down(&fake);
}

TEST(schedule, a_slow_solution_goes_on_until_it_misses_the_limit_by_the_margin) {
    struct fake fake;
    SET_UP(&fake, 1, 1, "time_limit_exceeded/ttTT", "time_limit_exceeded/t...");
    EXPECT_TEXT(
        rows_of(&fake, (struct schedule){.once_settled = RUNS_NO_MORE, .is_verifying = true}),
        "TTT T...");
    EXPECT_EQUAL(whole_ms(solution_of(&fake, 0)->slowest_ns), 1500);
    EXPECT_EQUAL(whole_ms(solution_of(&fake, 1)->slowest_ns), 1200);
    tear_down(&fake);
}

TEST(schedule, in_verify_a_solution_runs_on_while_a_later_test_could_break_its_expectation) {
    for (unsigned threads = 1; threads <= 4; threads++) {
        struct fake fake;
        SET_UP(&fake, threads, 1, "wrong_answer/W.R.", "wrong_answer/.WW.", "rejected/.R.W",
               "time_limit_exceeded/.TR.", "time_limit_exceeded/WTR.");
        EXPECT_TEXT(
            rows_of(&fake, (struct schedule){.once_settled = RUNS_NO_MORE, .is_verifying = true}),
            "W.R .WW. .R .T W");
        EXPECT_EQUAL(standing_of(solution_of(&fake, 0)), NOT_AS_EXPECTED);
        tear_down(&fake);
    }
}

/* Twice 0.7 s is 1.4 s, and the next multiple of 0.5 s is 1.5 s. */
TEST(schedule, a_limit_is_derived_from_the_accepted_solutions_which_run_only_once) {
    struct fake fake;
    SET_UP(&fake, 2, 0, "accepted/127", "accepted/.3.", "wrong_answer/9tW");
    EXPECT_TEXT(rows_of(&fake, every_test), "... ... ..W");
    EXPECT_EQUAL(problem_of(&fake)->jury.limits.cpu_ns, 1500 * MS);
    EXPECT(problem_of(&fake)->jury.has_derived_limit);
    EXPECT_EQUAL(starts, 9);
    tear_down(&fake);
}

TEST(schedule, a_solution_of_another_shard_sets_the_limit_and_gets_no_row) {
    struct fake fake;
    SET_UP(&fake, 1, 0, "accepted/.5", "time_limit_exceeded/tT");
    solution_of(&fake, 0)->is_reported = false;
    EXPECT_TEXT(rows_of(&fake, every_test), ".T");
    EXPECT_EQUAL(problem_of(&fake)->jury.limits.cpu_ns, 1500 * MS);
    tear_down(&fake);
}

TEST(schedule, an_accepted_solution_that_never_ends_is_timed_once_and_sets_no_limit) {
    struct fake fake;
    SET_UP(&fake, 1, 0, "accepted/TTT");
    EXPECT_TEXT(rows_of(&fake, first_failure), "T");
    EXPECT(!problem_of(&fake)->jury.has_derived_limit);
    EXPECT_EQUAL(starts, 2);
    tear_down(&fake);
}

TEST(schedule, a_link_to_a_test_is_not_run_again) {
    struct fake fake;
    SET_UP(&fake, 1, 1, "accepted/.W", "wrong_answer/W.");
    part_at(problem_of(&fake), 0)->original = part_at(problem_of(&fake), 1)->original = 1;
    EXPECT_TEXT(rows_of(&fake, every_test), ".. WW");
    EXPECT_EQUAL(starts, 2);
    tear_down(&fake);
}

TEST(schedule, a_solution_that_does_not_build_gets_one_row) {
    struct fake fake;
    SET_UP(&fake, 2, 1, "wrong_answer/WWW", "accepted/...");
    solution_of(&fake, 0)->own.outcome.verdict = VERDICT_COMPILE_ERROR;
    EXPECT_TEXT(rows_of(&fake, every_test), "C ...");
    EXPECT_EQUAL(standing_of(solution_of(&fake, 0)), NOT_AS_EXPECTED);
    EXPECT_EQUAL(starts, 3);
    tear_down(&fake);
}

TEST(schedule, the_parts_of_a_test_make_one_row_in_which_a_fault_comes_first) {
    struct fake fake;
    SET_UP(&fake, 2, 1, "accepted/..", "accepted/.W");
    struct test_part second = {.can_run = true, .test = {.first_case = 1, .case_count = 1}};
    contest_add_part(&fake.contest, problem_of(&fake), second);
    EXPECT_TEXT(rows_of(&fake, every_test), ".. .W");
    EXPECT_EQUAL(starts, 6);
    tear_down(&fake);

    SET_UP(&fake, 2, 1, "accepted/.W");
    contest_add_part(&fake.contest, problem_of(&fake),
                     (struct test_part){.fault = &(struct outcome){.verdict = VERDICT_BAD_INPUT}});
    EXPECT_TEXT(rows_of(&fake, every_test), ".B");
    tear_down(&fake);
}

struct counted_stream {
    struct test_stream stream;
    size_t count;
    size_t most_ahead; /* of the starts */
};

static bool give_part(struct test_stream *stream, struct streamed_part *out, bool *is_over,
                      struct error *error) {
    (void)error;
    struct counted_stream *self = (struct counted_stream *)stream;
    self->most_ahead = larger(self->most_ahead, self->count - starts);
    *is_over = self->count == 1000;
    out->part = (struct test_part){.name = span_of("test"),
                                   .is_first = true,
                                   .is_last = true,
                                   .can_run = true,
                                   .test.first_case = self->count++ % 2 + 1};
    return true;
}

TEST(schedule, a_stream_is_read_no_further_ahead_than_the_workers_need) {
    struct fake fake;
    struct counted_stream tests = {.stream.next = give_part};
    SET_UP(&fake, 4, 1, "accepted/.W");
    problem_of(&fake)->stream = &tests.stream;
    const char *rows = rows_of(&fake, every_test);
    EXPECT_EQUAL(strlen(rows), 1000);
    EXPECT(!strstr(rows, "..") && !strstr(rows, "WW"));
    EXPECT(tests.most_ahead <= 4);
    tear_down(&fake);
}

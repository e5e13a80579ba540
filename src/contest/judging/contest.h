/* Problems with their juries, tests and solutions, and how each solution did on each test. */
#ifndef CONTEST_JUDGING_CONTEST_H
#define CONTEST_JUDGING_CONTEST_H

#include "contest/judging/grading.h"
#include "contest/judging/runner.h"
#include "contest/package/packages.h"
#include "support/base/arena.h"

/* What one start gets: a whole test, or as much of a larger built-in one as is a legal input. */
struct test_part {
    struct span name; /* of the test; a NUL follows it */
    size_t own_name;  /* where the part of that starts which the user did not type */
    size_t number;    /* of the test in its problem */
    bool is_first;
    bool is_last;
    bool can_run;
    struct jury_test test;
    uint64_t digest;             /* that of a test is the sum over its parts */
    const struct outcome *fault; /* bad-input or no-answer; or NULL. Cases before it can be run. */
    size_t
        original; /* one more than the index of the first of the parts that share its files; or 0 */
};

struct judged_test {
    struct span name;
    size_t first_part;
    size_t part_count;
    const char *key;             /* see rule_covers() */
    const struct outcome *fault; /* that of its first part with one; or ok */
};

/* A part with all that it points to. It must not be moved. */
struct streamed_part {
    struct test_part part;
    struct buffer name;
    struct spool input;
    struct spool answer;
    struct outcome fault;
};

/* Tests that are read one part at a time, and not kept. */
struct test_stream {
    /* Fills a zeroed part, or sets `*is_over`. */
    bool (*next)(struct test_stream *stream, struct streamed_part *part, bool *is_over,
                 struct error *error);
};

/* How one solution did on one test. */
struct test_verdict {
    bool is_set; /* it was run, or the test has a fault */
    uint8_t verdict;
    uint32_t cpu_ms;
    double points;
};

/* A test that a solution did not pass. */
struct failure {
    size_t test;            /* NOT_FOUND if it was never started */
    struct outcome outcome; /* ok if there is no such failure */
    struct evidence evidence;
};

/* In each of these states but the last, a solution also gets the tests that its score needs. */
enum solution_state {
    RUNS_WITH_ROWS,    /* it is started on each test, and each gets a row */
    RUNS_NAMED_TESTS,  /* it is as slow as expected, and gets only the tests that a rule names */
    RUNS_WITHOUT_ROWS, /* its expectation is settled, but each verdict is still wanted */
    RUNS_NO_MORE,
    CANNOT_RUN, /* for want of a tool */
};

struct solution {
    struct program *program; /* `own`, unless the command line gives it after "--" */
    struct program own;
    struct expectation expectation;
    bool is_reported; /* it is in this shard */

    struct test_verdict *by_test;
    unsigned verdicts;  /* a set */
    uint64_t rules_met; /* a bit for each rule of its expectation */
    uint64_t slowest_ns;
    uint64_t bounding_ns; /* its slowest start among those that the time limit must allow */
    uint64_t total_ns;
    bool has_made_files;
    struct failure first;      /* the first that counts against it */
    struct failure unexpected; /* the first that `forbidding_rule` forbids */
    const struct rule *forbidding_rule;
    struct failure undecided; /* the first test that gave no verdict */

    struct score *scores; /* by group, once it is graded; or NULL */
    const char *miss; /* what its scores are in place of those that `missed_rule` wants; or NULL */
    const struct rule *missed_rule;

    struct earlier_start *starts; /* by part: those that need not be made again */
    atomic_bool *has_failure;     /* by group, while its score needs tests; or NULL */
    _Atomic enum solution_state state;

    struct outcome broken;       /* by --strengthen; ok if it was not */
    size_t breaking_number;      /* among the new tests */
    struct buffer breaking_test; /* the name under which that was written; empty if it was not */
};

struct judged_problem {
    const struct package *package;  /* or NULL */
    const struct problem *built_in; /* once a test shows which; opaque to contest/ */
    struct jury jury;
    bool is_graded; /* its first tests are all those of its package, and their groups are scored */
    struct buffer tests;
    struct buffer parts;
    struct test_stream *stream; /* replaces those two, for one solution; or NULL */
    struct buffer solutions;
    struct buffer findings; /* of --strengthen, that are not about one solution: whole lines */
};

struct contest {
    const struct toolchain *toolchain;
    const struct jury_options *jury_options;
    test_runner *run_test;
    struct packages packages;
    struct buffer problems;
    struct arena memory;  /* for names, faults, and the solutions that are in no package */
    struct spool store;   /* what was read from pipes and archives */
    struct buffer notes;  /* lines about the tools, for the summary */
    struct maker *makers; /* a list: they may still have to make the tests of Polygon packages */
};

static inline struct contest contest_of(const struct toolchain *toolchain,
                                        const struct jury_options *jury_options) {
    return (struct contest){.toolchain = toolchain,
                            .jury_options = jury_options,
                            .run_test = run_test,
                            .packages.store.only_grows = true,
                            .store.only_grows = true};
}

static inline struct launcher *launcher_of(const struct contest *contest, unsigned worker) {
    return &contest->toolchain->launchers->items[worker];
}

DEFINE_LIST(judged, contest, problems, judged_problem)
DEFINE_LIST(test, judged_problem, tests, judged_test)
DEFINE_LIST(part, judged_problem, parts, test_part)
DEFINE_LIST(solution, judged_problem, solutions, solution)

/* --- Filling one. A pointer to a problem or a solution lasts until the next is added. --- */

struct judged_problem *contest_add_problem(struct contest *contest, struct jury jury);

/* Copies its name and fault, but not its bytes. Unless it `is_first`, it joins the last test. */
void contest_add_part(struct contest *contest, struct judged_problem *problem,
                      struct test_part part);

/* Lets a solution that has had a test skip the links to it. Call it after the last part. */
void find_linked_tests(struct judged_problem *problem);

/* Copies the bytes to the contest's store, and points `content` there. */
bool contest_store(struct contest *contest, struct content *content, struct error *error);

void streamed_part_free(struct streamed_part *part);
void contest_free(struct contest *contest);

/* --- What the verdicts come to --- */

static inline const char *solution_name(const struct solution *solution) {
    return solution->program->sources ? solution->program->sources->name : "";
}

static inline bool has_run(const struct solution *solution) {
    return solution->by_test && solution->by_test[0].is_set;
}

static inline bool rejects(struct test_verdict cell) {
    return VERDICT_BIT(cell.verdict) & SOLUTION_FAILURES;
}

/* Whether the rule is held against the verdict of the whole, and not against that of each test. */
static inline bool is_rule_of_whole(const struct judged_problem *problem, const struct rule *rule) {
    return problem->is_graded &&
           (problem->package->is_scoring ? rule->is_partial : !rule->is_named && !rule->message);
}

static inline bool has_scores(const struct judged_problem *problem) {
    return problem->is_graded && problem->package->is_scoring;
}

/* The first rule that needs a verdict or a message which no test has given it, or NULL. */
const struct rule *unmet_rule(const struct solution *solution);

enum standing { AS_EXPECTED, NOT_AS_EXPECTED, UNDECIDED };
enum standing standing_of(const struct solution *solution);

/* Its first failure. It is ok only if some test has judged it, and the jury never failed. */
enum verdict verdict_of(const struct solution *solution);

/* The only test that rejects it, or NOT_FOUND if there is none or more. */
size_t sole_rejecting_test(const struct judged_problem *problem, const struct solution *solution);

#endif

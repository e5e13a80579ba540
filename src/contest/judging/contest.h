/* Problems with their juries, tests and solutions, and what became of each solution on each test.
 */
#ifndef CONTEST_JUDGING_CONTEST_H
#define CONTEST_JUDGING_CONTEST_H

#include "contest/judging/runner.h"
#include "support/base/arena.h"

/* What one start gets: a whole test, or as much of a larger built-in one as is a legal input. */
struct test_part {
    size_t test;
    uint64_t first_case;
    size_t count; /* 0 if there is nothing to run */
    struct content input;
    struct content cases; /* solved; only of a built-in test */
    size_t original;      /* if it is a link to an earlier part, one more than its index; or 0 */
};

struct judged_test {
    struct span name; /* a NUL follows it */
    size_t own_name;
    const struct problem *problem;       /* NULL if it is external, or not known */
    const struct package_test *settings; /* or NULL */
    const char *key;                     /* see rule_covers() */
    bool has_answer;
    struct content answer;
    size_t first_part;
    size_t part_count;
    uint64_t case_count;
    uint64_t digest;
    const struct outcome *fault; /* ok, bad-input or no-answer. Those that are ok share one. */
};

/* How one solution did on one test. */
struct test_verdict {
    bool is_set; /* it was run, or the test has a fault */
    uint8_t verdict;
    uint32_t cpu_ms;
};

/* A test that a solution did not pass. */
struct failure {
    size_t test;            /* NOT_FOUND if it was never started */
    struct outcome outcome; /* ok if there is no such failure */
    struct evidence evidence;
};

struct solution {
    struct program *program; /* `own`, unless the caller has one ready */
    struct program own;
    struct expectation expectation;
    bool is_reported; /* it is in this shard */

    struct test_verdict *by_test;
    unsigned verdicts;  /* a set */
    uint64_t rules_met; /* a bit for each rule of its expectation */
    uint64_t slowest_ns;
    uint64_t total_ns;
    struct failure first;      /* the first that counts against it, */
    struct failure unexpected; /* the first that a rule forbids, */
    const struct rule *forbidding_rule;
    struct failure undecided; /* and the first that gave no verdict */

    struct timing *timings; /* by part: the starts that need not be made again */
    atomic_bool has_stopped;

    struct outcome broken;       /* by --strengthen; ok if it was not */
    size_t breaking_number;      /* among the new tests */
    struct buffer breaking_test; /* the name under which that was written; empty if it was not */
};

struct judged_problem {
    const struct package *package;  /* or NULL */
    const struct problem *built_in; /* once a test has shown which it is */
    struct jury jury;
    struct buffer tests;
    size_t *by_stored; /* for each test of a built-in package: one more than its index, or 0 */
    struct buffer parts;
    struct buffer solutions;
    struct buffer findings; /* of --strengthen, that are not about one solution: whole lines */
};

struct contest {
    const struct toolchain *toolchain;
    const struct jury_options *jury_options;
    struct buffer problems;
    struct arena texts;    /* the names and the faults of tests */
    struct spool store;    /* what was read from pipes and archives, and solved cases */
    struct buffer sources; /* of pointers: those of the solutions that are in no package */
    struct buffer notes;   /* lines about the tools, for the summary */
};

#define DEFINE_LIST(one, owner, member, type)                                                      \
    static inline size_t one##_count(const struct owner *self) {                                   \
        return BUFFER_COUNT(&self->member, struct type);                                           \
    }                                                                                              \
    static inline struct type *one##_at(const struct owner *self, size_t index) {                  \
        return &BUFFER_ITEMS(&self->member, struct type)[index];                                   \
    }

/* judged_count(), judged_at(), test_count(), test_at() and so on. */
DEFINE_LIST(judged, contest, problems, judged_problem)
DEFINE_LIST(test, judged_problem, tests, judged_test)
DEFINE_LIST(part, judged_problem, parts, test_part)
DEFINE_LIST(solution, judged_problem, solutions, solution)

/* Copies the bytes to the contest's store, and points `content` there. */
bool contest_store(struct contest *contest, struct content *content, struct error *error);

/* For the column `problem`. */
const char *problem_cell(const struct judged_problem *problem, const struct judged_test *test);

static inline const char *solution_name(const struct solution *solution) {
    return solution->program->sources ? solution->program->sources->name : "";
}

static inline bool rejects(struct test_verdict mark) {
    return VERDICT_BIT(mark.verdict) & SOLUTION_FAILURES;
}

/* Sets `test` for a start on `part`. `cases` holds its cases until it is next used. */
bool load_part(const struct judged_problem *problem, const struct test_part *part,
               struct jury_test *test, struct buffer *cases, struct error *error);

/* The first rule that needs a verdict or a message which no test has given it, or NULL. */
const struct rule *unmet_rule(const struct solution *solution);

enum standing { AS_EXPECTED, NOT_AS_EXPECTED, UNDECIDED };
enum standing standing_of(const struct solution *solution);

/* Its first failure. It is ok only if some test has judged it, and the jury never failed. */
enum verdict verdict_of(const struct solution *solution);

/* The only test that rejects it, or NOT_FOUND if there is none or more. */
size_t sole_rejecting_test(const struct judged_problem *problem, const struct solution *solution);

void contest_free(struct contest *contest);

#endif

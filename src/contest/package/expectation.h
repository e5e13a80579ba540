/* The verdicts that a solution is expected to get, as the package formats define them. */
#ifndef CONTEST_PACKAGE_EXPECTATION_H
#define CONTEST_PACKAGE_EXPECTATION_H

#include "files/outcome.h"
#include "support/base/error.h"

/* The formats know four verdicts. These are the sets of ours that stand for them. */
enum {
    PASSED = VERDICT_BIT(VERDICT_OK),
    WRONG = VERDICT_BIT(VERDICT_WRONG_ANSWER),
    TOO_SLOW = VERDICT_BIT(VERDICT_TIME_LIMIT),
    CRASHED = VERDICT_BIT(VERDICT_RUNTIME_ERROR) | VERDICT_BIT(VERDICT_MEMORY_LIMIT) |
              VERDICT_BIT(VERDICT_OUTPUT_LIMIT),
    REJECTED = WRONG | TOO_SLOW | CRASHED,
};

struct rule {
    const char *tests;   /* a glob over the keys of tests, or NULL for all tests */
    unsigned permitted;  /* every such test gets one of these verdicts, which may include ok */
    unsigned required;   /* unless the set is empty, some such test gets one of these */
    const char *message; /* unless NULL, the checker writes it for some such test */
    const char *wanted;  /* for "expected %s": "ok", "a crash", "only ok on sample" */
};

enum { MOST_RULES = 64 }; /* for one solution */

/* All its rules hold. It has at least one, and the most general comes first. A rule with a
 * `message` requires no verdict. */
struct expectation {
    const struct rule *rules;
    size_t count;
    bool is_stated;          /* false if nothing says what to expect, so that it should pass */
    bool is_accepted;        /* it must pass every test that counts */
    bool bounds_limit_below; /* the time limit must leave it a margin */
    bool bounds_limit_above; /* it must exceed the time limit by a margin */
};

static inline bool is_stated_accepted(struct expectation expectation) {
    return expectation.is_stated && expectation.is_accepted;
}

/* `key` is NULL for a test from outside the package, which counts as a secret one in no group. */
bool rule_covers(const struct rule *rule, const char *key);

/* Whether `verdict` leaves the rule unbroken. One that is not the solution's doing always does. */
static inline bool rule_permits(const struct rule *rule, enum verdict verdict) {
    return !(VERDICT_BIT(verdict) & (PASSED | SOLUTION_FAILURES) & ~rule->permitted);
}

/* What rules that are static say, if the first of them covers all tests. */
struct expectation expectation_of_rules(const struct rule *rules, size_t count, bool is_stated);

/* By the innermost folder of `path` that has one of the format's names. The rules are static. */
struct expectation expectation_of_path(struct span path, bool is_icpc_2025);

/* --- glob.c --- */

/* The globs of submissions.yaml. "*" stands for any part of one name, and "{a,b}" for a or b. */

/* Faults unless the glob has only those two forms, and is small enough to match quickly. */
bool glob_check(const char *glob, struct place place, struct error *error);

/* Whether a glob that has passed that check matches `path`, or a folder above it. */
bool glob_matches(const char *glob, const char *path);

#endif

/*
 * Builds many solutions and runs each on every test. The steps are, in order: judge_read_tests(),
 * judge_find_solutions(), judge_build(), judge_run(), and then any of the others.
 */
#ifndef COMMANDS_JUDGE_JUDGE_H
#define COMMANDS_JUDGE_JUDGE_H

#include "judging/kept_files.h"
#include "judging/search.h"
#include "package/bundle.h"
#include "package/reader.h"
#include "pool/loop.h"
#include "report/report.h"

/* One legal input: a whole test, or as much of a larger file as one start gets. */
struct test_part {
    size_t test;
    uint64_t first_case;
    size_t count;        /* 0 if a fault comes before any case */
    struct extent cases; /* both in the judge's `store` */
    struct extent text;
};

struct judged_test {
    struct buffer name;
    size_t own_name;
    const struct problem *problem;
    size_t first_part;
    size_t part_count;
    uint64_t case_count;
    uint64_t digest;
    struct outcome fault; /* ok, or bad-input */
};

/* How one solution did on one test. */
struct mark {
    bool is_set; /* it was run, or the test is faulty */
    uint8_t verdict;
    uint32_t cpu_ms;
};

struct failure {
    size_t test;
    struct outcome outcome; /* ok if there is no such failure */
    struct evidence evidence;
};

struct submission {
    struct buffer name;
    size_t own_name;
    struct extent source; /* in the judge's `store` */
    struct expectation expectation;
    struct stored_file file;
    struct sources sources;
    struct program build;

    struct mark *marks; /* by test */
    unsigned verdicts;  /* a set */
    uint64_t slowest_ns;
    uint64_t total_ns;
    struct failure first;      /* its first failure, */
    struct failure unexpected; /* and the first that its expectation does not allow */
    atomic_size_t stop_after;  /* the earliest test that it is known to fail */

    struct outcome broken; /* by --strengthen; ok if it was not */
    struct buffer breaking_test;
};

struct judge_options {
    struct words solutions; /* none, for those of the package */
    const struct languages *languages;
    const struct jury *jury; /* not read before judge_build() */
    const struct toolchain *toolchain;
    const struct launchers *launchers;
    struct kept_files *kept;
    struct loop_progress *progress;
    bool stops_at_first_failure;
    struct bundle *minimized; /* or NULL */
};

struct judge {
    struct report *report;
    struct job *job;
    struct judge_options options;
    struct shard shard; /* of the solutions */

    const struct problem *problem;
    struct package *package;
    struct spool store;
    struct buffer tests;
    struct buffer parts;
    struct buffer submissions;
    bool has_found_sources; /* in any shard */
};

static inline size_t test_count(const struct judge *judge) {
    return BUFFER_COUNT(&judge->tests, struct judged_test);
}

static inline struct judged_test *test_at(const struct judge *judge, size_t index) {
    return &BUFFER_ITEMS(&judge->tests, struct judged_test)[index];
}

static inline struct test_part *part_at(const struct judge *judge, size_t index) {
    return &BUFFER_ITEMS(&judge->parts, struct test_part)[index];
}

static inline size_t submission_count(const struct judge *judge) {
    return BUFFER_COUNT(&judge->submissions, struct submission);
}

static inline struct submission *submission_at(const struct judge *judge, size_t index) {
    return &BUFFER_ITEMS(&judge->submissions, struct submission)[index];
}

static inline bool rejects(struct mark mark) {
    return VERDICT_BIT(mark.verdict) & SOLUTION_FAILURES;
}

static inline bool is_as_expected(const struct submission *submission) {
    const struct rule *rule = submission->expectation.rules;
    return !(submission->verdicts & SOLUTION_FAILURES & ~rule->permitted) &&
           (!rule->required || submission->verdicts & rule->required) &&
           submission->broken.verdict == VERDICT_OK;
}

/* load.c. Call judge_free() on what this makes. */
struct judge judge_create(struct report *report, const struct judge_options *options);
bool judge_read_tests(struct judge *judge, struct error *error);
bool judge_find_solutions(struct judge *judge, struct error *error);
/* Replaces the contents of `out` by a part of the store. */
bool judge_load(const struct judge *judge, struct extent extent, struct buffer *out,
                struct error *error);
void judge_free(struct judge *judge);

/* run.c */
bool judge_build(struct judge *judge, struct error *error);
bool judge_run(struct judge *judge, struct error *error);

/* improve.c */
bool judge_strengthen(struct judge *judge, struct rounds rounds, struct bundle *bundle,
                      struct error *error);
bool judge_minimize(const struct judge *judge, struct error *error);
/* The only test that rejects it, or NOT_FOUND if there is none or more. */
size_t sole_rejecting_test(const struct judge *judge, const struct submission *submission);

/* summary.c. Each appends lines of text. */
void judge_add_table(const struct judge *judge, struct buffer *out);
void judge_add_surprises(const struct judge *judge, struct buffer *out);
void judge_add_sole_tests(const struct judge *judge, struct buffer *out);
void judge_add_headline(const struct judge *judge, struct buffer *out);
void judge_add_time_range(const struct judge *judge, struct buffer *out);
/* Appends why it is not as expected, with no line feed. */
void add_surprise(const struct judge *judge, const struct submission *submission,
                  struct buffer *out);
char mark_letter(struct mark mark);
bool judge_fill_junit(const struct judge *judge, struct junit *junit, struct error *error);

/* page.c */
bool judge_add_page(const struct judge *judge, struct buffer *out, struct error *error);

#endif

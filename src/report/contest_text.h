/* What the verdicts of a contest come to, in words: for the terminal, the page and JUnit. */
#ifndef REPORT_CONTEST_TEXT_H
#define REPORT_CONTEST_TEXT_H

#include "contest/judging/contest.h"
#include "report/junit.h"

/* The solutions that are reported, by their standing. */
struct standings {
    size_t solutions;
    size_t by_standing[UNDECIDED + 1];
    size_t lacking_tools; /* of the undecided ones */
    bool has_jury_error;
};

struct standings standings_of(const struct judged_problem *problem);

/* Whether its own tool is missing, or one of its jury's. */
bool lacks_tool(const struct solution *solution);

/* The factors that should lie free below the time limit, and above it. */
struct margins {
    double below;
    double above;
};
struct margins margins_of(const struct judged_problem *problem);

/* 0 if no accepted solution has run. */
uint64_t slowest_accepted_ns(const struct judged_problem *problem);

/* Whether it makes the exit status 1. A missing tool alone does not. */
bool is_finding(const struct solution *solution);

/* Whether something about it makes the exit status 1, other than a fault in its files. */
bool needs_attention(const struct judged_problem *problem);

/* The name of its package, or else of the problem. */
const char *judged_name(const struct judged_problem *problem);

/* " (derived)", " (assumed)" or nothing, to follow the time limit. */
const char *limit_origin(const struct jury *jury);

char verdict_letter(struct test_verdict mark);

/* How many bytes a summary drops from the front of each kind of name. */
struct dropped {
    size_t of_problems;
    size_t of_solutions;
    size_t of_tests;
};

#define WHOLE_NAMES ((struct dropped){0})

struct dropped shared_folders(const struct contest *contest);

/* What was expected of a solution that is not as expected: "ok", "a crash" or the like. */
const char *wanted_of(const struct solution *solution);

/* Appends why a solution is not as expected, or is undecided, with no line feed. */
void add_reason(struct buffer *out, const struct judged_problem *problem,
                const struct solution *solution, struct dropped dropped);

/* Appends "all as expected" or the like, with no line feed. */
void add_result(struct buffer *out, const struct judged_problem *problem);

/* The rest append whole lines. */
void add_surprises(struct buffer *out, const struct judged_problem *problem,
                   struct dropped dropped);
void add_sole_tests(struct buffer *out, const struct judged_problem *problem,
                    struct dropped dropped);
void add_package_notes(struct buffer *out, const struct judged_problem *problem);
void add_contest_notes(struct buffer *out, const struct contest *contest);
void add_time_range(struct buffer *out, const struct judged_problem *problem);
void add_headline(struct buffer *out, const struct contest *contest, uint64_t faults);

bool contest_fill_junit(const struct contest *contest, struct junit *junit, struct error *error);

#endif

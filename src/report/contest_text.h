/* What the verdicts of a contest come to, in words: for every kind of report. */
#ifndef REPORT_CONTEST_TEXT_H
#define REPORT_CONTEST_TEXT_H

#include "contest/judging/contest.h"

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

/* The name of its package, or else of the problem. */
const char *judged_name(const struct judged_problem *problem);

/* The whole name, if it does not start with `folder`. */
const char *without_folder(const char *name, struct span folder);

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

/* These three append no line feed: "wrong-answer on 1.in: ...", why a solution is not as expected
 * or is undecided, and "all as expected" or the like. */
void add_failure(struct buffer *out, const struct judged_problem *problem,
                 const struct failure *failure, struct dropped dropped);
void add_reason(struct buffer *out, const struct judged_problem *problem,
                const struct solution *solution, struct dropped dropped);
void add_result(struct buffer *out, const struct judged_problem *problem);

/* The rest append whole lines. */
void add_sole_tests(struct buffer *out, const struct judged_problem *problem,
                    struct dropped dropped);
void add_package_notes(struct buffer *out, const struct judged_problem *problem);
void add_time_range(struct buffer *out, const struct judged_problem *problem);
void add_headline(struct buffer *out, const struct contest *contest, uint64_t faults);

#endif

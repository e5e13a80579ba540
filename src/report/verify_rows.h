/* What `verify` has found, as rows, and those rows as CSV and as JUnit. */
#ifndef REPORT_VERIFY_ROWS_H
#define REPORT_VERIFY_ROWS_H

#include "contest/judging/contest.h"
#include "report/junit.h"
#include "report/table.h"

/* The verdict of a row, from the best to the worst. */
enum grade { GRADE_OK, GRADE_WARNING, GRADE_SKIPPED, GRADE_FAILED, GRADES };

struct verify_row {
    const char *check;
    const char *subject; /* a file, from the package's root; empty for the package as a whole */
    enum grade grade;
    const char *message;
    const char *advice; /* what to do about it; empty if the message says that */
    uint64_t cpu_ns;    /* of the slowest start; 0 if nothing was started */
    uint64_t digest;    /* 0 if it has none */
    bool is_finding;
    bool is_unchecked; /* it is a warning that some part was not checked */
};

/* Rows that are not ok, with the same check, grade and advice, so a few can stand for the rest. */
enum { MOST_SHOWN_OF_GROUP = 10 };
struct row_group {
    const struct verify_row *rows[MOST_SHOWN_OF_GROUP]; /* the first ones */
    size_t count;
    const struct package *package;
    const char
        *gist; /* the message of all its rows, without a line's number; NULL if they differ */

    /* A finding that is the same in several packages is told once, with their names. */
    struct row_group *next_alike;
    bool is_repeat;
};

struct verified_package {
    const struct judged_problem *problem;
    struct buffer rows;
    size_t by_grade[GRADES];
    size_t unchecked;

    /* The command decides these, once all rows are there. */
    bool is_ready;
    struct buffer groups;      /* the worst first */
    bool has_failing_solution; /* the page then shows its solutions unfolded */
};

/* A zeroed one is empty. */
struct verification {
    struct contest contest;
    struct buffer packages;
    struct cell *results; /* by package, in words */
    struct arena texts;   /* of the rows and the results */

    bool has_digests;
    bool has_page;
    bool is_strict; /* a warning keeps a package from being ready */
};

DEFINE_LIST(verified, verification, packages, verified_package)
DEFINE_LIST(verify_row, verified_package, rows, verify_row)
DEFINE_LIST(row_group, verified_package, groups, row_group)

const char *grade_name(enum grade grade);

bool write_verify_csv(struct output *output, const struct verification *verification,
                      struct error *error);

bool verification_fill_junit(const struct verification *verification, struct junit *junit,
                             struct error *error);

void verification_free(struct verification *verification);

#endif

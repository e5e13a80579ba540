/* What `verify` has found, as rows, and those rows as CSV and as JUnit. */
#ifndef REPORT_VERIFY_ROWS_H
#define REPORT_VERIFY_ROWS_H

#include "contest/judging/contest.h"
#include "report/junit.h"
#include "support/base/arena.h"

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
};

struct verified_package {
    const struct judged_problem *problem;
    struct buffer rows;
    size_t by_grade[GRADES];
};

/* A zeroed one is empty. */
struct verification {
    struct contest contest;
    struct buffer packages;
    struct arena texts; /* of the rows */

    bool has_digests;

    /* These two say which grades, besides `failed`, keep a package from being ready. */
    bool is_strict;
    bool skips_missing;
};

DEFINE_LIST(verified, verification, packages, verified_package)
DEFINE_LIST(verify_row, verified_package, rows, verify_row)

const char *grade_name(enum grade grade);

/* Whether such a row makes the exit status 1. */
bool grade_blocks(const struct verification *verification, enum grade grade);

bool is_ready(const struct verification *verification, const struct verified_package *package);

/* Appends the package's name, a slash and the subject. That is how `diff` names the row too. */
void add_row_path(struct buffer *out, const struct verified_package *package,
                  const struct verify_row *row);

bool write_verify_csv(struct output *output, const struct verification *verification,
                      struct error *error);

bool verification_fill_junit(const struct verification *verification, struct junit *junit,
                             struct error *error);

void verification_free(struct verification *verification);

#endif

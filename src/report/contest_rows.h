/* The rows of a contest in the report of `judge`, or of `run`, which has no column of solutions. */
#ifndef REPORT_CONTEST_ROWS_H
#define REPORT_CONTEST_ROWS_H

#include "contest/judging/schedule.h"
#include "report/report.h"

struct contest_rows {
    struct report *report;
    /* Counted apart, so that expected crashes cannot crowd out unexpected ones. */
    unsigned expected_crashes_shown;
    unsigned crashes_shown;
    uint64_t lacking_tools; /* the rows that are not-judged for want of a tool */
};

/* For the `take_row` and the `take_part` of a schedule, whose context is a struct contest_rows. */
bool write_judge_row(void *context, const struct contest_row *row, struct error *error);
bool write_run_row(void *context, const struct contest_row *row, struct error *error);
bool write_run_failures(void *context, const struct test_part *part, const struct result *result,
                        struct error *error);

#endif

/* The rows of a contest in the report of `judge`, or of `run`, which has no column of solutions. */
#ifndef REPORT_CONTEST_ROWS_H
#define REPORT_CONTEST_ROWS_H

#include "contest/judging/schedule.h"
#include "report/report.h"

struct contest_rows {
    struct report *report;
    bool names_solutions;
    /* Counted apart, so that expected crashes cannot crowd out unexpected ones. */
    unsigned expected_crashes_shown;
    unsigned crashes_shown;
};

/* The `take_row` of a schedule, whose context is a struct contest_rows. */
bool write_contest_row(void *context, const struct contest_row *row, struct error *error);

#endif

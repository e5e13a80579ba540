/* The report of check, validate, run and judge: a row for each file, or for each failed case. */
#ifndef REPORT_REPORT_H
#define REPORT_REPORT_H

#include "bulk/cases/answers.h"
#include "bulk/cases/report_headers.h"
#include "bulk/pipeline/job.h"
#include "contest/judging/runner.h"
#include "contest/judging/schedule.h"
#include "report/junit.h"

struct report {
    struct job *job;
    bool lists_failures;
    bool has_digests;
    struct junit *junit; /* may be NULL */

    struct outcome file; /* of the file being emitted */
    uint64_t digest;     /* the sum over that file's pieces */
    uint64_t files_by_verdict[VERDICT_COUNT];
    uint64_t counts; /* see struct outcome */
    uint64_t bad_rows;
    uint64_t excused; /* files that are not ok, and yet no finding */
};

struct file_row {
    struct span name;
    const char *problem; /* empty if no input was read */
    uint64_t cases;
    const struct outcome *outcome;
    const struct file_usage *usage; /* NULL in a report without those columns */
    uint64_t digest;                /* the sum over its pieces */
};

/* Writes the header, with `more_columns` after the usual ones. */
void report_start(struct report *report, const char *more_columns);

void report_add_row(const struct report *report, const struct file_row *row);

/* Counts a whole file, and writes its row and its test case, which took `ns`. */
bool report_add_file(struct report *report, const struct file_row *row, uint64_t ns,
                     struct error *error);

/* For `work`: where the verdicts on the piece go. */
struct verdict_log report_log(const struct report *report, struct batch *batch,
                              struct piece *piece);

/* For `work`: sets the piece's digest, if the report has that column. */
static inline bool report_digest(const struct report *report, const struct batch *batch,
                                 struct piece *piece, struct error *error) {
    return !report->has_digests || set_digest(report->job, batch, piece, error);
}

/* An `emit`, whose state is the report. After a file's last piece, it writes the file's row. */
bool report_emit(void *state, struct batch *batch, struct piece *piece, struct error *error);

/* --- contest_rows.c --- */

/* The rows of a contest in the report of `judge`, or of `run`, which has no column of solutions. */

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

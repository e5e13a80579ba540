/* The report of check, validate, run and judge: a row for each file, or for each failed case. */
#ifndef REPORT_REPORT_H
#define REPORT_REPORT_H

#include "bulk/cases/answers.h"
#include "bulk/cases/report_headers.h"
#include "bulk/pipeline/job.h"
#include "contest/judging/usage.h"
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

#endif

/*
 * Matches findings with the rows that they are about. A row fails if it is not `ok` and a finding
 * is about it. So the command alone decides what fails, and the nightly needs to know no verdict.
 */
#ifndef COMMANDS_NIGHTLY_SUBJECTS_H
#define COMMANDS_NIGHTLY_SUBJECTS_H

#include "commands/diff/side.h"
#include "report/findings.h"

/* The rows that one or more findings are about. */
struct subject {
    bool has_rows;
    bool has_failing_row;
    bool has_changed_failing_row;
    size_t one_file; /* if it has rows: the first that the baseline has too, or else the first */
};

/* A zeroed one is empty. */
struct subjects {
    struct names keys;        /* a solution, a NUL and a file */
    struct buffer items;      /* of struct subject, by key */
    struct buffer by_finding; /* of size_t: the number of its subject, or NOT_FOUND */
    struct buffer scratch;
};

/* Sets `is_failing` and `compares_only_verdict` for each file of the report. */
bool subjects_mark_failing(struct subjects *subjects, const struct finding_list *findings,
                           struct side *report, struct error *error);

/* Call this once `has_changed` is set for each file. */
void subjects_note_changes(struct subjects *subjects, const struct side *report);

struct subject subject_of(const struct subjects *subjects, size_t finding);

/* Whether what another night's finding was about has a finding and a failing row here. */
bool has_failing_row(struct subjects *subjects, struct finding finding);

/* Counts the subjects that have no failing row, and the findings that have no subject. */
size_t count_rowless_subjects(const struct subjects *subjects);

void subjects_free(struct subjects *subjects);

#endif

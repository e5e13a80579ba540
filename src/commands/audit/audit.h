/* Finds which mutants the cases of a suite kill, which goals they reach, and which of them repeat.
 */
#ifndef COMMANDS_AUDIT_AUDIT_H
#define COMMANDS_AUDIT_AUDIT_H

#include "bulk/pipeline/job.h"
#include "contest/search/new_tests.h"
#include "report/audit_results.h"

/* Writes a row to `leaks`, unless that is NULL, for each case and each earlier file that has it.
 * Call audit_free() whatever it returns. */
bool audit_suite(struct audit *audit, struct job *job, struct output *leaks, struct error *error);
void audit_free(struct audit *audit);

/* Finds cases that kill every survivor and close every gap. They become the examples of the
 * survivors, and go into `tests` as a few tests unless that is NULL. */
bool audit_strengthen(struct problem_audit *findings, struct new_tests *tests, struct error *error);

/* The reports besides the page. `strengthened` names where new tests went, or is NULL. */
void audit_add_text(const struct audit *audit, const char *strengthened, struct buffer *out);
void audit_add_json(const struct audit *audit, struct buffer *out);

#endif

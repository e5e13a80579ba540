/* The commands that take a suite through the pool, case by case. */
#ifndef COMMANDS_BATCH_H
#define COMMANDS_BATCH_H

#include "bulk/bundle/bundle.h"
#include "bulk/pipeline/job.h"
#include "report/report.h"

/* --- solve.c --- */

enum solve_format { SOLVE_CSV, SOLVE_JUDGE, SOLVE_FILES };

bool solve_suite(struct job *job, enum solve_format format, bool has_details, struct error *error);

/* --- check.c --- */

bool check_suite(struct report *report, struct error *error);

/* --- validate.c --- */

bool validate_suite(struct report *report, struct error *error);

/* --- pack.c --- */

/* Adds to the bundle every test of the job's suite that can be made legal. */
bool pack_suite(struct job *job, struct bundle *bundle, struct error *error);

/* --- package_files.c --- */

/* Copies the files of a source package that are no tests into a bundle. */

/* Like bundle_add_extra_file(), and it tells the bundle what a problem.yaml declares. */
bool copy_package_file(struct bundle *bundle, struct span name, const struct spool *bytes,
                       bool is_executable, struct error *error);

#endif

/* The lines that end a run on standard error. */
#ifndef CLI_SUMMARY_H
#define CLI_SUMMARY_H

#include "cli/session.h"

/* Counts the verdicts, and with `has_answers` the cases that are right, and writes the JUnit file.
 */
bool conclude_report(struct session *session, bool has_answers, struct error *error);

/* Says how many tests were written. It is always true, so that it can end a chain of steps. */
bool conclude_bundle(struct session *session, const char *destination);

/* Files, cases, faults, time and throughput. */
void add_totals(struct buffer *out, const struct stats *stats, uint64_t elapsed_ns);

#endif

/* The lines that end a run on standard error. */
#ifndef CLI_SUMMARY_H
#define CLI_SUMMARY_H

#include "report/report.h"

/* How many files have each verdict, and with `has_answers` how many cases are right. */
void add_verdict_counts(struct buffer *out, const struct report *report, bool has_answers);

/* Files, cases, faults, time and throughput. */
void add_totals(struct buffer *out, const struct stats *stats, uint64_t elapsed_ns);

#endif

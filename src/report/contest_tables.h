/* The tables in the summaries of `judge` and `verify`. They hold tones: see text/prose.h. */
#ifndef REPORT_CONTEST_TABLES_H
#define REPORT_CONTEST_TABLES_H

#include "report/contest_text.h"

void add_solution_table(struct buffer *out, const struct judged_problem *problem,
                        struct dropped dropped);
void add_problem_table(struct buffer *out, const struct contest *contest);

/* The table of problems, with a last column that the caller writes. */
typedef void result_writer(struct buffer *out, const void *context, size_t index);
void add_table_of_results(struct buffer *out, const struct contest *contest,
                          result_writer *add_own_result, const void *context);

#endif

/* The page of `judge`: solutions against tests, times against the limit, and each first failure. */
#ifndef REPORT_CONTEST_PAGE_H
#define REPORT_CONTEST_PAGE_H

#include "contest/judging/contest.h"

bool add_contest_page(struct buffer *out, const struct contest *contest, uint64_t faults,
                      struct error *error);

/* The part about one problem's solutions, for another page, which needs `contest_style`. */
extern const char contest_style[];
bool add_folded_solutions(struct buffer *out, const struct judged_problem *problem, bool is_open,
                          struct error *error);

#endif

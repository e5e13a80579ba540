/* The page of a nightly job, which charts its history and lists its open changes. */
#ifndef REPORT_NIGHTLY_PAGE_H
#define REPORT_NIGHTLY_PAGE_H

#include "report/history.h"

#define NIGHTLY_PAGE_TITLE "dokubatch nightly"

/* Enough of changes.csv for the hundred rows of the page, if each holds two N-doku grids. */
enum { CHANGES_ON_PAGE_SIZE = 256 << 10 };

/* `changes` is the start of changes.csv, and `news` has lines to show under the headline. */
bool add_nightly_page(struct buffer *out, const struct history *history, struct span changes,
                      struct span news, struct error *error);

#endif

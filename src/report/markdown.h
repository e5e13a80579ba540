/* The summaries of `verify` and `judge` as GitHub's Markdown. */
#ifndef REPORT_MARKDOWN_H
#define REPORT_MARKDOWN_H

#include "report/verify_rows.h"

void add_verify_markdown(struct buffer *out, const struct verification *verification);
void add_contest_markdown(struct buffer *out, const struct contest *contest, uint64_t faults);

#endif

/* The page of `audit --html`. */
#ifndef REPORT_AUDIT_PAGE_H
#define REPORT_AUDIT_PAGE_H

#include "report/audit_results.h"

void add_audit_page(struct buffer *out, const struct audit *audit);

#endif

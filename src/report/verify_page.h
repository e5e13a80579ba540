/* The page of `verify`: the contest at a glance, and each package's findings and solutions. */
#ifndef REPORT_VERIFY_PAGE_H
#define REPORT_VERIFY_PAGE_H

#include "report/verify_rows.h"

bool add_verify_page(struct buffer *out, const struct verification *verification,
                     struct error *error);

#endif

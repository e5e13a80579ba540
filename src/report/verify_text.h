/* The rows of `verify` in words: for the terminal, for Markdown, and for the page. */
#ifndef REPORT_VERIFY_TEXT_H
#define REPORT_VERIFY_TEXT_H

#include "report/verify_rows.h"

/* These two append no line feed: "2 failed, 1 warning", and "12 packages: 1 not ready, ...". */
void add_package_result(struct buffer *out, const struct verification *verification,
                        const struct verified_package *package);
void add_verify_headline(struct buffer *out, const struct verification *verification);

/* The findings of a package come in groups, the worst first. Those of a group have the same check,
 * grade and advice, so a few can stand for the rest. */
struct finding_group {
    const struct verify_row *first; /* NULL before the first group */
    size_t count;
};

/* False after the last. */
bool next_group(const struct verified_package *package, struct finding_group *group);

/* The group's row after `row`. There must be one. */
const struct verify_row *next_in_group(const struct verify_row *row);

/* The rest append whole lines. */
void add_package_table(struct buffer *out, const struct verification *verification);

/* With `is_brief`, only the findings that make the exit status 1, by their whole names. */
void add_verify_findings(struct buffer *out, const struct verification *verification,
                         bool is_brief);

void add_verify_notes(struct buffer *out, const struct verification *verification);

#endif

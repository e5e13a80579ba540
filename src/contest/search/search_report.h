/* What the searches on an external problem have to say, beside the failures that they found. */
#ifndef CONTEST_SEARCH_SEARCH_REPORT_H
#define CONTEST_SEARCH_SEARCH_REPORT_H

#include "contest/judging/saved_failures.h"
#include "contest/search/search.h"

/* A zeroed one is ready. What several searches find is said once. */
struct search_report {
    struct names headlines; /* of the findings */
    struct buffer findings; /* each with its input */
    struct buffer notes;
    const char *warning; /* about the generator, or NULL */
    bool has_said_why;   /* nothing is edited */
};

/* `solution` is its name, or NULL if there is only one. `kept` gets the input of a finding. */
bool search_report_add(struct search_report *report, const char *solution,
                       const struct search_result *result, struct saved_failures *kept,
                       struct error *error);

/* Adds a line with the input that it is about. `seed` is the generator's, or 0. */
bool search_report_add_finding(struct search_report *report, struct span headline, uint32_t seed,
                               const struct buffer *input, struct saved_failures *kept,
                               struct error *error);

void search_report_free(struct search_report *report);

#endif

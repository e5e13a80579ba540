/* What searches have to say, beside the failures that they found. */
#ifndef CONTEST_SEARCH_SEARCH_REPORT_H
#define CONTEST_SEARCH_SEARCH_REPORT_H

#include "contest/judging/saved_failures.h"
#include "contest/search/search.h"

/* A zeroed one is ready once it has `saved`. What several searches find is said once. */
struct search_report {
    struct saved_failures *saved; /* gets the input of each finding */
    struct names headlines;       /* of the findings */
    struct buffer findings;       /* each with its input */
    struct buffer notes;
    const char *warning; /* about the generator, or NULL */
    bool has_said_why_unedited;
};

/* `solution` is NULL if there is only one, which then needs no name. */
bool search_report_add(struct search_report *report, const struct program *solution,
                       const struct search_result *result, struct error *error);

/* `seed` is that with which the generator made the input, or 0. */
bool search_report_add_finding(struct search_report *report, const struct search_finding *finding,
                               uint32_t seed, struct error *error);

void search_report_free(struct search_report *report);

#endif

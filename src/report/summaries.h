/*
 * What `judge` and `verify` show to people: on a terminal, as GitHub's Markdown, and as a page. The
 * command has decided what is good and what is bad, and these only show it.
 */
#ifndef REPORT_SUMMARIES_H
#define REPORT_SUMMARIES_H

#include "report/contest_text.h"
#include "report/verify_rows.h"

/* What `judge` has decided. */
struct judgement {
    const struct contest *contest;
    uint64_t faults;
    enum tone tone;
    /* By problem. A result is bad if there is a finding, and doubtful if a solution was skipped. */
    struct cell *results;
    struct span *findings; /* a line for each */
    struct arena memory;
};

/* --- contest_tables.c --- */

void add_judged_problems(struct buffer *out, enum medium medium, const struct judgement *judgement);
void add_verified_problems(struct buffer *out, enum medium medium,
                           const struct verification *verification);

/* A name that starts with `folder` is shown without it. */
void add_solution_table(struct buffer *out, enum medium medium,
                        const struct judged_problem *problem, struct span folder);

/* A dot for ok, and otherwise a letter. */
char verdict_letter(struct test_verdict result);

/* --- scores.c --- */

/* Solutions against groups. It appends nothing unless the problem has scores to show. */
void add_score_table(struct buffer *out, enum medium medium, const struct judged_problem *problem);

/* That table for each problem, under its name. A terminal gets only as many as fit on it. */
void add_score_tables(struct buffer *out, enum medium medium, const struct contest *contest);

/* Appends "40 of 100: secret/g1 40, secret/g2 0". */
void add_scores(struct buffer *out, const struct package *package, const struct score *scores);

/* "g1" for secret/g1. */
const char *short_group_name(const struct test_group *group);

/* For --scores. */
bool write_scores_csv(struct output *output, const struct contest *contest, struct error *error);

/* --- verify_text.c --- */

/* These two append no line feed: ": 2 failed, 1 warning", and "1 of 12 packages is not ready". */
void add_grade_counts(struct buffer *out, const size_t by_grade[GRADES]);
void add_verify_headline(struct buffer *out, const struct verification *verification);

/* The rows that are not ok, for a terminal. `is_brief` leaves only findings, with whole names. */
void add_row_groups(struct buffer *out, const struct verification *verification, bool is_brief);

/* The subjects of a finding that several packages share, or the first few. They are not escaped. */
void add_shared_subject(struct buffer *out, const struct row_group *first);

/* --- markdown.c --- */

void add_judge_markdown(struct buffer *out, const struct judgement *judgement);
void add_verify_markdown(struct buffer *out, const struct verification *verification);

/* --- contest_page.c and verify_page.c --- */

bool add_judge_page(struct buffer *out, const struct judgement *judgement, struct error *error);
bool add_verify_page(struct buffer *out, const struct verification *verification,
                     struct error *error);

/* What the two pages share: the part about one problem's solutions, and its style. */
extern const char contest_style[];
bool add_folded_solutions(struct buffer *out, const struct judged_problem *problem, bool is_open,
                          struct error *error);

#endif

/* Decides which results of `judge` are findings, and tells them: in lines of text, and in JUnit. */
#ifndef COMMANDS_JUDGEMENT_H
#define COMMANDS_JUDGEMENT_H

#include "report/summaries.h"

/* It is, unless it is as expected, or lacks a tool and --skip-missing allows that. */
bool is_finding(const struct contest *contest, const struct solution *solution);

/* Whether a solution is a finding, or none can be judged. Faults in its files do not count. */
bool has_finding(const struct contest *contest, const struct judged_problem *problem);

void add_finding_lines(struct buffer *out, const struct contest *contest,
                       const struct judged_problem *problem, struct dropped dropped);

/* The caller sets its `tone`, since not every finding is about a problem, and frees `memory`. */
struct judgement judgement_of(const struct contest *contest, uint64_t faults);

bool contest_fill_junit(const struct contest *contest, struct junit *junit, struct error *error);

#endif

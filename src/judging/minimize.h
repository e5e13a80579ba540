/* Chooses a few of the tests that together reject every solution which all of them reject. */
#ifndef JUDGING_MINIMIZE_H
#define JUDGING_MINIMIZE_H

#include "judging/contest.h"
#include "package/bundle.h"

/* Each solution must have a mark for each test. */
bool minimize(const struct judged_problem *problem, struct bundle *bundle, struct error *error);

#endif

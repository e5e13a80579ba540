/* Chooses a few of the tests that together reject every solution which all of them reject. */
#ifndef COMMANDS_MINIMIZE_H
#define COMMANDS_MINIMIZE_H

#include "bulk/bundle/bundle.h"
#include "contest/judging/contest.h"

/* Each solution must have a verdict on each test. */
bool minimize(const struct judged_problem *problem, struct bundle *bundle, struct error *error);

#endif

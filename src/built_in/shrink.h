/* Makes a failing input as small and plain as it can be while it keeps failing. */
#ifndef BUILT_IN_SHRINK_H
#define BUILT_IN_SHRINK_H

#include "bulk/problems/problem.h"

enum attempt { ATTEMPT_PASSES, ATTEMPT_FAILS, ATTEMPT_STOP };

/* Tries solved cases as one input. ATTEMPT_STOP ends the shrinking with what it has reached. */
typedef enum attempt attempter(void *context, const void *cases, size_t count);

/* `cases` fails, and is replaced by each smaller input that does. False only if memory runs out. */
bool shrink(const struct problem *problem, struct buffer *cases, attempter *attempt, void *context,
            struct error *error);

#endif

/* Decides which rows of `verify` are findings, and so which packages are ready. */
#ifndef COMMANDS_VERIFY_READINESS_H
#define COMMANDS_VERIFY_READINESS_H

#include "report/verify_rows.h"

/* Call this once, when all rows are there. */
void decide_readiness(struct verification *verification);

#endif

#ifndef COMMANDS_PACK_H
#define COMMANDS_PACK_H

#include "bulk/bundle/bundle.h"
#include "bulk/pipeline/job.h"

/* Adds to the bundle every test of the job's suite that can be made legal. */
bool pack_suite(struct job *job, struct bundle *bundle, struct error *error);

#endif

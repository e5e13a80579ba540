#ifndef ENGINE_PACK_H
#define ENGINE_PACK_H

#include "engine/bundle.h"

/* Leaves the bundle to be committed. */
bool pack_suite(struct job *job, struct bundle *bundle, struct error *error);

#endif

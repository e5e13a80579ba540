/* Whether a package is of one of our own problems. */
#ifndef BULK_PIPELINE_RECOGNISE_H
#define BULK_PIPELINE_RECOGNISE_H

#include "files/container.h"

/*
 * A package is built in if it holds no program, if its name is the title of one of our problems, or
 * if the first case of most of its inputs is our judge text. Otherwise it is external.
 *
 * `is_external` has an item for each root of the container. Those that are true are decided.
 */
bool decide_which_are_external(struct container *container, bool *is_external, struct error *error);

#endif

/* The jury of a built-in problem, which works out the answers itself. */
#ifndef BUILT_IN_JURY_H
#define BUILT_IN_JURY_H

#include "contest/jury/jury.h"

bool built_in_check(struct check *check, struct error *error);

/* False with a fault unless `text` is a legal input, byte for byte. `problem` is NULL to detect it.
 */
bool built_in_validate(const struct problem *problem, struct reader *text, struct error *error);

#endif

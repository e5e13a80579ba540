/* Makes the tests that a Polygon package describes and does not hold. None goes into the package.
 */
#ifndef CONTEST_JUDGING_RECIPES_H
#define CONTEST_JUDGING_RECIPES_H

#include "contest/judging/contest.h"

bool has_recipes(const struct package *package);

/* Inputs come from its generators, and then answers from its main solution. A file that cannot be
 * made gets a fault that says why. One whose digest is kept is only promised. */
bool follow_recipes(struct contest *contest, const struct found_package *found, struct io *io,
                    struct loop_progress *progress, struct error *error);

void makers_free(struct maker *makers);

#endif

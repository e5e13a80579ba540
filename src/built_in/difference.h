/* Shows a person where an output leaves the true answers. */
#ifndef BUILT_IN_DIFFERENCE_H
#define BUILT_IN_DIFFERENCE_H

#include "bulk/problems/problem.h"
#include "contest/jury/jury.h"

/* The method of that name. It shows nothing of an input that is fed raw. */
bool find_difference(const struct check *check, struct difference *difference, struct error *error);

/* Appends one case of the test, by its number in the file, as an input of its own. */
bool add_case_alone(struct buffer *out, const struct jury_test *test, uint64_t number,
                    struct error *error);

#endif

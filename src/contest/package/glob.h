/* The globs of submissions.yaml. "*" stands for any part of one name, and "{a,b}" for a or b. */
#ifndef CONTEST_PACKAGE_GLOB_H
#define CONTEST_PACKAGE_GLOB_H

#include "support/base/error.h"

/* Faults unless the glob has only those two forms, and is small enough to match quickly. */
bool glob_check(const char *glob, struct place place, struct error *error);

/* Whether a glob that has passed that check matches `path`, or a folder above it. */
bool glob_matches(const char *glob, const char *path);

#endif

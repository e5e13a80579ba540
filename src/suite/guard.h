/* Keeps a job from reading the files that it is about to replace. */
#ifndef SUITE_GUARD_H
#define SUITE_GUARD_H

#include <sys/stat.h>

#include "suite/selection.h"

struct guard {
    struct buffer files; /* of struct stat */
};

bool guard_open(struct guard *guard, struct words outputs, struct error *error);
bool is_guarded(const struct guard *guard, const char *path, ino_t inode);

/* Both fail if `path` is missing, or is one of the outputs. */
bool guard_check(const struct guard *guard, const char *path, struct stat *status,
                 struct error *error);
bool guard_check_path(struct words outputs, const char *path, struct error *error);

bool output_is_input(const char *name, struct error *error);

/* stat(), where "-" is standard input. */
bool stat_input(const char *path, struct stat *status);

#endif

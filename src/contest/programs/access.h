/* What a program and its build may read, write and know of our environment. */
#ifndef CONTEST_PROGRAMS_ACCESS_H
#define CONTEST_PROGRAMS_ACCESS_H

#include "contest/programs/program.h"

/* Appends the path of a compiler or an interpreter. False with errno set if there is none. */
bool find_tool(const char *name, const struct toolchain *toolchain, struct buffer *path);

/* Sets the program's `installation`, by its language. */
void find_installation(struct program *program);

/* Confines the launch, if the program's toolchain does that. Its environment must be set. */
void confine_launch(const struct program *program, struct launch *launch);

/* Appends the list of all that a build may read if it is to be kept, apart from its own files. */
bool list_compiler_files(const struct program *program, struct buffer *paths, struct error *error);

/* Whether the launcher's last program has said that it was refused something. */
bool was_refused(struct launcher *launcher, bool *is_so, struct error *error);

/* Whether a list of NAME=VALUE sets this name. */
bool has_setting(struct span environment, struct span name);

#endif

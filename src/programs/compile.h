/* Builds one program, whose language is settled. */
#ifndef PROGRAMS_COMPILE_H
#define PROGRAMS_COMPILE_H

#include "programs/program.h"

/* Sets `*tool` to the compiler or the interpreter of the language that cannot be found, or to NULL.
 */
bool find_absent_tool(const struct language *language, const struct toolchain *toolchain,
                      const char **tool, struct error *error);

/* Sets the program's outcome, and if that is ok, all that a start needs. It may be called again for
 * another language. */
bool compile_program(struct program *program, struct launcher *launcher, struct error *error);

/* Notes in `outcome` why a compiler, or a probe, has failed: its first error, or how it ended. */
bool note_complaint(const struct program *program, struct launcher *launcher,
                    const struct limits *limits, const struct usage *usage, struct outcome *outcome,
                    struct error *error);

#endif

/* Builds one program, whose language is settled. */
#ifndef CONTEST_PROGRAMS_COMPILE_H
#define CONTEST_PROGRAMS_COMPILE_H

#include <time.h>

#include "contest/programs/program.h"

/* Sets `*tool` to the compiler or the interpreter of the language that cannot be found, or to NULL.
 */
void find_absent_tool(const struct language *language, const struct toolchain *toolchain,
                      const char **tool);

/* What the builds of one language have in common. */
struct compiler {
    struct buffer version; /* as it prints it; empty if its builds are not kept */
    struct timespec began; /* before the first build, by the clock that stamps files */
    _Atomic(const struct program *) precompiled; /* its precompiled header, once that is ready */
};

/* Sets the version, if builds are kept and the compiler tells it. */
bool ask_version(struct compiler *compiler, const struct language *language,
                 const struct toolchain *toolchain, struct launcher *launcher, struct error *error);

/* Fills the program's build folder. If that settles its outcome, as a kept build does, it sets
 * `is_built`. It may be called again for another language. */
bool begin_build(struct program *program, const struct compiler *compiler, struct error *error);

/* Runs the compiler unless `is_built` is set. If the outcome is ok, the program can be started. */
bool finish_build(struct program *program, const struct compiler *compiler,
                  struct launcher *launcher, struct error *error);

/* Notes in `outcome` why a compiler, or a probe, has failed: its first error, or how it ended. */
bool note_complaint(const struct program *program, struct launcher *launcher,
                    const struct limits *limits, const struct usage *usage, struct outcome *outcome,
                    struct error *error);

#endif

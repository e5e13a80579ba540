/*
 * What a build depends on, so that a kept one never gives another verdict than a new one would.
 *
 * The key covers the program's files, the command, the compiler's environment and its version. That
 * the compiler reads nothing else but its own installation is not guessed: Landlock enforces it.
 */
#ifndef CONTEST_PROGRAMS_BUILD_KEY_H
#define CONTEST_PROGRAMS_BUILD_KEY_H

#include "contest/programs/cache.h"
#include "contest/programs/program.h"

/* Not for a user's language, nor under a variable that leads the compiler to other files. */
bool may_keep_builds(const struct language *language, const struct toolchain *toolchain);

/* Sets the key from the program's files, the launch that would build it, and what the version
 * command has printed. False if this build is not to be kept. */
bool make_build_key(struct cached_build *build, const struct program *program,
                    const struct launch *compiler, struct span version);

/* Lets the compiler read only what the key stands for. */
bool limit_reading(const struct program *program, struct launch *compiler, struct error *error);

/* Has gcc or clang list the headers that it reads. */
void ask_for_headers(const struct program *program, struct launch *compiler);

/* After the build, adds those headers to `build`. False if it is not to be kept after all. */
bool complete_cached_build(struct cached_build *build, const struct program *program);

#endif

/* What a build depends on, so that a kept one is never used after a change to any of it. */
#ifndef PROGRAMS_BUILD_KEY_H
#define PROGRAMS_BUILD_KEY_H

#include "programs/kept_builds.h"
#include "programs/program.h"

/* The command that prints the version of the language's compiler. It is empty if none is known, and
 * the language's builds are then not kept. */
struct span version_command(const struct languages *languages, const struct language *language);

/* Sets the key from the program's files, the launch that would build it, and what the version
 * command has printed. False if this build is not to be kept. */
bool make_build_key(struct kept_build *build, const struct program *program,
                    const struct launch *compiler, struct span version);

/* Has gcc or clang list the headers that it reads. */
void ask_for_headers(const struct program *program, struct launch *compiler);

/* After the build, adds those headers to `build`. False if it is not to be kept after all. */
bool complete_kept_build(struct kept_build *build, const struct program *program);

#endif

/* Which language a program is written in. */
#ifndef CONTEST_PROGRAMS_CHOICE_H
#define CONTEST_PROGRAMS_CHOICE_H

#include "contest/programs/program.h"

/* A set of `enum setting`. */
unsigned settings_of(const struct program *program);

/* The file that is the whole program, with any others only beside it; or NULL for a folder. */
const struct stored_file *lone_source(const struct program *program);

/* Sets `*language` as the program's judges would, or to NULL. Whether it is installed plays no
 * part. A source that cannot be read goes by its extension. */
bool choose_language(const struct program *program, const struct languages *languages,
                     const struct language **language, struct error *error);

#endif

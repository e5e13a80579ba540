/* A header such as bits/stdc++.h, compiled once for all the programs that open by including it. */
#ifndef CONTEST_PROGRAMS_PRECOMPILED_H
#define CONTEST_PROGRAMS_PRECOMPILED_H

#include "contest/programs/compile.h"

/* It is built, and kept, as a program is. A zeroed one is unused. */
struct precompiled {
    struct language language; /* borrows the texts of the real one, but for these two: */
    struct buffer source_name, wrapper;
    struct spool text;
    struct stored_file file;
    struct sources sources;
    struct program program;
};

/* Whether the program, whose build folder is filled, would gain by its language's header. */
bool wants_precompiled(const struct program *program);

/* Prepares the header for `count` programs, and makes it ready at once if it was kept. Returns
 * whether precompiled_build() is worth its time. */
bool precompiled_begin(struct precompiled *header, struct compiler *compiler,
                       const struct program *model, size_t count);

/* If it fails, the programs are built without it. */
void precompiled_build(struct precompiled *header, struct compiler *compiler,
                       struct launcher *launcher);

void precompiled_free(struct precompiled *header);

#endif

/* From a source file to a solution that can be started, or to a compile error. */
#ifndef JUDGING_BUILD_H
#define JUDGING_BUILD_H

#include "cases/outcome.h"
#include "judging/languages.h"
#include "judging/solution.h"
#include "proc/launcher.h"

struct build {
    const struct language *language;
    struct span name; /* of the user's file. Its copy has a name that is safe for every compiler. */
    const struct start_rules *rules;

    struct buffer values[PLACEHOLDERS];
    struct outcome outcome; /* ok, or a compile error */
    struct solution solution;
};

/* Fails if the compiler or the interpreter is missing. `name` is a source file that needs it. */
bool check_tools(const struct language *language, const struct start_rules *rules, const char *name,
                 struct error *error);

/* Builds `source` in the new folder `folder`. Call build_free() whatever it returns. */
bool build_solution(struct build *build, struct span source, const char *folder,
                    struct launcher *launcher, const atomic_bool *cancel, struct error *error);

/* Appends what a compiler or the program wrote, with the user's name for the copy of the source. */
void build_add_renamed(const struct build *build, struct span text, struct buffer *out);

void build_free(struct build *build);

#endif

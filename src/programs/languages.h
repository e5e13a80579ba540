/* How source files are built and run: data/languages.json, and what the user adds to it. */
#ifndef PROGRAMS_LANGUAGES_H
#define PROGRAMS_LANGUAGES_H

#include "proc/launch.h"

/* Each buffer holds texts that end in NUL, and is empty if the language has no such key. The keys
 * and the placeholders in them are described in docs/judging.md. */
struct language {
    struct buffer name;
    struct buffer extensions;
    struct buffer source;
    struct buffer build;
    struct buffer run;
    struct buffer environment;
    struct buffer out_of_memory;
    struct buffer probe;
    uint64_t build_seconds;
    uint64_t runtime_mib;
};

/* A zeroed one is empty and ready. */
struct languages {
    struct buffer items;
};

/* The placeholders that stand for names. The others stand for the limits of a start. */
enum placeholder {
    PLACEHOLDER_SOURCE,
    PLACEHOLDER_PROGRAM,
    PLACEHOLDER_FOLDER,
    PLACEHOLDER_CLASS,
    PLACEHOLDER_MAIN,
    PLACEHOLDERS,
};

bool languages_add_built_in(struct languages *languages, struct error *error);

/* A language replaces an earlier one of its name, and takes over its own extensions from others. */
bool languages_add(struct languages *languages, struct span json, struct error *error);

/* By the extension of `name`, or NULL. It lasts until the next languages_add(). */
const struct language *language_of(const struct languages *languages, struct span name);

/* Appends `text` with its placeholders replaced. Any other braces stay as they are. */
void add_filled_in(struct buffer *out, struct span text, const struct buffer values[PLACEHOLDERS],
                   const struct limits *limits);

void languages_free(struct languages *languages);

#endif

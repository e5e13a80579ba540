/* How source files are built and run: data/languages.json, and what the user adds to it. */
#ifndef CONTEST_PROGRAMS_LANGUAGES_H
#define CONTEST_PROGRAMS_LANGUAGES_H

#include "support/proc/launch.h"

enum { ICPC_ACCEPTED = 42 }; /* the exit status with which a validator accepts */

/* The values of the key `where`, as bits: what a program is, and where it comes from. */
enum scope {
    IN_PACKAGE = 1 << 0,
    IN_ICPC = 1 << 1,
    IN_JURY = 1 << 2,
    WITH_SCRIPTS = 1 << 3,
    WHERE_STATED = 1 << 4, /* no program is in this scope, so only its name or a code finds it */
};

/* Each buffer holds texts that end in NUL, and is empty if the language has no such key. The keys
 * and the placeholders in them are described in docs/languages.md. */
struct language {
    struct buffer name;
    struct buffer extensions, first_line, codes, where, variant_of;
    struct buffer source, extra_file;
    struct buffer build, build_environment, version, precompiled;
    struct buffer run, environment, out_of_memory;
    struct buffer variables, tool_variables, tool_folder;
    struct buffer probe, if_missing;
    uint64_t build_seconds; /* 0 if it is not stated */
    uint64_t runtime_mib;
    uint64_t accepts_with;

    /* Only data/languages.json has these three keys. Each is 0 or 1. */
    uint64_t lists_headers;      /* its compiler is gcc or clang, and can list what it includes */
    uint64_t may_copy_variables; /* a source has many ways to build a variable into the program */
    uint64_t starts_quickly;     /* a search prefers a solution in it as its reference */

    unsigned scopes;  /* `where`, as an `enum scope`; 0 for everywhere */
    bool is_users;    /* it comes from --languages */
    bool is_replaced; /* a later language has its name, or that of the one it is a variant of */
};

/* A zeroed one is empty and ready. A pointer to a language lasts until the next languages_add(). */
struct languages {
    struct buffer items;
};

DEFINE_LIST(language, languages, items, language)

bool languages_add_built_in(struct languages *languages, struct error *error);

/* A language replaces an earlier one of its name, and takes over its own extensions from others. */
bool languages_add(struct languages *languages, struct span json, struct error *error);

/* These three return NULL if there is none. */

/* By the extension of `name`, among those that apply in `scopes`. It is never a variant. */
const struct language *language_of(const struct languages *languages, struct span name,
                                   unsigned scopes);

/* By its name, or by the code that a package has for it. */
const struct language *language_named(const struct languages *languages, const char *name);

/* By the first line of a source, or for a program with scripts by `scopes` alone. */
const struct language *language_matching(const struct languages *languages, const char *first_line,
                                         unsigned scopes);

/* The variant of `language` that applies in `scopes`, or else `language`. */
const struct language *language_variant(const struct languages *languages,
                                        const struct language *language, unsigned scopes);

/* The language that it is a variant of, or else itself. */
const struct language *language_base(const struct languages *languages,
                                     const struct language *language);

/* Appends the extension of each, with its dot and a space after it. */
void languages_add_endings(const struct languages *languages, struct buffer *out);

/* Its compiler, or else its interpreter. */
const char *tool_of(const struct language *language);

void languages_free(struct languages *languages);

/* The placeholders that stand for names. The other two stand for the limits of a start. */
enum placeholder {
    PLACEHOLDER_SOURCE,
    PLACEHOLDER_SOURCES, /* NULs separate them, so that each becomes a word */
    PLACEHOLDER_PROGRAM,
    PLACEHOLDER_FOLDER,
    PLACEHOLDER_SHARED,
    PLACEHOLDER_CLASS,
    PLACEHOLDER_MAIN,
    PLACEHOLDER_KOTLIN_MAIN,
    PLACEHOLDERS,
};

/* Appends `text` with its placeholders replaced. Any other braces stay as they are. */
void add_filled_in(struct buffer *out, struct span text, const struct buffer values[PLACEHOLDERS],
                   const struct limits *limits);

#endif

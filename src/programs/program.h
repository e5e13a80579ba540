/* Any program that a job builds and starts: a solution, a checker, a validator or a generator. */
#ifndef PROGRAMS_PROGRAM_H
#define PROGRAMS_PROGRAM_H

#include "cases/outcome.h"
#include "package/sources.h"
#include "pool/loop.h"
#include "proc/launcher.h"
#include "proc/sandbox.h"
#include "programs/languages.h"

/* What holds for every build and start of a job. */
struct toolchain {
    const struct languages *languages;
    const struct sandbox *sandbox; /* or NULL */
    struct launchers *launchers;   /* one for each thread */
    const atomic_bool *cancel;
    uint64_t memory_mib; /* the solutions' limit, for a build command that mentions it */
};

struct program {
    /* The caller sets this, and zeroes the rest. It must outlive the program. */
    const struct sources *sources; /* NULL for a command */

    struct outcome outcome; /* of the build: ok, or compile-error */

    /* The rest is private to this folder. */
    const struct toolchain *toolchain;
    const struct language *language;    /* NULL for a command */
    struct buffer values[PLACEHOLDERS]; /* for the commands of the language */
    struct buffer path;                 /* of the file to execute */
    struct buffer words;                /* of a command: a list, which starts with its name */
    struct buffer mounts;               /* what a sandbox must show of the program */
    bool needs_fresh_folder;
};

/* Builds them all on one pool. It fails if a compiler or an interpreter is missing. */
bool programs_build(const struct toolchain *toolchain, struct program *const *programs,
                    size_t count, struct loop_progress *progress, struct error *error);

/* Makes a program of the words after "--", which NULL ends. It needs no build. If it is to work in
 * a fresh folder, as with `files` or a sandbox, the words that name files are made absolute. */
bool program_of_command(struct program *program, const struct toolchain *toolchain,
                        const char *const *words, struct named_files files, struct error *error);

/* Appends what the program or its compiler wrote. The sources were built as copies in a folder of
 * ours, so this puts the user's names back. */
void program_add_renamed(const struct program *program, struct span text, struct buffer *out);

/* For a zeroed program too, and after any error. */
void program_free(struct program *program);

/* One execution of a program whose outcome is ok. */
struct start {
    const struct program *program;
    struct limits limits;
    struct content input; /* a fault in reading it is returned as a fault */
    struct named_files files;
};

/* Returns when the program has ended. launcher_stream() then has what it wrote. */
bool program_run(const struct start *start, struct launcher *launcher, struct usage *usage,
                 struct error *error);

/* Gives the verdict by how the launcher's last start ended. It is ok if the output is still to be
 * judged. For any other verdict, the reason is appended to `message`. */
bool program_judge_ending(const struct start *start, struct launcher *launcher,
                          const struct usage *usage, enum verdict *verdict, struct buffer *message,
                          struct error *error);

/* The same by `usage` alone. */
enum verdict explain_ending(const struct limits *limits, const struct usage *usage,
                            struct buffer *message);

#endif

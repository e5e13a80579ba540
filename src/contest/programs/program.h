/* Any program that a job builds and starts: a solution, a checker, a validator or a generator. */
#ifndef CONTEST_PROGRAMS_PROGRAM_H
#define CONTEST_PROGRAMS_PROGRAM_H

#include "contest/package/package.h"
#include "contest/programs/languages.h"
#include "files/catalog.h"
#include "files/outcome.h"
#include "support/pool/loop.h"
#include "support/proc/confinement.h"
#include "support/proc/launcher.h"

enum { DEFAULT_MEMORY_MIB = 256 }; /* of a solution outside a package, as in most contests */

/* A SHA-256. No quicker hash would do for a key: a package could be made to share another's. */
struct digest {
    uint8_t bytes[32];
};

enum { KEY_DIGITS = 2 * sizeof(struct digest) }; /* hexadecimal */

/* What all builds and starts of a job have in common. */
struct toolchain {
    const struct languages *languages;
    const struct sandbox *sandbox; /* or NULL */
    bool is_sandbox_stand_in; /* the sandbox is there only because the kernel has no Landlock */
    bool confines;            /* programs are confined by Landlock */
    bool has_landlock;
    struct hiding *hiding;           /* what a solution must not read */
    const struct toolchain *of_user; /* for the programs that are the user's own */
    struct launchers *launchers;     /* one for each thread */
    const atomic_bool *cancel;
    const char *cache;         /* from cache_open(), or NULL. A sandbox must hide it. */
    struct kept_results *kept; /* NULL if every start is made */
    bool skips_missing;        /* --skip-missing: a missing tool does not change the exit status */
    uint64_t memory_mib;       /* of --memory-limit, or 0. A build command may mention the limit. */
};

/* Creates the folder of the cache if need be, and returns its path, which is in `path`. NULL if
 * there is none that the user alone can write to. It removes the entries of an older format, which
 * have short names and hold their keys as text. */
const char *cache_open(struct buffer *path);

struct program {
    /* The caller sets these five, and zeroes the rest. They must outlive the program. */
    const struct sources *sources; /* NULL for a command */
    const struct package *package; /* for included files, constants and build limits; or NULL */
    bool is_of_jury; /* it may then have build and run scripts, and gets no included files */
    bool is_users;   /* the command line names it, so it is not confined */
    enum purpose purpose;

    /* What the build found. The verdict is ok, compile-error, or not-judged for a missing tool, a
     * file that cannot be read or an unknown language. */
    struct outcome outcome;
    bool accepts_with_zero; /* it is a validator that takes no arguments, as in checktestdata */

    /* The rest is private to this folder. */
    const struct toolchain *toolchain;
    const struct language *wanted;      /* the language that its judges would use */
    const struct language *language;    /* `wanted` or its stand-in; NULL for a command */
    const struct program *original;     /* of a mutant; or NULL */
    const char *missing_tool;           /* the tool that the user should install, or NULL */
    const char *original_name;          /* of its source, if the copy has another; or NULL */
    struct buffer values[PLACEHOLDERS]; /* for the commands of the language */
    struct buffer path;                 /* of the file to execute */
    struct buffer words;                /* of a command: a list, which starts with its name */
    struct buffer mounts;               /* what a sandbox must show of the program */
    struct buffer installation; /* a list: where its tools lie, beside the system's folders */
    struct buffer data_folder;  /* has the files that each fresh working folder gets; or empty */
    uint64_t data_size;
    struct buffer origin;     /* the folder in which it was built, if that was in an earlier run */
    struct buffer headers;    /* of a precompiled header: the list of those that it holds */
    char key[KEY_DIGITS + 1]; /* of all that it brings to a start; empty if no result is kept */
    bool is_listed;           /* it is on a list of programs to build, and goes on no other */
    bool is_header;           /* it is no program, but a header to precompile */
    bool opens_with_header;   /* a precompiled header would speed up its build */
    bool is_built;            /* its build is over, whether it succeeded or failed */
    bool needs_fresh_folder;
};

/* Whether it is in a known language, or is a jury's program with scripts. */
bool program_has_language(const struct program *program, const struct languages *languages);

/* Appends it to a list of struct program * for programs_build(), unless it needs no build. */
static inline void list_program(struct buffer *list, struct program *program) {
    if (!program->is_listed && program->sources)
        buffer_append(list, &program, sizeof(struct program *));
    program->is_listed = true;
}

/* Builds them all on one pool; a job may call this more than once. A program whose tool is missing
 * gets a stand-in if its language names one, and is otherwise not-judged. */
bool programs_build(const struct toolchain *toolchain, struct program *const *programs,
                    size_t count, struct loop_progress *progress, struct error *error);

/* Appends a line for each tool that was missed, which says what happened without it. */
void programs_add_notes(struct program *const *programs, size_t count, struct buffer *out);

/* For one whose language is chosen: the name that packages have for that. */
const char *program_language_code(const struct program *program);

/* Whether it is built and run by a stand-in, since the tool of its own language is missing. */
static inline bool has_stand_in(const struct program *program) {
    return program->missing_tool && program->outcome.verdict == VERDICT_OK;
}

/* For a program that is built. Whether it is native code in a language that is quick to start. */
static inline bool program_starts_quickly(const struct program *program) {
    return program->language && program->language->starts_quickly;
}

/* Names the program's stand-in, if it has one, in the message of one of its starts. A failure that
 * may be the stand-in's doing becomes not-judged. */
void program_note_stand_in(const struct program *program, bool has_failed, bool was_slow,
                           struct outcome *outcome);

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
    struct content input;  /* a fault in reading it is returned as a fault */
    struct span arguments; /* a list, which follows the program's own */
    struct named_files files;
    const struct stored_file *given_files; /* to be copied into the working folder */
    size_t given_count;
    /* A launcher_folder() to work in. The program may write there, even in a sandbox, so what it
     * leaves may be a link or a pipe. If this is NULL, the program gets a fresh folder; only a
     * command that needs none stays in ours. */
    const char *folder;
};

/* Returns when the program has ended. launcher_stream() then has what it wrote. */
bool program_run(const struct start *start, struct launcher *launcher, struct usage *usage,
                 struct error *error);

/* Runs both at once, each reading what the other writes: see proc/launcher.h. The interactor
 * runs on the partner, and launcher_stream() has the standard error of each. If they wait for each
 * other, the solution ends as OVER_WALL. If the interactor ends with its input open, and not with a
 * status that accepts (0 or 42), the verdict is settled, and the solution is killed. */
bool programs_converse(const struct start *solution, const struct start *interactor,
                       struct launcher *launcher, struct conversation *conversation,
                       struct error *error);

/* Gives the verdict by how the launcher's last start ended. It is ok if the output is still to be
 * judged. For any other verdict, the reason is appended to `message`. A full $TMPDIR is an error,
 * never a verdict. */
bool program_judge_ending(const struct start *start, struct launcher *launcher,
                          const struct usage *usage, enum verdict *verdict, struct buffer *message,
                          struct error *error);

/* The same, but by `usage` alone. */
enum verdict explain_ending(const struct limits *limits, const struct usage *usage,
                            struct buffer *message);

/* If the last words or the sources of a program that has failed show that it may have been refused
 * something, adds to the message that its confinement may be the cause. */
bool program_note_refusal(const struct program *program, struct launcher *launcher,
                          struct outcome *outcome, struct error *error);

/* --- mutant_builds.c --- */

struct mutant_builder;

/* `sources` are those of `original`, which is built, but one of them now has `text`. The result has
 * the key for its kept results before it is built. */
struct program program_of_mutant(const struct program *original, const struct sources *sources,
                                 struct span text);

/* Gets the language's precompiled header, if `original` gains by it. Only that is cached. Call
 * mutant_builder_close() whatever it returns. */
bool mutant_builder_open(struct mutant_builder **builder, const struct program *original,
                         struct launcher *launcher, struct error *error);

/* Precompiles any other headers that it opens with, and builds it as a mutant would be built. */
bool mutant_builder_prepare(struct mutant_builder *self, const struct program *original,
                            struct launcher *launcher, struct error *error);

/* It `is_new` if it builds, and to another program than its original. Threads may call it together.
 */
bool build_mutant(const struct mutant_builder *builder, struct program *mutant,
                  struct launcher *launcher, bool *is_new, struct error *error);

void mutant_builder_close(struct mutant_builder *builder);

/* It also removes the build. */
void mutant_program_free(struct program *mutant);

/* --- named_sources.c: a program that the command line names, as a file or a folder --- */

/* A zeroed one may be closed. */
struct named_sources {
    struct sources sources;
    struct catalog catalog; /* holds the paths */
    struct buffer files;
    struct buffer name;
};

/* A file brings along the C and C++ headers beside it, such as testlib.h. */
bool named_sources_open(struct named_sources *named, const char *path, struct io *io,
                        struct error *error);
void named_sources_close(struct named_sources *named);

#endif

/* What the files of this folder share. The sections follow the steps of a build. */
#ifndef CONTEST_PROGRAMS_BUILD_H
#define CONTEST_PROGRAMS_BUILD_H

#include <time.h>

#include "contest/programs/program.h"
#include "support/base/names.h"

/* --- choice.c: which language a program is written in --- */

/* A set of `enum scope`. */
unsigned scopes_of(const struct program *program);

/* The file that is the whole program, with any others only beside it; or NULL for a folder. */
const struct stored_file *lone_source(const struct program *program);

/* Sets `*language` as the program's judges would, or to NULL. Whether it is installed plays no
 * part. A source that cannot be read goes by its extension. */
bool choose_language(const struct program *program, const struct languages *languages,
                     const struct language **language, struct error *error);

/* --- build_folder.c: copies a program's files to a folder where a compiler can work on them --- */

/* Makes the folder, and sets the program's placeholders and data files. Its language must be set. A
 * file that cannot be read is a fault. */
bool fill_build_folder(struct program *program, struct error *error);

/* Copies files into an existing folder, with the folders that their names need. */
bool copy_files(const struct stored_file *files, size_t count, const char *folder,
                struct error *error);

/* --- java_names.c --- */

/* Java wants a file to be named after its public class, and both Java and Kotlin are started by the
 * name of a class. */

/* Cuts a name or one other character off source code, after any comments and literals. It is empty
 * at the end. */
struct span cut_code_token(struct span *rest);

/* Appends the class that the file must be named after, and the full name of the class to start. Of
 * several with a main method, that is the public one, or else the one named `stem` as the file is,
 * or else Main, or else the first. Both are "Main" if the source has no class. */
void add_java_names(struct span source, struct span stem, struct buffer *file_class,
                    struct buffer *main_class);

/* Appends the full name of the class that Kotlin makes of the functions in the file `stem`.kt. */
void add_kotlin_main(struct span source, struct span stem, struct buffer *main_class);

/* Whether it has the name main, Main or __main__, other than in a comment as C writes them. */
bool mentions_main(struct span source);

/* --- access.c: what a program and its build may read, write and know of our environment --- */

/* Appends the path of a compiler or an interpreter. False with errno set if there is none. */
bool find_tool(const char *name, const struct toolchain *toolchain, struct buffer *path);

/* Appends the list of places where the language's tools lie. Returns the compiler or the
 * interpreter that cannot be found, or NULL. */
const char *find_installation(const struct language *language, const struct toolchain *toolchain,
                              struct buffer *paths);

/* Confines the launch, if the program's toolchain does that. Its environment must be set. */
void confine_launch(const struct program *program, struct launch *launch);

/* Appends the list of all that a build may read if it is to be cached, apart from its own files. */
bool list_compiler_files(const struct program *program, struct buffer *paths, struct error *error);

/* Whether the launcher's last program has said that it was refused something. */
bool was_refused(struct launcher *launcher, bool *is_so, struct error *error);

/* Whether a list of NAME=VALUE sets this name. */
bool sets_variable(struct span environment, struct span name);

/* --- cache.c --- */

/* The cache is a folder of builds. Each is one file, named by the SHA-256 of its key. It holds that
 * hash, the headers that it used, the files that the compiler made, and a checksum. It never holds
 * the key's text, which has sources and variables in it. It appears by a rename, and is checked in
 * full before it is used, so no lock is needed and no damage goes unseen.
 *
 * Nothing that goes wrong in this folder is fatal: it only costs a build. */

enum { KEPT_SECONDS = 24 * 60 * 60 }; /* of a result */

/* Removes results that are too old, and the least recently used files until the rest fit in 1 GiB.
 */
void cache_trim(const char *cache);

struct digest digest_of(struct span bytes);

/* A program's results are one more file, named by its key: see kept.c. */
void cache_load_results(const char *cache, const char *key, struct buffer *out);
void cache_save_results(const char *cache, const char *key, struct span results);

struct cached_build {
    const char *cache;
    const char *folder;       /* the build folder */
    char key[KEY_DIGITS + 1]; /* the hash of all that decides what the compiler makes */
    struct names sources;     /* the files that `folder` had before the build, which are left out */
    struct buffer headers;    /* a list of the files outside `folder` that the compiler has read */
    struct buffer digests;    /* of those */
    bool names_users_file;    /* which the program may read when it runs */
    bool is_kept;             /* it was restored, or is fit to be saved */
    struct timespec began;    /* before any header was read, by the clock that stamps files */
};

/* Appends the names and the bytes of the files in `folder`. False if they are too large. */
bool cached_build_add_sources(struct cached_build *build, struct buffer *key);

void cached_build_set_key(struct cached_build *build, struct span key);

/* Copies the cached files into `folder`, if there are any for this key and no header has changed.
 * It then sets `headers`, and `origin` to the folder in which they were made. It fails only if that
 * copy does. */
bool cached_build_restore(struct cached_build *build, struct buffer *origin, bool *is_restored,
                          struct error *error);

void cached_build_save(struct cached_build *build);

void cached_build_free(struct cached_build *build);

/* Appends a digest of a regular file's bytes. False if it cannot be read. */
bool add_file_digest(const char *path, struct buffer *out);

/* --- build_key.c --- */

/* The key is all that a build depends on, so that a cached one never gives another verdict than a
 * new one would. It covers the program's files, the command, the compiler's environment and its
 * version. Landlock makes sure that the compiler reads nothing else but its own installation. */

/* False for a user's language, and under a variable that leads the compiler to other files. */
bool may_cache(const struct language *language, const struct toolchain *toolchain);

/* Sets the key from the program's files, the launch that would build it, and what the version
 * command has printed. False if this build must not be cached. */
bool make_build_key(struct cached_build *build, const struct program *program,
                    const struct launch *compiler, struct span version);

/* Sets the program's own key, if its results may be kept. `build` is NULL if it has none. */
void make_program_key(struct program *program, const struct cached_build *build);

/* These append what shows that a tool's file has changed, or an entry of a folder. */
void add_file_identity(struct buffer *key, const char *path);
void add_folder_identity(struct buffer *key, struct span folder);

/* A program works in a fresh folder, so it reaches a file of the user's only by a path from the
 * root or from the home folder. That file may lead to others, so no key can stand for it. */
bool names_users_file(struct span text);

/* Lets the compiler read only what the key stands for, and has gcc or clang list the headers that
 * it reads. */
bool limit_reading(const struct program *program, struct launch *compiler, struct error *error);

/* After the build, adds those headers to `build`. False if it must not be cached after all. */
bool complete_cached_build(struct cached_build *build, const struct program *program);

/* --- compile.c: builds one program, whose language is settled --- */

/* What the builds of one language have in common. */
struct compiler {
    struct buffer installation; /* from find_installation() */
    struct buffer version;      /* as it prints it; empty if its builds are not cached */
    struct timespec began;      /* before the first build, by the clock that stamps files */
    _Atomic(const struct program *) precompiled; /* its precompiled header, once that is ready */
};

/* Sets the version, if builds are cached and the compiler tells it. */
bool ask_version(struct compiler *compiler, const struct language *language,
                 const struct toolchain *toolchain, struct launcher *launcher, struct error *error);

/* Fills the program's build folder. If that settles its outcome, as a cached build does, it sets
 * `is_built`. It may be called again for another language. */
bool begin_build(struct program *program, const struct compiler *compiler, struct error *error);

/* For a program that is not built yet. It looks in the cache again, since this job may have built
 * an equal program by now. Otherwise it runs the compiler, unless `launcher` is NULL. */
bool finish_build(struct program *program, const struct compiler *compiler,
                  struct launcher *launcher, struct error *error);

/* Notes in its outcome why a compiler or a probe has failed: its first error, or how it ended. */
bool note_compile_error(struct program *program, struct launcher *launcher,
                        const struct limits *limits, const struct usage *usage,
                        struct error *error);

/* --- precompiled.c --- */

/* A header such as bits/stdc++.h is compiled once for all programs that open by including it. */

/* It is built and cached as a program is. A zeroed one is unused. */
struct precompiled {
    struct language language; /* a copy of the real one, whose texts it borrows */
    struct buffer wrapper;    /* the `extra_file` of that copy */
    struct spool text;
    struct stored_file file;
    struct sources sources;
    struct program program;
};

/* Appends the list of the compiler's headers that the program includes before anything else, if
 * its language can precompile them. Its build folder must be filled. */
void add_opening_headers(const struct program *program, struct buffer *names);

/* Whether such a program would gain by its language's header. */
bool wants_precompiled(const struct program *program);

/* Prepares a list of headers, as one, for `count` programs, and makes it ready at once if it is
 * cached. Returns whether precompiled_build() is worth its time. */
bool precompiled_begin(struct precompiled *header, struct compiler *compiler,
                       const struct program *model, struct span names, size_t count);

/* If this fails, the programs are built without the header. */
void precompiled_build(struct precompiled *header, struct compiler *compiler,
                       struct launcher *launcher);

void precompiled_free(struct precompiled *header);

/* --- start.c --- */

#define NO_SPACE_LEFT "No space left on device" /* as a program puts ENOSPC */

/* Adds what its language says of a start, under the limits that `launch` has. */
void describe_run(const struct program *program, struct launch *launch);

#endif

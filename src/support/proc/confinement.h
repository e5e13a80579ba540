/* What keeps a program from the tests and from the user's files: Landlock, or bubblewrap. */
#ifndef SUPPORT_PROC_CONFINEMENT_H
#define SUPPORT_PROC_CONFINEMENT_H

#include "support/base/names.h"
#include "support/base/span.h"
#include "support/proc/launch.h"

/* --- hiding.c --- */

/*
 * Keeps files from a confined program that may read all the rest. Landlock's rules only allow, so
 * to hide a file we allow its siblings, and theirs on the way up.
 */

/* A zeroed one hides nothing. Threads may read it while nobody changes it. */
struct hiding {
    struct names hidden;    /* real paths */
    struct names above;     /* the folders on the way to those */
    struct buffer readable; /* a list: all the rest, as hiding_settle() last found it */
    size_t readable_count;
};

/* A path that leads nowhere needs no hiding. */
void hiding_add(struct hiding *hiding, const char *path);

/* The same, for an absolute path with no link in it. */
void hiding_add_real(struct hiding *hiding, struct span name);

/* Whether this real path was added, or is a folder above one that was. */
bool hiding_touches(const struct hiding *hiding, const char *path);

/* Sets `readable`. */
bool hiding_settle(struct hiding *hiding, struct error *error);

void hiding_free(struct hiding *hiding);

/* --- landlock.c --- */

/*
 * Confines a program by Landlock, and by a filter of system calls where Landlock cannot. Neither
 * needs a package or a privilege. What a launch asks for is described in launch.h.
 */

/* The version that the kernel has, or 0 if it has none or has switched it off. */
int landlock_version(void);

struct access_rules {
    bool is_confined;
    struct span folder;   /* in which the program works, and may do anything */
    struct span readable; /* these two are lists of paths */
    struct span writable;
};

/* Returns a descriptor for landlock_enter(), or -1 with errno set. A path that is gone is passed
 * over. */
int landlock_open(int version, struct access_rules rules);

/* For a child, just before exec(). It makes only system calls. False with errno set. */
bool landlock_enter(int ruleset, bool is_confined);

/* The other half of confinement, for this process and all that it starts. False with errno set. */
bool landlock_filter_calls(int version);

/* --- sandbox.c --- */

/* The command line of bubblewrap for a sandbox: what it sees, and where it may write. */

#define SANDBOX_FOLDER "/sandbox" /* the fresh working folder of a sandboxed program */
#define SANDBOX_PATH "/usr/local/bin:/usr/bin:/bin"

/* The most processes and threads of a sandboxed program. Java's runtime has about twenty. */
enum { SANDBOX_TASKS = 256 };

/* What all the sandboxed programs of a job have in common. A zeroed one is closed. */
struct sandbox {
    struct buffer command; /* a list: the words that open every command line */
    struct buffer secrets; /* the real paths that were hidden */
};

/* Fails if bubblewrap is not installed. Call sandbox_close() whatever it returns. */
bool sandbox_open(struct sandbox *sandbox, struct error *error);

/* Keeps `path` out of sight even if it lies in a system folder. For a file, its whole folder is
 * hidden, since the answers to a test lie beside it. */
void sandbox_hide(struct sandbox *sandbox, const char *path);

/* Whether an absolute path lies in the folders of the system, which every sandbox shows. */
bool sandbox_is_in_system(const char *path);

/* Appends the list of the settings that compilers and runtimes read outside those folders. */
bool sandbox_list_settings(struct buffer *paths, struct error *error);

/* Appends the path of a program that a sandbox can see: one in the system's folders. */
bool sandbox_find_executable(const char *name, struct buffer *path);

/* Appends to `mounts` what lets a sandboxed program read an absolute path. Fails if that would show
 * what was hidden. */
bool sandbox_show(const struct sandbox *sandbox, struct buffer *mounts, const char *path,
                  struct error *error);

/* Puts `launch` in a sandbox. Its limits and its folder must be set, and it may write to that
 * folder. `given_size` is that of the files which are put in its fresh folder before it starts. */
void sandbox_enclose(const struct sandbox *sandbox, struct span mounts, uint64_t given_size,
                     struct launch *launch);

/* What to do about a message of bubblewrap's, as ". Sentence"; or "". */
const char *sandbox_advice(const char *message);

void sandbox_close(struct sandbox *sandbox);

#endif

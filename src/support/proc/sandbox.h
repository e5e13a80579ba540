/* The command line of bubblewrap for a sandbox: what it sees, and where it may write. */
#ifndef SUPPORT_PROC_SANDBOX_H
#define SUPPORT_PROC_SANDBOX_H

#include "support/proc/launch.h"

#define SANDBOX_FOLDER "/sandbox" /* the fresh working folder of a sandboxed program */
#define SANDBOX_PATH "/usr/local/bin:/usr/bin:/bin"

/* The most processes and threads of a sandboxed program. A Java virtual machine has about twenty.
 */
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

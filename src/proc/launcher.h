/*
 * Runs programs under limits, one after another, from a small process of its own.
 *
 * The kernel starts a child's peak memory at its parent's size, so launchers are forked before any
 * buffer or thread exists. A launcher that loses its parent, even to SIGKILL, ends the program and
 * removes the scratch folder.
 */
#ifndef PROC_LAUNCHER_H
#define PROC_LAUNCHER_H

#include "io/content.h"
#include "proc/launch.h"

/* Files in memory. The first three stand at the numbers of the program's standard streams. */
enum { REQUEST_FILE = 3, LAUNCHER_FILES };

struct launcher {
    pid_t pid;
    int socket;
    int files[LAUNCHER_FILES];
    struct spool streams[3]; /* views of the first three files, as the last start left them */
    struct buffer fresh_folder;
    struct buffer request;
};

struct launchers {
    struct launcher *items;
    size_t count;
    atomic_size_t folder_count; /* of the build folders that were named in `scratch` */
    struct buffer
        scratch; /* the path of a folder that lasts as long as they do, if they have one */
};

/* Only launchers with a scratch folder can give a program a fresh folder. Call launchers_stop()
 * whatever this returns. */
bool launchers_start(struct launchers *launchers, size_t count, bool has_scratch,
                     struct error *error);

/* Returns once no process and no folder of theirs is left. */
void launchers_stop(struct launchers *launchers);

/* False if the program could not be started, or not be watched: that is never its own doing. */
bool launcher_run(struct launcher *launcher, const struct launch *launch, struct content input,
                  const atomic_bool *cancel, struct usage *usage, struct error *error);

/* What the last program read or wrote at this descriptor, or in the file named in its place. It
 * lasts until this launcher's next start. */
static inline struct content launcher_stream(struct launcher *launcher, int stream) {
    return content_of(&launcher->streams[stream]);
}

#endif

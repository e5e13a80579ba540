/*
 * Runs programs under limits.
 *
 * The processes:
 * - A *launcher* is a small process that starts programs, one at a time, for one worker thread. The
 *   kernel counts a child's peak memory from its parent's size, so all launchers are forked before
 *   any buffer or thread exists. Each has a *partner*: a second launcher, for the jury's programs.
 * - The *program* is the launcher's child. With all its descendants it forms a *family* (family.c).
 * - A program that is confined takes on its rules just before it starts (landlock.c).
 * - For a sandbox the launcher starts bubblewrap, which starts dokubatch again as process 1 inside.
 *   That inner launcher gets the same request, and is the program's parent (serve.c).
 *
 * What connects them:
 * - A socket joins the worker to its launcher. It carries a request and then a reply (request.c).
 *   When it closes, even because we were killed, the launcher kills the family and removes the
 *   scratch folder.
 * - Three files in memory go along with each request: the input, the output and the errors. The
 *   program reads the first itself. It writes to two pipes, which the launcher copies to the other
 *   two files while it counts the bytes and samples the family (watch.c).
 * - In a conversation, two more pipes join the programs of a launcher and its partner
 *   (conversation.c).
 */
#ifndef SUPPORT_PROC_LAUNCHER_H
#define SUPPORT_PROC_LAUNCHER_H

#include "support/io/cleanup.h"
#include "support/io/content.h"
#include "support/proc/launch.h"

struct launcher {
    pid_t pid;
    int socket;
    int files[STREAMS];            /* -1 until the first start, since most partners make none */
    struct spool streams[STREAMS]; /* views of those files, as the last start left them */
    struct launcher *partner;      /* each is the other's */
    struct buffer folder;          /* see launcher_folder() */
    struct buffer fresh_folder;    /* where a program works that is given no folder */
    struct buffer given_folder;    /* where files wait to be copied into that */
    struct buffer texts;           /* of the request being written */
    uint64_t deadline_ns;          /* see launchers_set_deadline() */
    uint64_t cpu_ns[PURPOSES];     /* of all its programs so far */
};

struct launchers {
    struct launcher *items; /* `count` launchers, and then their partners */
    size_t count;
    struct buffer scratch;      /* the path of a folder that lasts as long as they do; or empty */
    atomic_size_t folder_count; /* of the build folders in `scratch`, which are numbered */
    struct cleanup cleanup;
};

/* Only launchers with a scratch folder have any other folder. Those that are told that all their
 * programs are confined start them faster. Call launchers_stop() whatever this returns. */
bool launchers_start(struct launchers *launchers, size_t count, bool has_scratch, bool confines_all,
                     struct error *error);

/* Returns once no process and no folder of theirs is left. */
void launchers_stop(struct launchers *launchers);

/* From then on, by wall_ns(), each start is killed and ends in an error that is_past_deadline(). 0
 * takes it back. Nothing may be running. */
void launchers_set_deadline(struct launchers *launchers, uint64_t deadline_ns);

static inline bool is_past_deadline(const struct error *error) {
    return error->code == ETIME;
}

/* Fails with that error. */
bool check_deadline(const struct launcher *launcher, struct error *error);

/* A checker runs on the partner, so that the solution's output stays readable meanwhile. */
static inline struct launcher *launcher_partner(struct launcher *launcher) {
    return launcher->partner;
}

/* The path of a folder for the caller's own use. scratch_renew() creates or empties it. */
static inline const char *launcher_folder(const struct launcher *launcher) {
    return launcher->folder.data;
}

/* Returns when the program has ended. False if it could not be started or watched, which is never
 * the program's doing, or with a fault if `input` cannot be read. */
bool launcher_run(struct launcher *launcher, const struct launch *launch, struct content input,
                  const atomic_bool *cancel, struct usage *usage, struct error *error);

/* What the last program read or wrote at this descriptor, or in the file named in its place. It
 * lasts until this launcher's next start. */
static inline struct content launcher_stream(struct launcher *launcher, int stream) {
    return content_of(&launcher->streams[stream]);
}

/* The steps of launcher_run(), for a caller that waits for two programs at once. */

enum { CANCEL_CHECK_MS = 20 }; /* too short for a person to notice after Ctrl-C */

/* `wiring` is NULL, except in a conversation. */
bool launcher_begin(struct launcher *launcher, const struct launch *launch, struct content input,
                    const struct wiring *wiring, struct error *error);

/* Has the program killed, unless it has ended. */
void launcher_kill(const struct launcher *launcher);

/* Takes the reply, once the socket can be read. */
bool launcher_finish(struct launcher *launcher, const struct launch *launch, struct usage *usage,
                     struct error *error);

/* --- conversation.c --- */

/*
 * Runs a solution and an interactor at once, each reading what the other writes.
 *
 * - Unless the solution ends well, the interactor sees the end of its input only once it has read
 *   all the rest, and waits for more. So whether it rejects what the solution wrote, or only that
 *   there was no more, does not depend on which of the two is quicker.
 * - A solution that passes a limit ends the conversation.
 * - Neither gets SIGPIPE, or waits at a full pipe, once the other has ended: we read in its place.
 * - Time spent waiting for the other counts as wall time only while the other is asleep too.
 */

struct conversation {
    struct usage solution, interactor;
    enum {
        INPUT_OPEN,  /* the interactor ended by what the solution wrote, whatever that did next */
        INPUT_ENDED, /* it may have seen the end of its input */
        CUT_SHORT,   /* it was killed, since the solution had passed a limit */
    } ending;
    /* Set by the caller, or NULL. It gets the interactor's lines after "<" and the solution's after
     * ">", as in a .interaction file, up to the solution's output limit. */
    struct spool *transcript;
};

struct speakers {
    const struct launch *solution;   /* runs on the launcher */
    const struct launch *interactor; /* runs on its partner */
    /* The solution is killed if this ending, with its input open, settles the verdict. */
    bool (*is_final)(const struct usage *interactor);
};

/* Returns when both have ended. */
bool launcher_converse(struct launcher *launcher, struct speakers speakers,
                       const atomic_bool *cancel, struct conversation *conversation,
                       struct error *error);

#endif

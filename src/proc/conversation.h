/*
 * Runs a solution and an interactor at once, each reading what the other writes.
 *
 * - Neither sees the end of its input before the other's launcher has noted the time at which that
 *   one ended. So a program that ends because the other did is never taken for the first.
 * - Neither gets SIGPIPE, or waits at a full pipe, once the other has ended: we read in its place.
 * - Time spent waiting for the other counts as wall time only while the other is asleep too.
 */
#ifndef PROC_CONVERSATION_H
#define PROC_CONVERSATION_H

#include "proc/launcher.h"

struct conversation {
    struct usage solution, interactor;
    bool interactor_ended_first;
    /* Set by the caller, or NULL. It gets the interactor's lines after "<" and the solution's after
     * ">", as in a .interaction file, up to the solution's output limit. */
    struct spool *transcript;
};

struct speakers {
    const struct launch *solution;   /* runs on the launcher */
    const struct launch *interactor; /* runs on its partner */
    /* Whether the interactor's ending settles the verdict. The solution is then killed. */
    bool (*is_final)(const struct usage *interactor);
};

/* Returns when both have ended. */
bool launcher_converse(struct launcher *launcher, struct speakers speakers,
                       const atomic_bool *cancel, struct conversation *conversation,
                       struct error *error);

#endif

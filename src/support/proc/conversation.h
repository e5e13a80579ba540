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
#ifndef SUPPORT_PROC_CONVERSATION_H
#define SUPPORT_PROC_CONVERSATION_H

#include "support/proc/launcher.h"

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
    /* Whether this ending, with its input open, settles the verdict. The solution is then killed.
     */
    bool (*is_final)(const struct usage *interactor);
};

/* Returns when both have ended. */
bool launcher_converse(struct launcher *launcher, struct speakers speakers,
                       const atomic_bool *cancel, struct conversation *conversation,
                       struct error *error);

#endif

/* Saves failed starts in the folder of --keep, under names that no other has. For one thread. */
#ifndef CONTEST_JUDGING_SAVED_FAILURES_H
#define CONTEST_JUDGING_SAVED_FAILURES_H

#include "contest/judging/runner.h"
#include "files/naming.h"
#include "support/io/guard.h"

struct saved_failures {
    const char *folder; /* NULL to keep nothing */
    const struct guard *guard;
    /* In a nightly job, a file that gets the name of each saved one; or NULL. The next night
     * removes those, so any other file in the folder is the user's, and is not replaced. */
    const char *list;
    struct naming naming;
};

/* Creates the folder. Call saved_failures_close() whatever it returns. */
bool saved_failures_open(struct saved_failures *saved, const char *folder,
                         const struct guard *guard, const char *list, struct error *error);

/* If the result has kept its streams, saves each as `stem` with an ending of its own. */
bool save_failure(struct saved_failures *saved, struct span stem, const struct result *result,
                  struct error *error);

void saved_failures_close(struct saved_failures *saved);

/* Given the bytes of a list, removes each file in `folder` that is still as it was written. The
 * list's own paths may lead to another copy of the project. */
bool remove_saved_failures(struct span entries, const char *folder, struct error *error);

#endif

/*
 * A list of the files that --keep has written in a nightly job. The next night removes those that
 * are still as they were written, and replaces no other. Outside a nightly job, `list` is NULL.
 */
#ifndef CONTEST_JUDGING_SAVED_LIST_H
#define CONTEST_JUDGING_SAVED_LIST_H

#include "support/base/error.h"
#include "support/base/span.h"

/* Whether `folder` holds a file of the user's that is named `stem` with an ending of ours. */
bool saved_list_must_spare(const char *list, const char *folder, struct span stem);

/* Notes the file at `path`. Any thread may call it. */
bool saved_list_add(const char *list, const char *path, struct error *error);

/* Given the bytes of a list, removes each file in `folder` that is still as it was written. The
 * list's own paths may lead to another copy of the project. */
bool saved_list_remove_files(struct span entries, const char *folder, struct error *error);

#endif

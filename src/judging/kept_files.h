/* Saves failed starts in the folder of --keep, under names that no other has. For one thread. */
#ifndef JUDGING_KEPT_FILES_H
#define JUDGING_KEPT_FILES_H

#include "io/guard.h"
#include "judging/runner.h"
#include "package/naming.h"

struct kept_files {
    const char *folder; /* NULL to keep nothing */
    const struct guard *guard;
    const char *list; /* see kept_list_add() */
    struct naming naming;
};

/* Creates the folder. Call kept_files_close() whatever it returns. */
bool kept_files_open(struct kept_files *kept, const char *folder, const struct guard *guard,
                     const char *list, struct error *error);

/* Appends the stem of a name for the part of a test that starts at `first_case`. */
void add_kept_stem(struct buffer *stem, struct span test, uint64_t first_case);

/* If the result has kept its streams, saves each as `stem` with an ending of its own. */
bool kept_files_save(struct kept_files *kept, struct span stem, const struct result *result,
                     struct error *error);

void kept_files_close(struct kept_files *kept);

#endif

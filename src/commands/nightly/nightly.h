/*
 * One night of a nightly job. It locks the folder, runs the command, compares the report with the
 * baseline, prints the news, and only then updates the baseline: a night that is killed must not
 * leave there a failure that nobody was told of. Last, it adds its row to the history.
 */
#ifndef COMMANDS_NIGHTLY_NIGHTLY_H
#define COMMANDS_NIGHTLY_NIGHTLY_H

#include "bulk/pipeline/job.h"
#include "commands/nightly/folder.h"

/* What the command line does for a night. */
struct night_plan {
    double slower; /* as in struct diff_options */
    void *context;
    /* Reads the command's arguments, and gives its --keep folder, or NULL. */
    bool (*prepare)(void *context, const char **keep, struct error *error);
    /* Writes NIGHT_LATEST and NIGHT_LATEST_FINDINGS in a child process, and never returns.
     * `is_ready` is false if the child's streams could not be set up. */
    void (*run)(void *context, bool is_ready);
    bool (*print_news)(struct span lines, struct error *error);
    void (*print_errors)(struct span lines);
};

bool night_run(struct night_folder *folder, struct job *job, const struct night_plan *plan,
               bool *needs_a_look, struct error *error);

/* In place of a night: makes the latest report the baseline. */
bool night_accept(const struct night_folder *folder, struct job *job, struct error *error);

#endif

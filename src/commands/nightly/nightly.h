/*
 * One night of a nightly job. It locks the folder, runs the command, compares the report with the
 * baseline, prints the news, and only then updates the baseline: a night that is killed must not
 * leave there a failure that nobody was told of. Last, it adds its row to the history.
 */
#ifndef COMMANDS_NIGHTLY_NIGHTLY_H
#define COMMANDS_NIGHTLY_NIGHTLY_H

#include "bulk/pipeline/job.h"
#include "support/base/buffer.h"
#include "support/io/read/reader.h"

/* --- folder.c: the folder of a nightly job: its files and its locks --- */

enum night_file {
    /* We note a stamp of each of these, and replace it only if it is still as we wrote it. */
    NIGHT_LATEST,
    NIGHT_STATS,
    NIGHT_LOG,
    NIGHT_CHANGES,
    NIGHT_PAGE,
    /* The user may edit these two. We read them, and keep what they hold. */
    NIGHT_BASELINE,
    NIGHT_HISTORY,

    NIGHT_LATEST_FINDINGS,
    NIGHT_BASELINE_FINDINGS,
    NIGHT_SAVED_LIST, /* of the failures that the last night saved in its --keep folder */
    NIGHT_STAMPS,
    NIGHT_RUNNING,      /* there from the start of a night until the night is in the history */
    NIGHT_LOCK,         /* held for a whole night */
    NIGHT_HISTORY_LOCK, /* for the history, the page and the stamps */
    NIGHT_FILES,
};

/* A set of files has this bit for each. */
#define NIGHT_BIT(file) (1U << (file))
#define EVERY_NIGHT_FILE (NIGHT_BIT(NIGHT_FILES) - 1)

struct night_folder {
    const char *path;
    const char *paths[NIGHT_FILES];
    struct buffer path_text;
    struct io *io;
};

/* Touches no file. */
void folder_open(struct night_folder *folder, const char *path, struct io *io);
void folder_close(struct night_folder *folder);

bool folder_has(const struct night_folder *folder, enum night_file file);

/* Waits for NIGHT_HISTORY_LOCK, and fails if another run has NIGHT_LOCK. Call folder_unlock()
 * whatever it returns. */
bool folder_lock(const struct night_folder *folder, enum night_file lock, int *fd,
                 struct error *error);
void folder_unlock(int *fd);

/* Removes the half-written files of a night that was killed. */
void folder_remove_drafts(const struct night_folder *folder);

/* A file that is missing already is no error. */
bool folder_remove(const struct night_folder *folder, enum night_file file, struct error *error);

bool folder_copy(const struct night_folder *folder, enum night_file from, enum night_file to,
                 struct error *error);

/* --- nightly.c --- */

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

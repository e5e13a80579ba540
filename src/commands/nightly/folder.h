/* The folder of a nightly job: its files and its locks. */
#ifndef COMMANDS_NIGHTLY_FOLDER_H
#define COMMANDS_NIGHTLY_FOLDER_H

#include "support/base/buffer.h"
#include "support/io/read/reader.h"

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

#endif

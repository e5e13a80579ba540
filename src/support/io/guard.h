/*
 * Keeps a job from writing what it reads, and from writing two outputs to one file. Files are told
 * by what they are, not by how their paths are spelled. Devices and pipes are not guarded.
 */
#ifndef SUPPORT_IO_GUARD_H
#define SUPPORT_IO_GUARD_H

#include <sys/stat.h>

#include "support/base/names.h"

/* A zeroed one guards nothing yet. Once the job has started, threads may ask it together. */
struct guard {
    struct names files;  /* the identity of each */
    struct buffer uses;  /* by file */
    struct names inodes; /* of the outputs that exist */
    bool has_kept_files;
};

/* Each of these fails if the file has another use already. "-" is standard input or output. */
bool guard_add_input(struct guard *guard, const char *path, struct error *error);
bool guard_add_output(struct guard *guard, const char *path, struct error *error);

/* For the folder of --keep. Files that an earlier run may have kept in it count as outputs for
 * guard_is_output(). */
bool guard_add_keep_folder(struct guard *guard, const char *path, struct error *error);

/* For a file inside an output folder, whose name was not known at the start. */
bool guard_check_output(const struct guard *guard, const char *path, struct error *error);

/* For a file that was found in a folder of inputs, whose listing gave its `inode`. */
bool guard_is_output(const struct guard *guard, const char *path, ino_t inode);

/* Fails, with the message for that case. */
bool output_is_input(const char *name, struct error *error);

void guard_free(struct guard *guard);

/* stat(), where "-" is standard input. */
bool stat_input(const char *path, struct stat *status);

#endif

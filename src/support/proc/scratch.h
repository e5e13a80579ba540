/* Folders that programs work in, and that must go away whatever those programs leave in them. */
#ifndef SUPPORT_PROC_SCRATCH_H
#define SUPPORT_PROC_SCRATCH_H

#include <sys/types.h>

#include "support/base/buffer.h"

/* Creates a folder in $TMPDIR that only the user can enter, and sets `path` to its real path. */
bool scratch_create(struct buffer *path, struct error *error);

/* Leaves an empty folder at `path`, whatever was there. False with errno set. */
bool scratch_renew(const char *path);

/* Removes `path` and all that is under it, never following a link. False with errno set. */
bool scratch_remove(const char *path);

/* Whether the disk of `path` has no room for `size` more bytes, or for another file. */
bool scratch_is_full(const char *path, uint64_t size);

/* Replaces what is at `path` with a whole copy of the open file `from`. False with errno set. */
bool scratch_copy_file(int from, const char *path, mode_t mode);

/* Copies the files and folders in `from` into the folder `to`. Anything else, such as a link, makes
 * it fail. False with errno set. */
bool scratch_copy(const char *from, const char *to);

#endif

/* What `mkdir -p` does. */
#ifndef SUPPORT_IO_FOLDERS_H
#define SUPPORT_IO_FOLDERS_H

#include <sys/types.h>

#include "support/base/error.h"

/* Creates each missing folder of `path`, up to its last slash. The first `skipped` bytes name a
 * folder that is never created. A failure is fatal. */
bool make_folders(const char *path, size_t skipped, mode_t mode, struct error *error);

#endif

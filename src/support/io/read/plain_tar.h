/* A fast path for the small, ordinary members of a tar, for which libarchive takes four times as
 * long as inflating does. It only accepts or declines: libarchive reads all the rest. */
#ifndef SUPPORT_IO_READ_PLAIN_TAR_H
#define SUPPORT_IO_READ_PLAIN_TAR_H

#include "support/io/read/archive_reader.h"

/* Takes the next member, whose name and `data` last until `tar` is next used. If it declines, the
 * rest of `tar` is a tar by itself, whose offsets count from there. */
bool plain_tar_take(struct reader *tar, struct member *member, struct span *data);

#endif

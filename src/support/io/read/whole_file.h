/* Reads a file that we wrote. Unlike a source, these go on after Ctrl-C, so they can serve to
 * record an interrupted job. */
#ifndef SUPPORT_IO_READ_WHOLE_FILE_H
#define SUPPORT_IO_READ_WHOLE_FILE_H

#include "support/io/spool.h"

/* Hands up to `limit` bytes of the file to `take`. */
bool pour_file(const char *path, size_t limit, spool_taker *take, void *context,
               struct error *error);

/* Appends up to `limit` bytes of the file, and nothing if it is missing. */
bool read_file_if_any(const char *path, size_t limit, struct buffer *out, struct error *error);

/* A stamp tells whether a file has changed, also after it was copied. It is never 0. */
bool stamp_file(const char *path, uint64_t *stamp, struct error *error);

#endif

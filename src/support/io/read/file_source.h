/* Reads a file or a pipe. A regular file that changes meanwhile is a fault. */
#ifndef SUPPORT_IO_READ_FILE_SOURCE_H
#define SUPPORT_IO_READ_FILE_SOURCE_H

#include "support/io/spool.h"

#define STANDARD_INPUT "-"
#define NOT_A_FILE "found a pipe or a device, expected a file"

/* If the caller has seen that `path` `is_regular`, it is a fault if it is no longer. */
struct source *file_source_open(const char *path, bool is_regular, struct io *io,
                                struct error *error);

/* Equal for two sources that read one regular file, and 0 for any other source. */
uint64_t file_source_id(const struct source *source);

/* If `reader` reads a regular file from its start, sets `view` to all of that file, with a
 * descriptor of its own. Otherwise it leaves `view` alone. */
bool file_source_view(const struct reader *reader, struct spool *view, struct error *error);

/* --- whole_file.c --- */

/* Reads a file that we wrote. Unlike a source, these go on after Ctrl-C, so they can serve to
 * record an interrupted job. */

/* Hands up to `limit` bytes of the file to `take`. */
bool pour_file(const char *path, size_t limit, spool_taker *take, void *context,
               struct error *error);

/* Appends up to `limit` bytes of the file, and nothing if it is missing. */
bool read_file_if_any(const char *path, size_t limit, struct buffer *out, struct error *error);

/* A stamp tells whether a file has changed, also after it was copied. It is never 0. */
bool stamp_file(const char *path, uint64_t *stamp, struct error *error);

#endif

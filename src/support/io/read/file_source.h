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

#endif

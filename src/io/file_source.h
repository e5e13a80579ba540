#ifndef IO_FILE_SOURCE_H
#define IO_FILE_SOURCE_H

#include "io/source.h"

/* Reads `path`, or standard input for "-". Unless the caller knows that it `is_regular`, waiting
 * for data gives way to the job's cancel flag. */
struct source *file_source_open(const char *path, bool is_regular, struct io *io,
                                struct error *error);

/* The descriptor behind `source` if that is a regular file which was read from its start, or -1.
 * `offset` is the number of bytes taken from the source so far. */
int file_source_seekable(const struct source *source, uint64_t offset, uint64_t *size);

#endif

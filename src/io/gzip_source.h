#ifndef IO_GZIP_SOURCE_H
#define IO_GZIP_SOURCE_H

#include "io/reader.h"

#define GZIP_MAGIC "\x1F\x8B"

/* Inflates every member of the gzip stream in `in`, which it borrows. */
struct source *gzip_source_open(struct reader *in, bool use_isal, struct error *error);

#endif

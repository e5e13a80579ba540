/* What a stream is wrapped in, told by its first bytes and never by its name. */
#ifndef IO_PACKING_H
#define IO_PACKING_H

#include "io/reader.h"
#include "io/spool.h"

enum packing {
    PACKING_NONE,
    PACKING_GZIP,
    PACKING_XZ,
    PACKING_ZSTD,
    PACKING_BZIP2,
    PACKING_ZIP,
    PACKING_TAR,
};

enum { TAR_BLOCK_SIZE = 512 };

static inline bool packing_is_archive(enum packing packing) {
    return packing == PACKING_ZIP || packing == PACKING_TAR;
}

/* Takes nothing from `reader`. */
enum packing packing_of(struct reader *reader);

/* Sets `is_whole` if the zip ends in a directory of its own, and not in that of a zip inside it. */
bool zip_find_directory(const struct spool *zip, bool *is_whole, struct error *error);

#endif

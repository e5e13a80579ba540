/* Tells compression and archives by their first bytes, and opens the compression. */
#ifndef SUPPORT_IO_READ_SNIFF_H
#define SUPPORT_IO_READ_SNIFF_H

#include "support/io/read/reader.h"

enum file_type {
    TYPE_PLAIN,
    TYPE_GZIP,
    TYPE_XZ,
    TYPE_ZSTD,
    TYPE_BZIP2,
    TYPE_ZIP,
    TYPE_7Z,
    TYPE_TAR,
};

enum { TAR_BLOCK_SIZE = 512 };

#define GZIP_MAGIC "\x1F\x8B"
#define SPLIT_ZIP_MAGIC "PK\x07\x08"
#define UNSPLIT_ZIP_MAGIC "PK00" /* of a zip that was to be split, but fitted in one part */

static inline bool is_archive(enum file_type type) {
    return type >= TYPE_ZIP;
}

/* Takes nothing from `reader`. A type that we know but cannot read is a fault that names it. */
bool sniff(struct reader *reader, enum file_type *type, struct error *error);

/* --- A source for each kind of compression --- */

/* Inflates every member of the gzip stream in `in`, which it borrows. */
struct source *gzip_source_open(struct reader *in, bool use_isal);

/* The same for one bare deflate stream, as in a zip. It has no checksum of its own. */
struct source *deflate_source_open(struct reader *in, bool use_isal);

/* Decompresses xz, zstd or bzip2 from `in`, which it borrows. It uses libarchive, which is no good
 * for gzip, since it checks no CRC there. */
struct source *decompressor_open(struct reader *in, enum file_type type, struct error *error);

#endif

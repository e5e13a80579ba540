/* Reads the members of an archive in stored order, with libarchive and the checks that it lacks. */
#ifndef SUPPORT_IO_READ_ARCHIVE_READER_H
#define SUPPORT_IO_READ_ARCHIVE_READER_H

#include "support/io/read/sniff.h"
#include "support/io/spool.h"

enum member_kind {
    MEMBER_END,
    MEMBER_FILE,
    MEMBER_FOLDER,
    MEMBER_SYMLINK,
    MEMBER_HARD_LINK,
    MEMBER_SPECIAL
};

/* Its strings last until the next member. */
struct member {
    enum member_kind kind;
    struct span name; /* as stored: it may be absolute, or hold ".." */
    struct span link;
    bool is_executable;
};

#define ENCRYPTED_MEMBER "found an encrypted member, expected one without a password"

struct archive_reader;

/* For a tar, or for a zip without its directory. Both functions borrow their bytes. */
struct archive_reader *archive_reader_open(struct reader *bytes, enum file_type type,
                                           struct error *error);
struct archive_reader *archive_reader_open_7z(const struct spool *bytes, struct error *error);

/* MEMBER_END comes only after a whole archive. Do not call it again after that, or after false. */
bool archive_reader_next(struct archive_reader *reader, struct member *member, struct error *error);

/* The current member's bytes. Close the source before moving on. */
struct source *archive_reader_data(struct archive_reader *reader);

void archive_reader_close(struct archive_reader *reader);

#endif

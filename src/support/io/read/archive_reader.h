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

/* --- plain_tar.c --- */

/* A fast path for the small, ordinary members of a tar, for which libarchive takes four times as
 * long as inflating does. It only accepts or declines: libarchive reads all the rest. */

/* Takes the next member, whose name and `data` last until `tar` is next used. If it declines, the
 * rest of `tar` is a tar by itself, whose offsets count from there. */
bool plain_tar_take(struct reader *tar, struct member *member, struct span *data);

/* --- zip_directory.c and zip_member.c --- */

/*
 * The directory of a zip, and its members in any order and on any thread.
 *
 * No library does this for us. libarchive cannot hand over a member's compressed bytes. libzip
 * takes three times our whole run to list 100,000 members. minizip misses an end record with a long
 * comment or padding, and hides where records start, so it cannot show that no byte is left over.
 */

/* All that it takes to read one member. */
struct zip_member {
    struct extent data;
    uint64_t plain_size;
    uint32_t crc;
    uint16_t method;
    bool is_encrypted;
};

/* Where the directory is. It is empty and `is_found` is false in a zip that was cut short. */
struct zip_end {
    bool is_found;
    struct extent directory;
    uint64_t member_count;
    uint64_t size; /* of the whole zip, up to the end of its comment */
};

bool zip_find_end(const struct spool *zip, struct zip_end *end, struct error *error);

/* Calls `take` for each member, without the target of a link, which is the member's data. Then it
 * faults if any byte that is not zero belongs to no record. */
typedef bool zip_taker(void *context, const struct member *member, const struct zip_member *stored,
                       struct error *error);
bool zip_list(const struct spool *zip, const struct zip_end *end, zip_taker *take, void *context,
              struct error *error);

/* The source ends with a fault unless the size and the CRC are right. `zip` must outlive it. */
struct source *zip_open_member(const struct spool *zip, const struct zip_member *member,
                               bool use_isal, struct error *error);

#endif

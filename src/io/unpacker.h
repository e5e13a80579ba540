/* The members of a zip or a tar, with the checks for a cut one that libarchive leaves to its
 * caller. */
#ifndef IO_UNPACKER_H
#define IO_UNPACKER_H

#include "io/packing.h"

enum member_kind { MEMBER_END, MEMBER_FILE, MEMBER_SYMLINK, MEMBER_HARD_LINK, MEMBER_SPECIAL };

/* Its strings last until the next member. Folders are not members. */
struct member {
    enum member_kind kind;
    struct span name; /* parted by "/", without a leading "./" or "/"; it may hold ".." */
    struct span link;
    bool is_executable;
};

struct unpacker;

/* Both borrow their bytes. A zip that has lost its directory is read as far as it goes. */
struct unpacker *unpacker_open_tar(struct reader *tar, struct error *error);
struct unpacker *unpacker_open_zip(const struct spool *zip, struct error *error);

/* MEMBER_END comes only after a whole archive. Do not call it again after that, or after false. */
bool unpacker_next(struct unpacker *unpacker, struct member *member, struct error *error);

/* The current member's bytes. Close the source before moving on. */
struct source *unpacker_data(struct unpacker *unpacker);

void unpacker_close(struct unpacker *unpacker);

#endif

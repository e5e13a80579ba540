/*
 * The directory of a zip, and its members in any order and on any thread.
 *
 * No library does this for us. libarchive cannot hand over a member's compressed bytes. libzip
 * takes three times our whole run to list 100,000 members. minizip misses an end record with a long
 * comment or padding, and hides where records start, so it cannot show that no byte is left over.
 */
#ifndef SUPPORT_IO_READ_ZIP_H
#define SUPPORT_IO_READ_ZIP_H

#include "support/io/read/archive_reader.h"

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

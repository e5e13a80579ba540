/*
 * One pass over the members of an archive that can only be read in order. A free worker unpacks
 * ahead: with many small members, that takes as long as all that we do with them.
 */
#ifndef FILES_PASS_H
#define FILES_PASS_H

#include "files/stream.h"
#include "support/io/read/archive_reader.h"

struct packed_archive {
    struct spool bytes;  /* a tar is still compressed here */
    enum file_type type; /* TYPE_PLAIN if there is no archive */
    unsigned depth;      /* archives and compression around `bytes` */
};

/* It borrows `archive`, and reads nothing until a member is asked for. */
struct pass *pass_open(const struct packed_archive *archive, struct opener opener);

/* Like archive_reader_next(), but once it has returned false, it does so again on every call. */
bool pass_next(struct pass *pass, struct member *member, struct error *error);

/* The name of the member after the current one if that is unpacked already, or else "". */
struct span pass_peek_name(const struct pass *pass);

/* Goes on to the member with this index, which may be the current one, and returns its bytes. */
struct source *pass_open_member(struct pass *pass, size_t index, struct error *error);

void pass_close(struct pass *pass);

#endif

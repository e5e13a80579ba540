/*
 * An archive, read forwards in one pass where names alone decide. Where one member depends on
 * another, an earlier pass lists the names, and keeps in a spool the few members that will be
 * wanted out of turn: answers, and the targets of links.
 */
#ifndef SUITE_ARCHIVE_H
#define SUITE_ARCHIVE_H

#include "io/unpacker.h"
#include "suite/catalog.h"
#include "suite/stream.h"
#include "suite/tar_relay.h"

struct archive_pass {
    struct stream stream;
    struct unpacker *unpacker;
    struct tar_relay *relay; /* NULL for a zip */
};

struct test_archive {
    struct opener opener;
    struct spool bytes;
    struct error copy_damage; /* what cut the copy short, if anything did */
    bool is_zip;
    unsigned outer_depth; /* around `bytes` */
    unsigned depth;       /* around a member */
    struct archive_pass pass;
    size_t passed; /* members so far */
    bool is_listed;
    struct catalog catalog; /* its first entries are the members, in stored order */
    struct error damage;    /* what ended the listing, if not the end */
};

static inline enum entry_kind entry_kind_of(const struct member *member) {
    if (member->kind == MEMBER_FILE)
        return ENTRY_FILE;
    return member->kind == MEMBER_SPECIAL ? ENTRY_SPECIAL : ENTRY_LINK;
}

/* `stream` has just been peeled down to the archive, and may be closed afterwards. */
struct test_archive *archive_open(struct stream *stream, const struct opener *opener,
                                  struct error *error);

/* The bytes of the member that a pass is at. */
static inline struct source *pass_data(struct archive_pass *pass) {
    return pass->relay ? tar_relay_data(pass->relay) : unpacker_data(pass->unpacker);
}

/* Steps the main pass. */
bool archive_next(struct test_archive *archive, struct member *member, struct error *error);

enum keeping { KEEP_NOTHING, KEEP_ANSWERS, KEEP_ALL_BUT_INPUTS };

/* Fills the catalog. Damage is not reported here, since the main pass will meet it. */
bool archive_list(struct test_archive *archive, enum keeping keeping, struct error *error);

/* Opens a member that was kept, or a link to one. */
struct source *archive_open_kept(const struct test_archive *archive, const struct entry *entry,
                                 struct error *error);

void archive_close(struct test_archive *archive);

#endif

/* Lists an archive so that its catalog is what unpacking it would leave on disk. */
#ifndef FILES_ARCHIVE_H
#define FILES_ARCHIVE_H

#include "files/container.h"

struct listing {
    /* For an archive that is read in order. Each value does more than those before it. */
    enum {
        LIST_LAZILY, /* member by member, until a name turns up whose meaning depends on others */
        LIST_NAMES,
        LIST_AND_STORE_ANSWERS,
        LIST_AND_STORE_ALL_BUT_INPUTS,
        LIST_AND_STORE_ALL,
    } effort;
    bool wants_pairs; /* see match_within() */
    /* Unless NULL, it is offered the bytes of each file that the listing does not store. */
    bool (*offer)(void *context, struct entry *entry, struct source *bytes, struct error *error);
    void *context;
};

/* Fills a zeroed container that has an opener. `stream` has just been peeled down to an archive,
 * and may be closed afterwards. A fault is kept in the container, so false means an error. */
bool archive_open(struct container *archive, struct stream *stream, struct listing listing,
                  struct error *error);

/* For an archive that is read in order: one more pass copies each member that `must_be_stored`. */
bool archive_store_marked(struct container *archive, struct error *error);

/* For LIST_LAZILY, until `is_listed`: adds the next member to the catalog, or all the rest. */
bool archive_list_more(struct container *archive, struct error *error);

#endif

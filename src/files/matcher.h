/*
 * Decides which file answers which input. Each input claims the files that the layouts name for it,
 * and a file goes to the strongest claim, so no file answers two inputs. All claims are made before
 * any test is read: the result depends neither on threads nor on shards.
 */
#ifndef FILES_MATCHER_H
#define FILES_MATCHER_H

#include "files/catalog.h"

/* For answers that stand among their inputs: indexes the catalog, sets each input's `answers`, and
 * settles the roles that depend on other names. Without `wants_pairs`, it does nothing if no role
 * can depend on it. */
void match_within(struct catalog *catalog, bool wants_pairs);

/* Whether other names can change what `entry` is, other than by being its answers. */
bool depends_on_other_names(const struct entry *entry, struct span name);

/* The rest is for answers that have an indexed catalog of their own, as those of --answers do. */
struct matcher {
    struct catalog *catalog;
    struct span common_folder; /* of all the answers */
    struct claim *claims;      /* by entry */
};

void matcher_open(struct matcher *matcher, struct catalog *answers);

/* `is_certain` says that `input` is known to be one, and is not just any file. */
void matcher_claim(struct matcher *matcher, struct span input, bool is_certain);

/* The entry that answers `input`, or NOT_FOUND. Any thread may call it. */
size_t matcher_find(const struct matcher *matcher, struct span input);

void matcher_close(struct matcher *matcher);

#endif

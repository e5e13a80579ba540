/* Finding each input's answers among the names of a catalog. */
#ifndef SUITE_PAIRING_H
#define SUITE_PAIRING_H

#include "suite/catalog.h"

/* Whether its name lets it be an input, and so have answers. */
static inline bool may_be_input(const struct entry *entry) {
    return entry->kind == ENTRY_NAMED ? entry->role != ROLE_ANSWER
                                      : entry->kind != ENTRY_BYSTANDER &&
                                            entry->role >= ROLE_OTHER && entry->role != ROLE_ANSWER;
}

/* Sets `answers`, `is_claimed` and `is_chosen` throughout an indexed catalog. */
bool pair_entries(struct catalog *catalog, struct error *error);

#endif

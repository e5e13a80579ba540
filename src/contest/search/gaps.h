/* A gap is a bound that the validators allow, and that no test reaches. */
#ifndef CONTEST_SEARCH_GAPS_H
#define CONTEST_SEARCH_GAPS_H

#include "contest/search/accepted.h"

struct gap {
    char name[64]; /* "line-1-token-2-most" */
    int64_t bound; /* negated if it is a lower one */
    struct buffer message;
    struct buffer input; /* a small test, changed to reach the bound */
};

struct gaps {
    struct buffer items;
    atomic_bool is_incomplete; /* the time has run out, or an input is too large */
};

DEFINE_LIST(gap, gaps, items, gap)

/* Fills zeroed `gaps` for the `count` smallest tests. Only whole numbers have bounds. */
bool find_gaps(struct gaps *gaps, const struct accepted *accepted, size_t count,
               uint64_t deadline_ns, struct error *error);

void gaps_free(struct gaps *gaps);

#endif

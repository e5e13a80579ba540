/* The edits of an input's text. A search draws them at random, and shrinking tries them in turn. */
#ifndef CONTEST_SEARCH_EDIT_H
#define CONTEST_SEARCH_EDIT_H

#include "contest/search/outline.h"

enum edit_kind {
    /* Of the items of a list. Its count stays true. */
    EDIT_COPIES, /* the items stand `copies` times; 0 removes them */
    EDIT_SWAP,   /* the first and the last */

    /* Of numbers. */
    EDIT_ADD,         /* `low` */
    EDIT_MULTIPLY,    /* by `low` */
    EDIT_REDUCE,      /* by one part in `low`, towards zero */
    EDIT_DRAW,        /* from `low` to `high` */
    EDIT_DRAW_ENDS,   /* `low` or `high` */
    EDIT_DRAW_SCALED, /* from `low` to `high`, with each number of digits as likely as another */
    EDIT_SHUFFLE,
    EDIT_SORT, /* downwards if `low` is below 0 */

    /* Of any tokens. */
    EDIT_WORD,       /* each becomes `text` */
    EDIT_CHARACTERS, /* those from `low` up to `high`, counted through the tokens, are drawn from
                        `text` */
};

enum { ANY_FIELD = FIELDS };

struct edit {
    enum edit_kind kind;
    size_t from; /* items of `list`, or else tokens */
    size_t to;

    struct item_list list;
    size_t copies;
    bool renumbers; /* numbers that may name the items follow them, when some are removed */

    /* Which of the tokens change. A count never does, unless it is the only token. */
    unsigned field;
    struct span only; /* unless it is empty, those that read so */

    int64_t low;
    int64_t high;
    uint8_t decimals; /* of a number that is drawn */
    bool keeps_order; /* drawn numbers rise, if those that they replace did */
    struct span text;
    uint64_t seed;
};

/* Replaces the contents of `out`. */
void edit_apply(const struct outline *outline, const struct edit *edit, struct buffer *out);

#endif

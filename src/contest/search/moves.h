/* A move is one way to draw an edit of a field at random. */
#ifndef CONTEST_SEARCH_MOVES_H
#define CONTEST_SEARCH_MOVES_H

#include "contest/search/edit.h"
#include "support/base/random.h"

/* What the legal inputs have shown of one field. */
struct field_lore {
    bool has_numbers;
    uint8_t decimals; /* the most; the extremes are of numbers with that many */
    int64_t least;
    int64_t most;
    struct names words; /* the first few that are no numbers */
    char alphabet[128];
    size_t alphabet_size;
};

enum move {
    /* Of the list that a count of the field announces. */
    MOVE_REMOVE,
    MOVE_RENUMBER,
    MOVE_CUT_SHORT,
    MOVE_REPEAT,
    MOVE_GROW,
    MOVE_SWAP,

    /* Of lists that nothing is known to announce. */
    MOVE_LINES,
    MOVE_TOKENS,
    MOVE_LETTERS,

    /* Of one number. */
    MOVE_NEIGHBOUR,
    MOVE_ZERO,
    MOVE_SCALE,
    MOVE_EXTREME,
    MOVE_ROUND,
    MOVE_LIKE_ANOTHER,
    MOVE_ONE_NEARBY,
    MOVE_ONE_ANYWHERE,

    /* Of all the numbers of the field. */
    MOVE_ALL_NEARBY,
    MOVE_ALL_ANYWHERE,
    MOVE_ALL_LOW,
    MOVE_ALL_HIGH,
    MOVE_ALL_EXTREME,
    MOVE_ALL_SCALE,
    MOVE_ORDER,
    MOVE_SECTION_LOW, /* and of the other fields of its lines */
    MOVE_SECTION_SCALE,

    /* Of words, strings and grids. */
    MOVE_WORD,
    MOVE_CHARACTER,
    MOVE_STRETCH,
    MOVE_ALL_CHARACTERS,
    MOVES
};

/* The input has that field. Returns false if the move does not apply to it. */
bool draw_edit(enum move move, const struct outline *outline, unsigned field,
               const struct field_lore *lore, struct random *random, struct edit *edit);

#endif

/* Reading bytes from memory in reads of any size, and writing down all that comes of it. */
#ifndef HARNESS_READING_H
#define HARNESS_READING_H

#include "bulk/cases/table.h"

#define WHOLE SIZE_MAX
#define BYTES(literal) ((struct span){literal, sizeof(literal) - 1})

/* Gives at most `step` bytes a read. With 1, no fast path ever has enough to look at. */
struct source *trickle_open(struct span bytes, size_t step);

struct reading {
    size_t step;
    bool use_isal;
    bool is_exact; /* as validate reads */
    bool wants_legal;
    bool shows_cells;
    struct format_choice choice;
};

/* A line "k,puzzle,answer" for each case, and "LINE:COLUMN: cause" for each fault. Free it. */
struct buffer transcript_of(struct span bytes, struct reading reading);

#endif

/* Counts files by a label, for summary lines such as "90 files: ok -> wrong-answer". */
#ifndef COMMANDS_DIFF_TALLY_H
#define COMMANDS_DIFF_TALLY_H

#include "support/base/names.h"

/* A zeroed one is empty. */
struct tally {
    struct names labels;
    struct buffer counts; /* of uint64_t, by label */
    struct buffer scratch;
};

/* Counts one file under the formatted label, and under its `solution` unless that is empty. */
PRINTF_LIKE(4)
bool tally_count(struct tally *tally, struct span solution, struct error *error, const char *format,
                 ...);

/* Appends a line for each of the commonest labels. */
void add_tally(struct buffer *out, const struct tally *tally);

void tally_free(struct tally *tally);

#endif

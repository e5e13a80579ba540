/*
 * What a person wants to see of a failed start. A launcher holds only its last start, so this is
 * copied at once, and shown or saved later, in the order of the tests.
 */
#ifndef CONTEST_JUDGING_EVIDENCE_H
#define CONTEST_JUDGING_EVIDENCE_H

#include "contest/jury/jury.h"

struct evidence {
    enum excess excess;
    /* Our answers and the output, from the place where they differ. Empty unless we have solved the
     * cases. */
    struct phrase expected;
    struct phrase found;
    char last_lines[640]; /* of standard error, if it crashed: eight lines of a screen at most */
};

/* For the last start of `launcher`. */
bool evidence_gather(struct evidence *evidence, const struct program *solution,
                     const struct jury_test *test, struct launcher *launcher,
                     const struct usage *usage, const struct outcome *outcome, struct error *error);

#endif

/* The steps of a search on an external problem, which search_text.c puts together. */
#ifndef CONTEST_SEARCH_TEXT_ROUND_H
#define CONTEST_SEARCH_TEXT_ROUND_H

#include "contest/search/searching.h"

uint32_t generator_seed(const struct search *search, uint64_t number);

/* Sets the round's input, or makes it a jury-error. */
bool text_generate(const struct search *search, uint64_t number, unsigned worker,
                   struct round *round, struct error *error);

/* Validates the round's input, answers it, and runs the solution on it. If a validator rejects it,
 * the round is ok, and its message says why. */
bool text_try(const struct search *search, unsigned worker, struct round *round,
              struct error *error);

/* Only the last of those steps. */
bool text_run(const struct search *search, unsigned worker, struct round *round,
              struct content answer, struct error *error);

/* Makes the round a jury-error that names the program: "the ROLE NAME DEED: MESSAGE". */
void text_blame(struct round *round, const char *role, const struct program *program,
                const char *deed, const struct outcome *outcome);

/* In text_shrink.c. */
bool text_shrink(struct search *search, struct error *error);

/* After the shrinking: sets the result's poll and finding, and withdraws a failure that most of the
 * accepted solutions do not bear out. */
bool text_settle(struct search *search, struct error *error);

#endif

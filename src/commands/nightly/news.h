/* What a night tells the user. */
#ifndef COMMANDS_NIGHTLY_NEWS_H
#define COMMANDS_NIGHTLY_NEWS_H

#include "commands/nightly/comparison.h"

/* Appends nothing if there is nothing to tell. The page shows `summary` too. */
bool add_news(struct buffer *summary, struct buffer *details, struct night_comparison *comparison,
              struct error *error);

#endif

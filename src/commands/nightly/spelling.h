/* Tells a path that is only spelled another way, as "./t" for "t", from a file that has moved. */
#ifndef COMMANDS_NIGHTLY_SPELLING_H
#define COMMANDS_NIGHTLY_SPELLING_H

#include "commands/diff/side.h"
#include "report/findings.h"

/* Appends a line if any file has one name in the old report and another in the new. */
void add_respelled_names(struct buffer *out, const struct side sides[SIDES],
                         const struct finding_list findings[SIDES]);

#endif

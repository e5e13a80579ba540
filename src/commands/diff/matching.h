/* Finds each file of one report in the other: by its name, or after a rename by its digest. */
#ifndef COMMANDS_DIFF_MATCHING_H
#define COMMANDS_DIFF_MATCHING_H

#include "commands/diff/side.h"

/* Sets `counterpart` and `is_renamed` in the summary of each file that both sides have. */
void match_files(struct side sides[SIDES], bool finds_renames);

#endif

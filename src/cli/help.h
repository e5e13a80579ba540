/* The help, the man page and the bash completions, all made from the tables of commands and
 * options. */
#ifndef CLI_HELP_H
#define CLI_HELP_H

#include "cli/commands.h"

/* For the whole program if `command` is NULL. */
void add_help(struct buffer *out, const struct command *command);

void add_man_page(struct buffer *out);
void add_completions(struct buffer *out);

#endif

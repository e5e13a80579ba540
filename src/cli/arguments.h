#ifndef CLI_ARGUMENTS_H
#define CLI_ARGUMENTS_H

#include "cli/commands.h"
#include "cli/options.h"

/* NULL, with the nearest match in `error`, if there is no such command. */
const struct command *find_command(const char *name, struct error *error);

/* Reads what follows the command's name, which ends with NULL. Call settings_free() whatever it
 * returns. */
bool parse_arguments(const struct command *command, const char **arguments,
                     struct settings *settings, struct error *error);

void settings_free(struct settings *settings);

#endif

/* check and validate as contest systems call them. Their arguments and exit codes are the system's.
 */
#ifndef CLI_PROTOCOL_H
#define CLI_PROTOCOL_H

#include "cli/commands.h"

/* Whether the arguments, which end with NULL, ask for a protocol. */
bool wants_protocol(const struct command *command, const char **arguments);

/* Returns the exit status. */
int serve_protocol(const struct command *command, const char **arguments,
                   const atomic_bool *cancel);

#endif

/* The command runs in a child process, so that the night is recorded however the command ends. */
#ifndef COMMANDS_NIGHTLY_CHILD_H
#define COMMANDS_NIGHTLY_CHILD_H

#include <stdatomic.h>

#include "support/base/buffer.h"

struct child_plan {
    /* Called in the child, and never returns. `is_ready` is false if the child's streams could not
     * be set up. */
    void (*run)(void *context, bool is_ready);
    void *context;
    const char *log_path; /* gets the child's standard error */
    int lock;             /* a descriptor that the child must not keep */
    const atomic_bool *cancel;
};

/* Fails unless the child exits with 0 or 1, and then appends the last lines of its log to
 * `last_lines`. Those come from memory, since the cause may be a full disk. */
bool run_in_child(const struct child_plan *plan, struct buffer *last_lines, struct error *error);

#endif

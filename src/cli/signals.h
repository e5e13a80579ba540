/* A signal cancels the job, so that it can stop its programs and discard its drafts. */
#ifndef CLI_SIGNALS_H
#define CLI_SIGNALS_H

#include <stdatomic.h>

/* Returns the flag that Ctrl-C, SIGTERM and SIGHUP set. From now on, a write to a closed pipe
 * or past the size limit fails, and does not kill the process. */
const atomic_bool *catch_signals(void);

/* If a signal was caught, dies of it, as whoever sent it expects. */
void die_if_signalled(void);

void die_of(int signal_number);

/* From this call on, running out of memory cleans up and exits with this status. So does
 * libarchive, which may then crash, or exit with 1, which would mean "done". Call it again with 0
 * before a regular exit. */
void set_last_resort(int failure_status);

#endif

/* A bar on standard error, once a job has run for a second. */
#ifndef CLI_PROGRESS_H
#define CLI_PROGRESS_H

#include <pthread.h>

#include "bulk/pipeline/job.h"
#include "support/pool/loop.h"

struct progress {
    const struct job *job;     /* NULL while there is no thread */
    struct loop_progress loop; /* once it is set, it is shown rather than the bytes read */
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t ended;
    bool has_ended;
};

bool progress_start(struct progress *progress, const struct job *job, struct error *error);

/* Also for a zeroed one that was never started. */
void progress_stop(struct progress *progress);

#endif

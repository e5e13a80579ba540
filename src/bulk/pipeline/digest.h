/* The digest of a test, which stands for its cases and their answers. */
#ifndef BULK_PIPELINE_DIGEST_H
#define BULK_PIPELINE_DIGEST_H

#include "bulk/pipeline/job.h"

/* How to read the bytes of a test again. */
static inline struct format_choice format_of(const struct job *job, const struct test *test) {
    struct format_choice format = job->format;
    format.takes_bare_grids = test->takes_bare_grids;
    return format;
}

/* For `work`: sets the piece's digest. If the job gives only bytes, this reads and solves them. */
bool set_digest(const struct job *job, const struct batch *batch, struct piece *piece,
                struct error *error);

/* For a piece of READ_BYTES: sets its count of cases, its first fault and its digest. */
bool count_cases(const struct job *job, struct piece *piece, struct error *error);

#endif

/* What a job did and how long it took. Stages and files are timed in CPU time of their threads. */
#ifndef BULK_PIPELINE_STATS_H
#define BULK_PIPELINE_STATS_H

#include <stdatomic.h>

#include "files/outcome.h"
#include "support/base/names.h"
#include "support/proc/launch.h"

enum stage { STAGE_READ, STAGE_PARSE, STAGE_SOLVE, STAGE_WRITE, STAGE_COUNT };
enum { SLOWEST_KEPT = 10 };

struct file_time {
    struct buffer name;
    uint64_t cases;
    uint64_t ns;
};

/* A zeroed one is ready. Only the atomic members may be read while the job runs. */
struct stats {
    atomic_uint_least64_t files;
    atomic_uint_least64_t cases;
    atomic_uint_least64_t program_cpu_ns; /* of the programs under test, not of compilers */
    uint64_t purpose_ns[PURPOSES];        /* the CPU time of all programs that were started */
    uint64_t starts_reused;
    uint64_t cases_right;
    uint64_t files_failing;
    uint64_t faults;
    uint64_t skipped;
    uint64_t bytes_inflated;
    uint64_t stage_ns[STAGE_COUNT];
    struct buffer file_ns;
    struct file_time slowest[SLOWEST_KEPT];
    struct names columns; /* notes on which columns of the tables were read */
};

/* What only the caller of a job knows. */
struct circumstances {
    uint64_t wall_ns;
    uint64_t bytes_read;
    unsigned threads;
    const char *kernel;
    const char *inflater;
};

/* Adds the verdict on a file that is counted already. */
void stats_add_verdict(struct stats *stats, const struct outcome *outcome);

void stats_time_file(struct stats *stats, struct span name, uint64_t cases, uint64_t ns);

void stats_write_json(struct stats *stats, const struct circumstances *circumstances,
                      struct buffer *out);

void stats_free(struct stats *stats);

#endif

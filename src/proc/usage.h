/* What a program may use, and what it did. Its child processes count as part of it. */
#ifndef PROC_USAGE_H
#define PROC_USAGE_H

#include <stdint.h>

struct limits {
    uint64_t cpu_ns;
    uint64_t wall_ns;
    uint64_t memory_kib;
    uint64_t output_size; /* of standard output and standard error together */
};

enum excess { WITHIN_LIMITS, OVER_CPU, OVER_WALL, OVER_MEMORY, OVER_OUTPUT };

struct usage {
    enum excess excess;
    int wait_status;
    uint64_t cpu_ns;
    uint64_t wall_ns;
    uint64_t memory_kib;
    uint64_t sizes[3]; /* by descriptor: what it wrote, as far as that was kept */
};

#endif

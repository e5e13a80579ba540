/* The descendants of this process, which adopts their orphans, so that none can slip away. */
#ifndef PROC_FAMILY_H
#define PROC_FAMILY_H

#include <sys/types.h>

#include "base/names.h"
#include "proc/launch.h"

/* A zeroed one with its `leader` set is ready. */
struct family {
    pid_t leader; /* the program itself, which leads a process group */

    /* As of the last sample. */
    bool is_runnable; /* some thread was running, or waiting for a CPU */
    uint64_t tasks;

    struct buffer members; /* of the sample being taken */
    struct names pids;     /* all that were ever seen */
    struct buffer records; /* by their number in `pids` */
    uint64_t samples;
    uint64_t seen_ns;   /* the CPU time of each process when it was last seen, summed */
    uint64_t reaped_ns; /* that of the orphans that have ended */
};

/* Raises the CPU time and the memory of `usage` to what they all use now. False with errno set. */
bool family_sample(struct family *family, const struct limits *limits, struct usage *usage);

/* Reaps the orphans that have ended, and tells whether the leader has. */
bool family_has_ended(struct family *family, struct usage *usage);

/* Kills and reaps them all, raises `usage` to the kernel's final account, and frees `family`. */
void family_end(struct family *family, struct usage *usage);

#endif

/* A program and all its descendants. The launcher adopts their orphans, so none can slip away. */
#ifndef SUPPORT_PROC_FAMILY_H
#define SUPPORT_PROC_FAMILY_H

#include <sys/types.h>

#include "support/base/names.h"
#include "support/proc/launch.h"

/* A zeroed one with its `leader` set is ready. */
struct family {
    pid_t leader; /* the program itself, which leads a process group */
    ino_t input;  /* in a conversation, the pipe that it reads */

    /* As of the last sample. */
    bool is_reading;  /* some thread was asleep in a read of `input` */
    bool is_pausing;  /* some thread was to wake by itself */
    bool is_runnable; /* some thread was running, or waiting for a CPU */
    uint64_t tasks;   /* threads, of all the processes */

    struct buffer processes; /* of the sample being taken */
    struct names pids;       /* of all the processes that were ever seen */
    struct buffer records;   /* one for each of those, by its number in `pids` */
    uint64_t samples;        /* how many were taken */
    uint64_t seen_ns;        /* the CPU time of each process when it was last seen, summed */
    uint64_t reaped_ns;      /* the CPU time of the orphans that have ended */
};

/* Raises the CPU time and the memory of `usage` to what the family uses now. */
void family_sample(struct family *family, const struct limits *limits, struct usage *usage);

/* Reaps the orphans that have ended, and tells whether the leader has. */
bool family_has_ended(struct family *family, struct usage *usage);

/* Kills and reaps every process, raises `usage` to the kernel's final account, and frees `family`.
 */
void family_end(struct family *family, struct usage *usage);

#endif

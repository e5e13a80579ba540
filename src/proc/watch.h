/* Watches a running program: copies what it prints, and kills it when it passes a limit. */
#ifndef PROC_WATCH_H
#define PROC_WATCH_H

#include <sys/types.h>

#include "proc/launch.h"

struct watch {
    const struct limits *limits;
    pid_t pid;
    uint64_t start_ns;
    int parent;              /* a socket; if it closes, the program is killed */
    int child_signals;       /* a signalfd for SIGCHLD */
    int pipes[3];            /* by descriptor: the ends from which its output is read */
    const int *copies;       /* by descriptor: the files to which that goes */
    const char *folder;      /* the program's own, if it has an `output_file` */
    const char *output_file; /* the path of a file that replaces standard output, or NULL */
};

/* Returns once none of its processes is left: 0, or an errno if it could not be watched. */
int watch_to_end(const struct watch *watch, struct usage *usage);

#endif

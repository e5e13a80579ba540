/* Watches a running program: copies what it prints, and kills it when it passes a limit. */
#ifndef SUPPORT_PROC_WATCH_H
#define SUPPORT_PROC_WATCH_H

#include <sys/types.h>

#include "support/proc/launch.h"

struct watch {
    const struct limits *limits;
    pid_t pid;
    uint64_t start_ns;
    int parent;              /* a socket; a message on it, or its end, kills the program */
    int child_signals;       /* a signalfd for SIGCHLD */
    int pipes[STREAMS];      /* by descriptor: the ends from which its output is read */
    const int *copies;       /* by descriptor: the files to which that goes */
    struct wiring *wiring;   /* in a conversation; otherwise NULL */
    const char *folder;      /* the working folder, which holds `output_file` */
    const char *output_file; /* the path of a file that replaces standard output, or NULL */
};

/* Returns once none of the program's processes is left: 0, or an errno if watching failed. */
int watch_to_end(const struct watch *watch, struct usage *usage);

#endif

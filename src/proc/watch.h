/* The inside of a launcher: it starts the program, and watches it to its end. */
#ifndef PROC_WATCH_H
#define PROC_WATCH_H

#include "proc/launcher.h"

struct reply {
    struct usage usage;
    int code; /* an errno if the run is void */
    bool has_started;
};

/* Answers each byte on the socket with one run and a reply, until the socket closes. */
_Noreturn void serve_launches(const struct launcher *launcher);

#endif

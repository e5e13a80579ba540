/* The inside of a launcher: it takes a request, starts the program, and replies when that ends. */
#ifndef SUPPORT_PROC_SERVE_H
#define SUPPORT_PROC_SERVE_H

#include <stdbool.h>
#include <sys/types.h>

#include "support/base/names.h"
#include "support/proc/launch.h"

/* --- request.c: what a worker and its launcher say to each other --- */

enum request_text {
    TEXT_PATH,
    TEXT_FOLDER,
    TEXT_COPIED,
    TEXT_INPUT_FILE,
    TEXT_OUTPUT_FILE,
    TEXT_ARGUMENTS,
    TEXT_ENVIRONMENT,
    TEXT_SANDBOX,
    TEXT_WRITABLE,
    TEXT_READABLE,
    REQUEST_TEXTS,
};

/* A launch, as it crosses the socket. Its texts may be too long for one message, so they wait in
 * the output file, each ended by NUL. */
struct request {
    struct limits limits;
    size_t sizes[REQUEST_TEXTS];
    bool has_fresh_folder;
    bool is_confined;
    bool has_wiring;
    int files[STREAMS];
    struct wiring wiring;
};

/* Sends its descriptors too. False with errno set. */
bool request_send(int socket, struct request *request);

/* Asks for the end of the running program. */
void request_kill(int socket);

/* Waits for the next request. False once the socket has closed. If there was no room for the
 * descriptors, they are -1. */
bool request_receive(int socket, struct request *request);

/* Closes the descriptors of a request that was received. */
void request_close(struct request *request);

enum launch_step {
    STEP_NONE,
    STEP_SANDBOX,
    STEP_FOLDER,
    STEP_CONFINE,
    STEP_START,
    STEP_WATCH,
    STEP_ALLOCATE
};

struct reply {
    struct usage usage;
    enum launch_step failed_step;
    int code; /* the errno of that step */
};

/* --- family.c --- */

/* A program and all its descendants. The launcher adopts their orphans, so none can slip away. */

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

/* Kills and reaps them all, raises `usage` to the kernel's final account, and frees `family`. */
void family_end(struct family *family, struct usage *usage);

/* --- watch.c --- */

/* Watches a running program: copies what it prints, and kills it when it passes a limit. */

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

/* --- serve.c --- */

/* Serves the socket until it closes, and then removes `scratch`, unless that is NULL. */
_Noreturn void serve_requests(int socket, const char *scratch, bool confines_all);

/*
 * What `dokubatch SANDBOX_ENTRY` does as the first process of a sandbox: it serves one request from
 * standard input. A program is thus started and measured by the same code inside and outside.
 */
#define SANDBOX_ENTRY "--serve-in-sandbox"
_Noreturn void serve_in_sandbox(void);

#endif

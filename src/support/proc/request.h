/* What a worker and its launcher say to each other. */
#ifndef SUPPORT_PROC_REQUEST_H
#define SUPPORT_PROC_REQUEST_H

#include "support/proc/launch.h"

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
bool request_send(int socket, const struct request *request);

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

#endif

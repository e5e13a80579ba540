/* The inside of a launcher: it takes a request, starts the program, and replies when that ends. */
#ifndef PROC_SERVE_H
#define PROC_SERVE_H

#include "proc/launcher.h"

enum request_text {
    TEXT_PATH,
    TEXT_FOLDER,
    TEXT_INPUT_FILE,
    TEXT_OUTPUT_FILE,
    TEXT_ARGUMENTS,
    TEXT_ENVIRONMENT,
    TEXT_SANDBOX,
    REQUEST_TEXTS,
};

/* A struct launch, as it crosses the socket. Its texts are in REQUEST_FILE, each ended by NUL. */
struct request {
    struct limits limits;
    bool has_fresh_folder;
    int files[LAUNCHER_FILES];
    size_t sizes[REQUEST_TEXTS];
};

enum launch_step { STEP_NONE, STEP_SANDBOX, STEP_FOLDER, STEP_START, STEP_WATCH };

struct reply {
    struct usage usage;
    enum launch_step failed_step;
    int code; /* the errno of that step */
};

/* Serves the socket until it closes, and then removes `scratch`, unless that is NULL. */
_Noreturn void serve_requests(int socket, const char *scratch);

/*
 * What `dokubatch SANDBOX_ENTRY` does as the first process of a sandbox: it serves one request from
 * standard input. A program is thus started and measured by the same code inside and outside.
 */
#define SANDBOX_ENTRY "--serve-in-sandbox"
_Noreturn void serve_in_sandbox(void);

#endif

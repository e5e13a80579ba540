/* A program to start, what it may use, and what it did use. Its children count as part of it. */
#ifndef PROC_LAUNCH_H
#define PROC_LAUNCH_H

#include "base/buffer.h"

struct limits {
    uint64_t cpu_ns;
    uint64_t wall_ns; /* not counting the time spent waiting for a CPU */
    uint64_t memory_kib;
    uint64_t runtime_kib; /* allowed on top, for a runtime that keeps its heap to `memory_kib` */
    uint64_t output_size; /* of standard output and standard error together, and of any file */
    uint64_t tasks;       /* processes and threads; 0 for no limit */
    /* Output past the limit is dropped, and counts only if the program then ends well. */
    bool tolerates_flood;
    bool spares_errors; /* standard error does not count as output, but is cut at that size too */
};

/* Files in the working folder that replace standard input and output. An empty name does not. */
struct named_files {
    struct span input;
    struct span output;
};

/* All that a launcher needs for one start. A list is words that each end in NUL: see list_add(). */
struct launch {
    struct limits limits;
    struct buffer path;        /* of the file to execute */
    struct buffer arguments;   /* a list, which starts with the program's name */
    struct buffer environment; /* a list of NAME=VALUE, on top of our own */
    struct buffer sandbox;     /* a list: the command that makes its sandbox, if it has one */
    const char *folder;        /* to work in; NULL for our own, or for a fresh one */
    bool has_fresh_folder;
    struct buffer copied; /* a list of folders, whose contents are copied into the fresh one */
    struct named_files files;
};

enum {
    STREAMS = 3
}; /* standard input, output and error, which are numbered by their descriptors */

/* The descriptors that join a program to the other one of a conversation. */
struct wiring {
    int input, output; /* pipes, in place of its standard input and output */
    int clocks;        /* a file in which both launchers note how long their program was awake */
    unsigned side;     /* 0 or 1: which of the two clocks is this program's */
};

/* The first limit that a program passed. */
enum excess { WITHIN_LIMITS, OVER_CPU, OVER_WALL, OVER_MEMORY, OVER_OUTPUT, OVER_TASKS };

struct usage {
    enum excess excess;
    int wait_status;
    bool lacks_output_file;
    uint64_t cpu_ns;
    uint64_t wall_ns;
    uint64_t ended_ns; /* when its end was seen, by wall_ns() */
    uint64_t memory_kib;
    uint64_t sizes[STREAMS]; /* of its input, and of as much of its output as was kept */
};

static inline bool has_ended_well(const struct usage *usage) {
    return usage->excess == WITHIN_LIMITS && usage->wait_status == 0;
}

static inline void list_add(struct buffer *list, struct span word) {
    buffer_add(list, word);
    buffer_putc(list, '\0');
}

/* The stack that a program under these limits gets, in bytes. */
uint64_t stack_size_for(const struct limits *limits);

/* Appends the path that a shell would execute for `name`, looking in the folders of `search`, or of
 * $PATH if that is NULL. False with errno set if there is none. */
bool find_executable(const char *name, const char *search, struct buffer *path);

/* Sets `error` to say why `name` could not be started with the errno `code`, and what to do. */
bool cannot_start(const char *name, int code, struct error *error);

/* False if memory ran out while `launch` was filled in. */
bool launch_check(const struct launch *launch, struct error *error);

void launch_free(struct launch *launch);

#endif

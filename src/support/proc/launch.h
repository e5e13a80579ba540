/* A program to start, what it may use, and what it did use. Its children count as part of it. */
#ifndef SUPPORT_PROC_LAUNCH_H
#define SUPPORT_PROC_LAUNCH_H

#include "support/base/buffer.h"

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

/* What a start is for. Its CPU time is counted under that. */
enum purpose { OF_SOLUTION, OF_BUILD, OF_VALIDATOR, OF_CHECKER, OF_GENERATOR, PURPOSES };

/* All that a launcher needs for one start. A list is words that each end in NUL: see list_add(). */
struct launch {
    struct limits limits;
    enum purpose purpose;
    struct buffer path;        /* of the file to execute */
    struct buffer arguments;   /* a list, which starts with the program's name */
    struct buffer environment; /* a list of NAME=VALUE, on top of our own unless it is confined */
    struct buffer sandbox;     /* a list: the command that makes its sandbox, if it has one */
    const char *folder;        /* to work in; NULL for our own, or for a fresh one */
    bool has_fresh_folder;
    struct buffer copied; /* a list of folders, whose contents are copied into the fresh one */
    struct named_files files;

    /* Landlock enforces these. A confined program has no network, cannot signal or trace any
     * process but its own, and changes only what is in its folder or under a `writable` path. */
    bool is_confined;
    struct buffer writable; /* a list */
    struct buffer readable; /* a list. Unless it is empty, the program reads only these too. */
};

/* Standard input, output and error, which are numbered by their descriptors. */
enum { STREAMS = 3 };

/* The descriptors that join a program to the other one of a conversation. */
struct wiring {
    int input, output; /* pipes, in place of its standard input and output */
    int states;        /* a file with a program_state for each side */
    unsigned side;     /* 0 or 1: which of the two is this program's */
};

/* What a launcher tells of its program during a conversation, after each sample. */
struct program_state {
    uint64_t awake_ns, asleep_ns, cpu_ns;
    uint64_t waiting_at_ns; /* by wall_ns(), when it had nothing to do but wait for input; or 0 */
    uint64_t has_closed_output;
};

/* The first limit that a program passed. */
enum excess { WITHIN_LIMITS, OVER_CPU, OVER_WALL, OVER_MEMORY, OVER_OUTPUT, OVER_TASKS };

struct usage {
    enum excess excess;
    int wait_status;
    bool lacks_output_file;
    bool has_made_files; /* in its fresh folder */
    uint64_t cpu_ns;
    uint64_t wall_ns;
    uint64_t own_wall_ns; /* the part of that which counts against the limit */
    uint64_t memory_kib;
    uint64_t sizes[STREAMS]; /* of its input, and of as much of its output as was kept */
};

static inline bool has_ended_well(const struct usage *usage) {
    return usage->excess == WITHIN_LIMITS && usage->wait_status == 0;
}

/* Notes the first of the limits on time that `usage` has passed, unless it has an excess. */
void check_time_limits(const struct limits *limits, struct usage *usage);

static inline bool is_within_time(const struct limits *limits, const struct usage *usage) {
    return usage->cpu_ns <= limits->cpu_ns && usage->own_wall_ns <= limits->wall_ns;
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

void launch_free(struct launch *launch);

#endif

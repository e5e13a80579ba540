/* What run, stress and judge need in order to start programs, set up from the command line. */
#ifndef CLI_STARTS_H
#define CLI_STARTS_H

#include "cli/session.h"
#include "judging/kept_files.h"
#include "judging/search.h"

struct starts {
    bool has_command;
    struct launchers launchers;
    struct toolchain toolchain;
    struct sandbox sandbox;
    struct kept_files kept;
    struct program command; /* of the words after "--" */
    struct jury jury;
};

enum start_kind { STARTS_COMMAND, STARTS_SOURCES };

/* This comes before session_start(), while the process is small and has one thread. Call
 * starts_close() whatever it returns. */
bool starts_open(struct starts *starts, const struct session *session, enum start_kind kind,
                 struct error *error);

/* This comes once the session knows its paths. */
bool starts_prepare(struct starts *starts, struct session *session, struct error *error);

/* The options win over these defaults, and each default that is 0 is the usual one. */
struct limits limits_of(const struct settings *settings, double seconds, uint64_t memory_mib,
                        uint64_t output_mib);

struct rounds rounds_of(const struct settings *settings);

/* For a command that ran out of memory: says what to do if it is Java. */
void advise_on_memory(const struct starts *starts, const struct session *session);

void starts_close(struct starts *starts);

#endif

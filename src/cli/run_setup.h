/* What the commands that start programs need for that, set up from the command line. */
#ifndef CLI_RUN_SETUP_H
#define CLI_RUN_SETUP_H

#include "cli/session.h"
#include "commands/destination.h"
#include "contest/judging/saved_failures.h"
#include "contest/programs/program.h"
#include "contest/search/search.h"

struct run_setup {
    struct launchers launchers;
    struct languages languages;
    struct sandbox sandbox;
    struct buffer cache; /* the path of their folder */
    struct hiding hiding;
    struct names bounds; /* the real paths that no link may leave under --sandbox */
    struct toolchain toolchain;
    struct toolchain users_toolchain;
    struct saved_failures saved;
    struct stats *stats; /* get the programs' times at the end */

    struct jury_options jury_options;
    struct named_sources of_jury[4]; /* the checker, validator, generator and reference */
    struct buffer checker_arguments;
    struct buffer generator_arguments;

    struct named_sources source; /* if the words after "--" are one source file */
    struct program solution;     /* of those words */

    struct contest contest; /* is empty, but for its toolchain and its jury's options */
};

/* In place of session_start(). It starts the launchers first, while the process is small and has
 * one thread. A solution that is a source file is not built. Call run_setup_close() whatever it
 * returns. */
bool run_setup_open(struct run_setup *setup, struct session *session, struct error *error);

/* The first part of that, for a command that may turn out to start no program. */
bool run_setup_begin(struct run_setup *setup, struct session *session, struct error *error);

/* Opens the destination of --strengthen. Unless that is a package, `setup` need only be begun. */
bool open_destination(struct destination *destination, const struct run_setup *setup,
                      struct session *session, struct error *error);

struct rounds rounds_of(const struct settings *settings);

/* Notes the findings of the searches, and prints their warning. */
void note_search_findings(const struct session *session, const struct search_report *report);

/* Says how many starts were reused, if any were. */
void add_reuse(struct buffer *out, const struct kept_results *kept);

/* For a command that ran out of memory: says what to do if it is Java. */
void advise_on_memory(const struct run_setup *setup, const struct session *session);

void run_setup_close(struct run_setup *setup);

#endif

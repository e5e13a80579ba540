/* Shows and saves the failed starts of run, stress and judge. One thread does it, in order. */
#ifndef COMMANDS_FAILURES_H
#define COMMANDS_FAILURES_H

#include "judging/evidence.h"
#include "package/naming.h"
#include "pipeline/job.h"

/* The crashes whose last lines a job shows. The later ones are mostly the same again. */
enum { CRASHES_SHOWN = 3 };

/* Gives the job's user the last lines of a crash, under `name`. False if there are none. */
bool show_last_lines(const struct evidence *evidence, const struct job *job, const char *name);

/* Saves failures in the folder of --keep, under names that no other has. */
struct keeper {
    const char *folder; /* NULL to keep nothing */
    const struct guard *guard;
    const char *list; /* see kept_list_add() */
    struct naming naming;
};

/* Creates the folder. Call keeper_close() whatever it returns. */
bool keeper_open(struct keeper *keeper, const char *folder, const struct guard *guard,
                 const char *list, struct error *error);

/* Appends the stem of a name for the part of a test that starts at `first_case`. */
void add_kept_stem(struct buffer *stem, struct span test, uint64_t first_case);

/* Saves the streams as `stem` with .in, .out and .err. */
bool keeper_save(struct keeper *keeper, struct span stem, const struct evidence *evidence,
                 const struct spool *streams, struct error *error);

void keeper_close(struct keeper *keeper);

#endif

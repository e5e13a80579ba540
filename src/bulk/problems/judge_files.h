/*
 * The files under data/problems/, built into the program: what a judge needs to run a problem
 * without us. A problem's own are in the folder of its name, which it need not have.
 */
#ifndef BULK_PROBLEMS_JUDGE_FILES_H
#define BULK_PROBLEMS_JUDGE_FILES_H

#include "bulk/problems/problem.h"

struct judge_file {
    const char *name;
    const char *text;
};

/* In the order of their names, and ended by one without a name. */
extern const struct judge_file judge_files[];

/* Finds the next file of `problem` whose name starts with `prefix`, and names it from the problem's
 * folder down. Start with `*cursor` at 0. */
bool next_judge_file(const struct problem *problem, const char *prefix, size_t *cursor,
                     struct judge_file *file);

/* The text of a file that the caller cannot do without, or NULL. */
const char *need_judge_file(const struct problem *problem, const char *name, struct error *error);

/* Appends one whole source file. `role` is "checker" or "validator". */
bool add_judge_program(struct buffer *out, const struct problem *problem, const char *role,
                       const char *protocol, struct error *error);

#endif

/*
 * The folder in which a checker or an interactor works, and the files that we exchange with it
 * there. It may have put anything in their places, so no link is ever followed.
 */
#ifndef JURY_DESK_H
#define JURY_DESK_H

#include "io/content.h"

enum desk_file {
    DESK_INPUT,
    DESK_ANSWER,
    DESK_OUTPUT,
    DESK_FEEDBACK, /* a folder, which holds the rest */
    DESK_MESSAGE,
    DESK_JUDGE_ERROR,
    DESK_NEXT_PASS,
};

/* Its path from the folder. */
const char *desk_name(enum desk_file file);

/* Leaves nothing in it but an empty feedback folder. */
bool desk_clear(const char *folder, struct error *error);

/* For one of the first three. It also takes away the input that the last pass has left. */
bool desk_write(const char *folder, enum desk_file file, struct content content,
                struct error *error);

/* Appends the file to `out`, if it is there and is a regular one. */
bool desk_read(const char *folder, enum desk_file file, struct spool *out, bool *is_there,
               struct error *error);

#endif

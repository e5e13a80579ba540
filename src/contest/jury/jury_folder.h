/*
 * The folder in which a checker or an interactor works, and the files that we exchange with it
 * there. It may have put anything in their places, so no link is ever followed.
 */
#ifndef CONTEST_JURY_JURY_FOLDER_H
#define CONTEST_JURY_JURY_FOLDER_H

#include "support/io/content.h"

enum jury_file {
    JURY_INPUT,
    JURY_ANSWER,
    JURY_OUTPUT,
    JURY_FEEDBACK, /* a folder, which holds the rest */
    JURY_MESSAGE,
    JURY_JUDGE_ERROR,
    JURY_NEXT_PASS,
};

/* Its path from the folder. */
const char *jury_file_name(enum jury_file file);

/* Leaves nothing in it but an empty feedback folder. */
bool clear_jury_folder(const char *folder, struct error *error);

/* For one of the first three. It also takes away the input that the last pass has left. */
bool write_jury_file(const char *folder, enum jury_file file, struct content content,
                     struct error *error);

/* Appends the file to `out`, if it is there and is a regular one. */
bool read_jury_file(const char *folder, enum jury_file file, struct spool *out, bool *is_there,
                    struct error *error);

#endif

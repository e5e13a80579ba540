/* Copies a program's files to a folder of its own, where a compiler can work on them. */
#ifndef CONTEST_PROGRAMS_BUILD_FOLDER_H
#define CONTEST_PROGRAMS_BUILD_FOLDER_H

#include "contest/programs/program.h"

/* Makes the folder, and sets the program's placeholders and data files. Its language must be set. A
 * file that cannot be read is a fault. */
bool fill_build_folder(struct program *program, struct error *error);

/* Copies files into an existing folder, with the folders that their names need. */
bool copy_files(const struct stored_file *files, size_t count, const char *folder,
                struct error *error);

#endif

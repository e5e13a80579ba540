/* The source of one program: a file, or a folder of files. */
#ifndef CONTEST_PACKAGE_SOURCES_H
#define CONTEST_PACKAGE_SOURCES_H

#include "support/io/content.h"

/* It owns nothing. */
struct sources {
    const char *name; /* as a report shows it: "p/submissions/accepted/a.py", with no final slash */
    size_t own_name;  /* where the part of `name` starts that the user did not type */
    bool is_folder;
    const struct stored_file *files; /* named from the folder down, or by the file's base name */
    size_t file_count;
    const char *language;    /* in the words of submissions.yaml or problem.xml; or NULL */
    const char *entry_point; /* or NULL */
};

#endif

/* What a walk does with one file: pass it over, go into it, or open it as a test. */
#ifndef SUITE_VISIT_H
#define SUITE_VISIT_H

#include "suite/walk.h"

struct visit {
    struct walk *walk;
    struct level *level;           /* NULL on disk */
    const struct catalog *catalog; /* NULL in an archive that has needed no listing */
    const struct entry *entry;
    struct span path; /* on disk, or within the archive */
    struct input *input;
};

/* The input has its name. Its kind stays INPUT_NONE if there is nothing to report. */
bool visit_file(const struct visit *visit, struct error *error);

#endif

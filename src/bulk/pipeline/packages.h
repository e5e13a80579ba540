/*
 * What a job does with the packages that its walks come to.
 *
 * A walk goes through the tests of a built-in package like any others. It never opens the files of
 * an external one. That is either loaded, for the command to judge, or passed over with a warning.
 */
#ifndef BULK_PIPELINE_PACKAGES_H
#define BULK_PIPELINE_PACKAGES_H

#include "contest/package/package.h"
#include "files/suite.h"

enum loading {
    LOAD_NONE,
    /* Every built-in package, but only for its limits and other files: it has no `tests`. Also each
     * external one that `is_named`. */
    LOAD_NAMED,
    LOAD_ALL,
};

/* A zeroed one loads none. */
struct packages {
    struct package_examiner examiner;

    /* A command sets these before the job starts. */
    enum loading loading;
    bool are_all_external; /* for -p external. It makes LOAD_NAMED into LOAD_ALL. */
    bool are_chosen_whole; /* --include, --exclude and --shard choose packages, and not tests */

    /* Those that were loaded, in the order of the user's paths and then of their names. This is set
     * when job_find_packages() or job_run() returns. Only from then on may their files be read. */
    const struct package **items;
    size_t count;
    bool has_external;

    const struct selection *selection;
    bool are_all_found;
    struct names prefixes;
    struct buffer loaded; /* in the order of their prefixes */
    struct spool store;   /* the members of archives, and tests that were decompressed */
};

/* Makes it the suite's examiner, and examines the disk. */
bool packages_start(struct packages *packages, struct suite *suite, struct error *error);

/* Adds a package that has only a fault, for what may be one and cannot be read. */
bool packages_add_unread(struct packages *packages, struct span name, const char *why,
                         struct error *error);

/* Sets `items` and `count`. */
void packages_finish(struct packages *packages);

void packages_free(struct packages *packages);

#endif

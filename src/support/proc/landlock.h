/*
 * Confines a program by Landlock, and by a filter of system calls where Landlock cannot. Neither
 * needs a package or a privilege. What a launch asks for is described in launch.h.
 */
#ifndef SUPPORT_PROC_LANDLOCK_H
#define SUPPORT_PROC_LANDLOCK_H

#include "support/base/span.h"

/* The version that the kernel has, or 0 if it has none or has switched it off. */
int landlock_version(void);

struct access_rules {
    bool is_confined;
    struct span folder;   /* in which the program works, and may do anything */
    struct span readable; /* these two are lists of paths */
    struct span writable;
};

/* Returns a descriptor for landlock_enter(), or -1 with errno set. A path that is gone is passed
 * over. */
int landlock_open(int version, struct access_rules rules);

/* For a child, just before exec(). It makes only system calls. False with errno set. */
bool landlock_enter(int ruleset, bool is_confined);

/* The other half of confinement, for this process and all that it starts. False with errno set. */
bool landlock_filter_calls(int version);

#endif

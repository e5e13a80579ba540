/* The descendants of this process, which adopts their orphans, so that none can slip away. */
#ifndef PROC_FAMILY_H
#define PROC_FAMILY_H

#include <sys/types.h>

#include "proc/usage.h"

/* Raises the CPU time and the memory of `usage` to what they all use now. `eldest` stands for them
 * where the kernel does not list children. */
void family_sample(pid_t eldest, struct usage *usage);

/* Kills and reaps them all, and raises `usage` to the kernel's final account. */
void family_end(pid_t eldest, struct usage *usage);

#endif

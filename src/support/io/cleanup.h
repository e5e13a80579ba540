/*
 * What must not outlive the run: drafts, launchers, programs and the scratch folder. Each is on a
 * list while it exists, so that a run that ends at once, for want of memory, can still clean up.
 */
#ifndef SUPPORT_IO_CLEANUP_H
#define SUPPORT_IO_CLEANUP_H

#include <stdbool.h>
#include <sys/types.h>

/* A zeroed one is not on the list. One that is must not move. */
struct cleanup {
    void (*run)(void *context); /* never allocates. Other threads may still be at work. */
    void *context;
    pid_t owner; /* a forked process leaves what is its parent's */
    struct cleanup *next;
};

void cleanup_add(struct cleanup *cleanup, void (*run)(void *context), void *context);

/* Runs it and takes it off the list, if it is there. */
void cleanup_run(struct cleanup *cleanup);

/* Runs them all, the newest first, before the process ends. It keeps the lock, so any other thread
 * that comes here, or that would make a draft, waits for that end. */
void cleanup_run_all(void);

/* For steps that cleanup_run_all() must not come between. A thread may lock more than once. */
void cleanup_lock(void);
void cleanup_unlock(void);

/* --- Folders. These never allocate, and are false with errno set. --- */

/* Visits each entry of a folder, until `visit` fails. */
typedef bool entry_visitor(int parent, const char *name, const char *context);
bool visit_folder(int parent, const char *name, entry_visitor *visit, const char *context);

/* Removes `name` and all that is under it, never following a link. It may be gone already. */
bool remove_tree(int parent, const char *name);

/* The same, but the folder itself stays. `mode` is the one that it has now. */
bool empty_folder(int parent, const char *name, mode_t mode);

#endif

/*
 * Allocation cannot fail. Running out of memory ends the run, as a signal does, so no caller has to
 * pass it up.
 */
#ifndef SUPPORT_BASE_MEMORY_H
#define SUPPORT_BASE_MEMORY_H

#include <stdlib.h>

/* Like calloc(), malloc() and reallocarray(). A size of 0 is allowed. */
__attribute__((returns_nonnull)) void *allocate(size_t count, size_t size);
__attribute__((returns_nonnull)) void *allocate_raw(size_t size);
__attribute__((returns_nonnull)) void *reallocate(void *block, size_t count, size_t size);

/* Each declares a struct that is given to TYPE_free() or TYPE_close() at the end of its block. */
#define AUTO_FREE(type) __attribute__((cleanup(type##_free))) struct type
#define AUTO_CLOSE(type) __attribute__((cleanup(type##_close))) struct type

/* For a library's own allocation that has failed. */
_Noreturn void out_of_memory(void);

/* Sets what ends the run then, in place of a crash. It must not return or allocate. */
void on_out_of_memory(void (*end_run)(void));

#endif

/*
 * A function that can go wrong returns false or NULL and fills a `struct error`.
 *
 * A fault lies in the user's data: it is reported, and the job goes on with the next file. A
 * fatal error lies with us or the machine, and ends the job. Neither is ever passed off as the
 * other.
 */
#ifndef SUPPORT_BASE_ERROR_H
#define SUPPORT_BASE_ERROR_H

#include <errno.h>
#include <stdbool.h>
#include <stdint.h>

#include "support/base/memory.h"

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

enum error_kind { ERROR_NONE, ERROR_FAULT, ERROR_FATAL };

/* Both count from 1. Line 0 means that the place is not known. */
struct place {
    uint64_t line;
    uint64_t column;
};

#define NOWHERE ((struct place){0, 0})

struct error {
    enum error_kind kind;
    int code; /* the errno behind it, or 0 */
    struct place place;
    char text[512];
};

/* A `code` other than 0 adds its description. Running out of memory or descriptors is fatal
 * whatever `kind` says. The arguments may point into `error` itself. */
PRINTF_LIKE(5)
void error_set(struct error *error, enum error_kind kind, int code, struct place place,
               const char *format, ...);

/* Lets compilers and analysers see that the macros below are false. */
static inline bool error_result(void) {
    return false;
}

#define ERROR(...) (error_set(__VA_ARGS__), error_result())
#define FAULT_AT(error, place, ...) ERROR(error, ERROR_FAULT, 0, place, __VA_ARGS__)
#define FAULT(error, ...) FAULT_AT(error, NOWHERE, __VA_ARGS__)
#define SYSTEM_FAULT(error, ...) ERROR(error, ERROR_FAULT, errno, NOWHERE, __VA_ARGS__)
#define FATAL(error, ...) ERROR(error, ERROR_FATAL, 0, NOWHERE, __VA_ARGS__)
#define SYSTEM_FATAL(error, ...) ERROR(error, ERROR_FATAL, errno, NOWHERE, __VA_ARGS__)
#define INTERRUPTED(error) FATAL(error, "interrupted")

/* Turns a fault in the file `name` into a fatal error, for a job that needs that file. */
bool error_escalate(struct error *error, const char *name);

#endif

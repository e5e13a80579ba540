/* The inside of a launcher: it takes a request, starts the program, and replies when that ends. */
#ifndef SUPPORT_PROC_SERVE_H
#define SUPPORT_PROC_SERVE_H

#include <stdbool.h>

/* Serves the socket until it closes, and then removes `scratch`, unless that is NULL. */
_Noreturn void serve_requests(int socket, const char *scratch, bool confines_all);

/*
 * What `dokubatch SANDBOX_ENTRY` does as the first process of a sandbox: it serves one request from
 * standard input. A program is thus started and measured by the same code inside and outside.
 */
#define SANDBOX_ENTRY "--serve-in-sandbox"
_Noreturn void serve_in_sandbox(void);

#endif

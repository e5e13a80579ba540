/* JUnit XML. The totals stand first, so the test cases wait in a spool. */
#ifndef REPORT_JUNIT_H
#define REPORT_JUNIT_H

#include "support/io/spool.h"
#include "support/io/write/output.h"

struct junit {
    const char *command; /* names the test suite */
    struct spool cases;
    struct buffer text;
    uint64_t tests;
    uint64_t failures;
    uint64_t skipped;
    uint64_t ns;
};

#define JUNIT_SKIPPED "skipped"
#define JUNIT_MISSING_TOOL "missing-tool" /* a failure, where skipping is not allowed */

/* `failure` is the verdict, NULL for a test case that has passed, or JUNIT_SKIPPED. */
bool junit_add(struct junit *junit, struct span name, const char *failure, struct span message,
               uint64_t ns, struct error *error);
bool junit_write(struct junit *junit, struct output *output, struct error *error);
void junit_free(struct junit *junit);

#endif

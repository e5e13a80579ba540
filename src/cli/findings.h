/*
 * Any finding that is noted here makes the exit status 1, and nothing else does. So a nightly job,
 * which gets the same notes, cannot miss one. Every fault that is printed is noted. Any thread may
 * call these.
 */
#ifndef CLI_FINDINGS_H
#define CLI_FINDINGS_H

#include "support/base/buffer.h"

/* A finding about rows gives their key: their `solution` or their `file`, as the report spells it,
 * and NULL for the other. `message` must be the same on each run, so it holds no measured time. */
void note_finding(const char *solution, const char *file, const char *message);

/* The last finding, about `file`, has another key: a fault in answers stands in its input's row. */
void note_row(const char *file, const char *key);

/* Notes that the findings are all rows that are not `ok`, in a report without solutions. */
void note_failing_rows(void);

/* This is no finding. It tells the nightly that nothing says which verdicts the solution should
 * get. */
void note_unpromised(const char *solution);

bool has_findings(void);

/* From now on, appends each finding to `list`, as add_finding() does. */
void list_findings_in(struct buffer *list);

#endif

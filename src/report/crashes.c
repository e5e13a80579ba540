#include "report/crashes.h"

#include <stdio.h>

enum { CRASHES_SHOWN = 3 };

void show_crash(const struct job *job, const char *name, const struct evidence *evidence,
                unsigned *shown) {
    char text[sizeof evidence->last_lines + 16];
    if (!*evidence->last_lines || *shown == CRASHES_SHOWN)
        return;
    ++*shown;
    for (struct span rest = span_of(evidence->last_lines); rest.size > 0;) {
        struct span line = span_cut(&rest, '\n');
        (void)snprintf(text, sizeof text, "stderr: %.*s", (int)line.size, line.data);
        job->notify(NOTICE_NOTE, name, NOWHERE, text);
    }
}

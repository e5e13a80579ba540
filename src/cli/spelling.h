/* The nearest match for a mistyped word. */
#ifndef CLI_SPELLING_H
#define CLI_SPELLING_H

#include "base/span.h"

/* Set `typed`, and zero the rest. */
struct suggestion {
    struct span typed;
    struct span nearest;
    size_t distance;
};

void suggestion_consider(struct suggestion *suggestion, struct span word);

#endif

/* Spares a compressed tar its second pass, by storing enough of each input while it is listed. */
#ifndef SUITE_PREVIEW_H
#define SUITE_PREVIEW_H

#include "suite/container.h"
#include "suite/detector.h"

struct previewer {
    struct container *archive;
    struct detector *detector;
    uint64_t copied_size;
};

/* Stores the detector's preview of a member, or else a copy, or nothing. A fault is left for the
 * second pass to find, so false means an error. */
bool preview_member(struct previewer *previewer, struct entry *entry, struct source *bytes,
                    bool is_asked_for, struct error *error);

#endif

/* Spares a compressed tar its second pass, by storing enough of each input while it is listed. */
#ifndef FILES_PREVIEW_H
#define FILES_PREVIEW_H

#include "files/container.h"
#include "files/detector.h"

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

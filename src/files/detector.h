/* A walk knows only names. Whoever reads the tests gives it a detector, which knows content. */
#ifndef FILES_DETECTOR_H
#define FILES_DETECTOR_H

#include "files/stream.h"

/* A file whose compression is peeled off, and of which nothing has been taken yet. */
struct candidate {
    struct stream *text;
    struct span path;
    bool is_asked_for; /* the user has named it, or included it by a glob */
};

struct detection {
    bool opens_like_test;
    bool is_report; /* one of our own */
    bool holds_its_answers;
};

struct detector {
    /* Leaves the text ready to be read. It sets `content` also when it returns a fault. */
    bool (*detect)(struct detector *detector, struct candidate candidate, struct detection *content,
                   struct error *error);

    /* May be NULL. Reads a whole input, and appends to `out` what it takes to confirm right answers
     * without reading the input again. It may decline with a fault, preferably before it takes any
     * text. */
    bool (*preview)(struct detector *detector, struct candidate candidate, struct spool *out,
                    struct error *error);
};

#endif

/* The detector that knows our problems: it tells judge text and tables from other files. */
#ifndef BULK_PIPELINE_DETECT_H
#define BULK_PIPELINE_DETECT_H

#include "bulk/cases/case_reader.h"
#include "files/detector.h"
#include "files/selection.h"

enum read_mode {
    READ_CASES,
    READ_INPUTS,       /* each piece is as many cases as one legal input holds */
    READ_LEGAL_INPUTS, /* the same, and a value outside the statement's bounds is a fault */
    READ_EXACT,        /* cases are validated and counted, not kept */
    READ_BYTES,        /* a file is one piece, kept as it is */
};

static inline bool gives_cases(enum read_mode reading) {
    return reading < READ_EXACT;
}

struct case_detector {
    struct detector detector;
    const struct selection *selection;
    const struct format_choice *chosen; /* by the user */
    struct opener opener;
    enum read_mode reading;

    /* Of the file that it looked at last. Close `cases` in the end. */
    struct format_choice format;
    struct case_reader cases;
};

/* It makes no previews. */
struct case_detector case_detector_of(const struct selection *selection,
                                      const struct format_choice *chosen, struct opener opener,
                                      enum read_mode reading);

/* Opens `cases` on the candidate's text as it is, and takes none of it. */
bool case_detector_open(struct case_detector *detector, struct candidate candidate,
                        struct error *error);

/* The name of an encoding that we read but most judges do not, or NULL. */
const char *odd_encoding(struct stream *text);

#endif

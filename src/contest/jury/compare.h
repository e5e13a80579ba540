/*
 * ICPC's default comparison of an output with the stored answer, token by token. It streams both,
 * and a token may be of any length.
 */
#ifndef CONTEST_JURY_COMPARE_H
#define CONTEST_JURY_COMPARE_H

#include "support/base/buffer.h"
#include "support/io/read/reader.h"

struct comparison {
    bool is_case_sensitive;
    bool is_space_sensitive;
    double absolute_tolerance; /* each is negative unless it is set */
    double relative_tolerance;
};

/* Reads a list of words such as "float_tolerance" and "1e-6". Any other is a fault. */
bool comparison_of(struct comparison *comparison, struct span arguments, struct error *error);

/* Appends where the two first differ, or nothing if they agree. */
bool compare_tokens(const struct comparison *comparison, struct reader *answer_reader,
                    struct reader *output_reader, struct buffer *message, struct error *error);

#endif

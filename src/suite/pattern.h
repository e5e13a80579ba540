/*
 * Patterns for the last parts of a path, in any letter case. "*" is any run of characters within
 * one part, and "#" a run of digits.
 */
#ifndef SUITE_PATTERN_H
#define SUITE_PATTERN_H

#include "base/buffer.h"

struct match {
    struct span folder; /* what stands before the parts that matched */
    struct span runs[2];
};

bool pattern_match(const char *pattern, struct span path, struct match *match);

/* For one part of a path, and patterns without a slash. */
bool part_matches_any(const char *const *patterns, size_t count, struct span part);

/* Appends the folder, then `pattern` with the matched runs in place of its wildcards. */
void pattern_fill(const char *pattern, const struct match *match, struct buffer *out);

#endif

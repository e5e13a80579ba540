/* What a file's name says about it, in the layouts of contest systems. */
#ifndef SUITE_LAYOUT_H
#define SUITE_LAYOUT_H

#include "base/buffer.h"

enum role {
    ROLE_LITTER, /* left by an editor or a system */
    ROLE_ASIDE,  /* part of a package, but never a test */
    ROLE_OTHER,  /* no test, unless the user says so */
    ROLE_ANSWER,
    ROLE_INPUT,
    ROLE_UNKNOWN,
};

/* The user named the first `given` bytes of `path`, so no folder in them counts against it. */
enum role role_of(struct span path, size_t given);

bool is_litter(struct span name);

/* Whether some input could have this for its answers. */
bool may_be_answer(struct span path);

/* Whether an answer file without an input is worth a report. */
bool is_missed_when_alone(struct span answer);

/* Sets `answer` to the next place, best first, where the answers to `input` may be. Start with
 * `*cursor` at 0. */
bool next_answer_name(struct span input, size_t *cursor, struct buffer *answer);

/* The name of `input` without the mark of an input, such as ".in". */
struct span input_stem(struct span input);

/* Some folders hold no tests if they stand beside a certain name. For the next such folder in
 * `path` from `*from` on, it sets `*from` to that folder's offset and returns the name. */
const char *next_telltale(struct span path, size_t *from);

#define POLYGON_DESCRIPTOR "problem.xml"
#define POLYGON_TESTS "tests/"
#define ICPC_DESCRIPTOR "problem.yaml"
#define ICPC_TESTS "data/"

#endif

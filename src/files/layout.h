/* What a file's name says about it, in the layouts of contest systems. */
#ifndef FILES_LAYOUT_H
#define FILES_LAYOUT_H

#include "support/base/buffer.h"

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

/* A quick way to know that two paths have one role, as numbered tests do. */
bool differ_only_in_number(struct span a, struct span b);

bool is_litter(struct span name);

/* Whether some input could have this for its answers. */
bool may_be_answer(struct span path);

/* Whether an answer file without an input is worth a report. A compiler's a.out is not. */
bool is_reported_when_alone(struct span answer);

/* Whether it is surely an input once its answers are there too, as in1.txt is. */
bool may_be_proved_by_pair(struct span path);

/* A zeroed one stands before the first layout. */
struct layout_cursor {
    size_t next;
    bool is_proof; /* if the answers just named exist, that proves the input to be one */
};

/* Sets `answer` to the next place, best first, where the answers to `input` may be. */
bool next_answer_name(struct span input, struct layout_cursor *cursor, struct buffer *answer);

/* The name of `input` without the ending of an input, such as ".in". */
struct span input_stem(struct span input);

/* 0 for ".in", and larger for endings that are less usual for an input. */
size_t ending_rank(struct span input);

#define LEAVES_BOUNDS                                                                              \
    "found a link that leads out of the named paths, which --sandbox does not follow"

#define POLYGON_DESCRIPTOR "problem.xml"
#define POLYGON_TESTS "tests/"
#define ICPC_DESCRIPTOR "problem.yaml"
#define ICPC_TESTS "data/"
#define GROUP_SETTINGS "test_group.yaml"
#define DOMJUDGE_SETTINGS "domjudge-problem.ini"
#define DOMJUDGE_TIME_LIMIT ".timelimit"

#endif

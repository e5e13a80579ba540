/* What each case of a problem is good for. */
#ifndef PROBLEMS_AUDITOR_H
#define PROBLEMS_AUDITOR_H

#include "problems/problem.h"

enum { MOST_TRAITS = 64, MOST_AXIS_STEPS = 17, LARGEST_ANSWER = 288 };

/* A mutant is a real solver with one mistake. A goal is a value that good tests reach. */
struct trait {
    char name[32];
    char description[80]; /* the mistake, or what it means that no case reaches the goal */
};

/* Bit i stands for mutant i, or for goal i. */
struct coverage {
    uint64_t kills;
    uint64_t goals;
};

struct finding {
    struct coverage coverage;
    uint64_t key;       /* equal for equal cases */
    uint64_t class_key; /* equal for cases that are equal under symmetry */
    uint16_t answer;
    uint16_t completions;
    uint8_t across; /* its place on the two axes */
    uint8_t down;
};

struct axis {
    const char *title;
    size_t steps;
    const char *const *labels; /* NULL for the numbers from 0 */
};

struct auditor {
    size_t (*mutant_count)(void);
    struct trait (*mutant)(size_t index);
    size_t goal_count;
    struct trait (*goal)(size_t index);

    /* Takes solved cases as one input, since a mistake may reach from one case into the next. */
    void (*examine)(const void *cases, size_t count, struct finding *findings);

    /* Whether a table's answer cell holds one solution of a case that has several. */
    bool (*is_ambiguous)(const void *one, struct span cell);

    bool has_counts; /* `answer` and `completions` mean something */
    struct axis across;
    struct axis down;
};

#endif

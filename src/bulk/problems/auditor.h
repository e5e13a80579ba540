/* What `audit` needs to know of a problem: its wrong solutions, and what good tests contain. */
#ifndef BULK_PROBLEMS_AUDITOR_H
#define BULK_PROBLEMS_AUDITOR_H

#include "bulk/problems/problem.h"

/* A trait is a mutant or a goal. A mutant is a solver with one mistake, and a case that it gets
 * wrong kills it. A goal is something that good tests contain, and a gap is a goal that
 * they miss. */
struct trait {
    char name[32];
    char description[80]; /* the mistake, or the gap */
};

/* A set of mutants or of goals, by index. Raise MOST_TRAITS if a problem needs more. */
enum { MOST_TRAITS = 128, TRAIT_WORDS = MOST_TRAITS / 64 };
struct traits {
    uint64_t words[TRAIT_WORDS];
};

static inline void traits_add_if(struct traits *set, size_t index, bool belongs) {
    set->words[index / 64] |= (uint64_t)belongs << index % 64;
}

static inline bool traits_have(struct traits set, size_t index) {
    return set.words[index / 64] >> index % 64 & 1;
}

static inline unsigned traits_count(struct traits set) {
    unsigned count = 0;
    for (size_t i = 0; i < TRAIT_WORDS; i++)
        count += (unsigned)__builtin_popcountll(set.words[i]);
    return count;
}

/* Removes the lowest index from the set. False if the set is empty. */
static inline bool traits_take(struct traits *set, size_t *index) {
    for (size_t i = 0; i < TRAIT_WORDS; i++)
        if (set->words[i] != 0) {
            *index = i * 64 + (size_t)__builtin_ctzll(set->words[i]);
            set->words[i] &= set->words[i] - 1;
            return true;
        }
    return false;
}

struct coverage {
    struct traits kills;
    struct traits goals;
};

/* Returns whether `more` had anything new. */
static inline bool coverage_add(struct coverage *all, const struct coverage *more) {
    uint64_t news = 0;
    for (size_t i = 0; i < TRAIT_WORDS; i++) {
        news |= more->kills.words[i] & ~all->kills.words[i];
        news |= more->goals.words[i] & ~all->goals.words[i];
        all->kills.words[i] |= more->kills.words[i];
        all->goals.words[i] |= more->goals.words[i];
    }
    return news != 0;
}

#define NO_COUNT UINT64_MAX

/* What one case is good for. */
struct case_audit {
    struct coverage coverage;
    uint64_t key;         /* equal for equal cases */
    uint64_t class_key;   /* equal for cases that are equal under symmetry */
    uint64_t answer;      /* NO_COUNT if the answer is not a number */
    uint64_t completions; /* of its puzzle as it stands, or NO_COUNT */
    uint8_t across;       /* its step on each axis */
    uint8_t down;
};

/* One side of the chart of cases. */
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

    /* Takes the solved cases of one legal input, since a mistake may depend on earlier cases. */
    void (*examine)(const void *cases, size_t count, struct case_audit *findings);

    /* Whether a table's answer cell holds one solution of a case that has several. May be NULL. */
    bool (*is_ambiguous)(const void *one, struct span cell);

    /* For the page. */
    struct axis across;
    struct axis down;
    const uint64_t *answer_bins; /* the largest answer in each bar of the chart, ascending */
    size_t answer_bin_count;     /* 0 for no such chart */
    size_t box_side;             /* of the boxes in a puzzle's grid; 0 to show a puzzle as text */
};

#endif

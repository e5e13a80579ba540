/* Solvers of Meta Sudoku with one mistake each. */
#ifndef BULK_PROBLEMS_META_SUDOKU_MUTANTS_H
#define BULK_PROBLEMS_META_SUDOKU_MUTANTS_H

#include "bulk/problems/auditor.h"
#include "bulk/problems/meta_sudoku/wrong_rules.h"

/* One case, with the facts about it that many mutants need. */
struct scene {
    struct board puzzle;
    int k; /* at most 16 */
    int clues;
    int answer;
    int clashes;          /* pairs of equal clues that share a unit */
    unsigned clash_kinds; /* a bit for each kind of unit that has such a pair */
    struct other_answers answers;

    size_t index; /* in its input */
    size_t case_count;
    struct sudoku_case previous;
    struct board overlaid; /* every clue so far, the later ones on top */
    uint64_t stamps[2]; /* for each cell, the number of the last case with a clue there: its two low
                           nibbles */
    int sum_so_far;     /* of the answers before */
    int bytes_read;     /* up to the end of this case, and of its answer */
    int bytes_printed;
};

enum { NO_ANSWER = -1 };

struct mutant {
    struct trait trait;
    int (*solve)(const struct scene *scene, int parameter);
    int parameter;
};

extern const struct mutant sudoku_mutants[];
extern const size_t sudoku_mutant_count;

/* Those of sudoku_mutants that give a wrong answer. */
struct traits killed_by(const struct scene *scene);

/* A solver that keeps its answers in a cache, under a key that some different cases share. */
struct cache_mutant {
    struct trait trait;
    uint64_t (*key)(const struct sudoku_case *one);
    uint16_t stored_bits; /* of an answer */
};

extern const struct cache_mutant cache_mutants[];
extern const size_t cache_mutant_count;

#endif

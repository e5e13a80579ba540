/* Solvers of Meta Sudoku with one mistake each. */
#ifndef BULK_PROBLEMS_META_SUDOKU_MUTANTS_H
#define BULK_PROBLEMS_META_SUDOKU_MUTANTS_H

#include "bulk/problems/auditor.h"
#include "bulk/problems/meta_sudoku/count.h"

/* --- wrong_rules.c --- */

/* The answers for every k, and those of solvers that have the wrong set of grids or measure the
 * distance to one wrongly. */

enum wrong_rule {
    DIAGONAL_GRIDS,
    REGULAR_GRIDS, /* the symmetric images of the first grid */
    FIRST_256_GRIDS,
    ALL_BUT_FIRST_GRID,
    ALL_BUT_LAST_GRID,
    FIRST_ROW_IN_ORDER,
    GRID_SUBSETS,

    NO_BOX_RULE = GRID_SUBSETS,
    NO_ROW_RULE,
    NO_COLUMN_RULE,
    ONE_MISS_A_ROW, /* all the disagreements in a row count as one */
    WRONG_RULES,
};

struct other_answers {
    int by_k[CELLS + 1];
    int by_wrong_rule[WRONG_RULES];
};

/* `k` is at most 16. */
void find_other_answers(struct board puzzle, unsigned k, struct other_answers *answers);

/* The 288 grids, and then the Latin squares that break the rule of the boxes. */
enum { LATIN_COUNT = 576 };
const struct board *all_latin_squares(void);

/* --- mutants.c --- */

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
    uint64_t stamps[2]; /* by cell, the two low nibbles of the last case number with a clue there */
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

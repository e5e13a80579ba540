#include <stdio.h>

#include "problems/meta_sudoku/meta_sudoku.h"
#include "problems/meta_sudoku/mutants.h"
#include "problems/meta_sudoku/symmetry.h"

enum goal {
    GOAL_K = 0,
    GOAL_CLUES = GOAL_K + LEGAL_K + 1,
    GOAL_CLASH = GOAL_CLUES + CELLS + 1, /* of one kind and no other */
    GOAL_HIDDEN_CONFLICT = GOAL_CLASH + UNIT_KINDS,
    GOAL_NO_GRID,
    GOAL_ONE_GRID,
    GOAL_EVERY_GRID,
    GOAL_LARGEST_T,
    GOAL_COUNT,
};

static struct trait goal(size_t index) {
    static const struct trait named[GOAL_COUNT - GOAL_CLASH] = {
        {"conflict=row", "no case has clues that clash only in rows"},
        {"conflict=column", "no case has clues that clash only in columns"},
        {"conflict=box", "no case has clues that clash only in boxes"},
        {"conflict=hidden", "no case has clues that conflict only after deduction"},
        {"answer=0", "no case has the answer 0"},
        {"answer=1", "no case has the answer 1"},
        {"answer=288", "no case has the answer 288"},
        {"T=5000", "no input has 5,000 cases"},
    };
    if (index >= GOAL_CLASH)
        return named[index - GOAL_CLASH];
    struct trait trait;
    bool is_k = index < GOAL_CLUES;
    unsigned value = (unsigned)(is_k ? index : index - GOAL_CLUES);
    (void)snprintf(trait.name, sizeof trait.name, "%s=%u", is_k ? "k" : "clues", value);
    (void)snprintf(trait.description, sizeof trait.description, "no case has %s%u%s%s",
                   is_k ? "k = " : "", value, is_k ? "" : " clue", is_k ? "" : plural(value));
    return trait;
}

static uint64_t bit_if(bool is_reached, unsigned index) {
    return is_reached ? UINT64_C(1) << index : 0;
}

static uint64_t goals_of(const struct scene *scene, unsigned k, unsigned clashes) {
    uint64_t goals =
        bit_if(k <= LEGAL_K, GOAL_K + k) | bit_if(true, GOAL_CLUES + (unsigned)scene->clues);
    for (unsigned kind = 0; kind < UNIT_KINDS; kind++)
        goals |= bit_if(clashes == 1U << kind, GOAL_CLASH + kind);
    return goals | bit_if(!clashes && scene->by_k[0].answer == 0, GOAL_HIDDEN_CONFLICT) |
           bit_if(scene->answer == 0, GOAL_NO_GRID) | bit_if(scene->answer == 1, GOAL_ONE_GRID) |
           bit_if(scene->answer == GRID_COUNT, GOAL_EVERY_GRID) |
           bit_if(scene->index + 1 == MOST_CASES, GOAL_LARGEST_T);
}

static void set_scene(struct scene *scene, const struct sudoku_case *one) {
    const uint64_t ones = UINT64_MAX / 0xF;
    uint64_t bits = board_bits(one->puzzle);
    uint64_t clue_cells = ((bits | bits >> 1 | bits >> 2 | bits >> 3) & ones) * 0xF;
    scene->puzzle = one->puzzle;
    scene->overlaid = board_of((board_bits(scene->overlaid) & ~clue_cells) | bits);
    scene->k = (int)budget_of(one);
    scene->clues = (int)clue_count(one->puzzle);
    scene->answer = one->answer;
    for (size_t k = 0; k <= CELLS; k++)
        scene->by_k[k] = (struct sudoku_case){one->puzzle, (uint16_t)k, 0};
    count_grids(scene->by_k, CELLS + 1, fastest_kernel());
}

static void examine(const void *cases, size_t count, struct finding *findings) {
    struct scene scene = {0};
    for (const struct sudoku_case *one = cases; scene.index < count; scene.index++, one++) {
        unsigned clashes = 0;
        for (enum unit_kind kind = 0; kind < UNIT_KINDS; kind++)
            clashes |= (unsigned)(board_clash(one->puzzle, kind) < SIDE) << kind;
        scene.has_clash = clashes != 0;
        set_scene(&scene, one);

        uint64_t kills = 0;
        for (unsigned i = 0; i < sudoku_mutant_count; i++)
            kills |= bit_if(
                sudoku_mutants[i].solve(&scene, sudoku_mutants[i].parameter) != one->answer, i);
        uint64_t k_bits = (uint64_t)one->k << BOARD_KEY_BITS;
        findings[scene.index] = (struct finding){{kills, goals_of(&scene, one->k, clashes)},
                                                 board_key(one->puzzle) | k_bits,
                                                 class_key(one->puzzle) | k_bits,
                                                 one->answer,
                                                 scene.by_k[0].answer,
                                                 (uint8_t)scene.clues,
                                                 (uint8_t)scene.k};
        scene.previous = *one;
        scene.sum_so_far += one->answer;
    }
}

static size_t mutant_count(void) {
    return sudoku_mutant_count;
}

static struct trait mutant(size_t index) {
    return sudoku_mutants[index].trait;
}

static bool is_ambiguous(const void *one, struct span cell) {
    return ((const struct sudoku_case *)one)->answer > 1 && sudoku_is_puzzle_cell(cell);
}

const struct auditor sudoku_auditor = {
    .mutant_count = mutant_count,
    .mutant = mutant,
    .goal_count = GOAL_COUNT,
    .goal = goal,
    .examine = examine,
    .is_ambiguous = is_ambiguous,
    .has_counts = true,
    .across = {"clues", CELLS + 1, NULL},
    .down = {"k", LEGAL_K + 1, NULL},
};

#include <stdio.h>

#include "bulk/problems/meta_sudoku/meta_sudoku.h"
#include "bulk/problems/meta_sudoku/mutants.h"
#include "bulk/problems/meta_sudoku/symmetry.h"

enum coverage_goal {
    GOAL_K = 0,
    GOAL_CLUES = GOAL_K + LEGAL_K + 1,
    GOAL_CLASH = GOAL_CLUES + CELLS + 1, /* of one kind and no other */
    GOAL_HIDDEN_CONFLICT = GOAL_CLASH + UNIT_KINDS,
    GOAL_NO_GRID,
    GOAL_ONE_GRID,
    GOAL_EVERY_GRID,
    GOAL_LARGEST_T,
    GOAL_SINGLE_CASE,
    GOAL_SLOWEST_INPUT,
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
        {"T=1", "no input has just one case"},
        {"input=slowest", "no input has 5,000 full boards with k of 10 or more"},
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

static struct traits goals_of(const struct scene *scene, unsigned k, size_t slow_cases) {
    struct traits goals = {0};
    traits_add_if(&goals, GOAL_K + (size_t)scene->k, k <= LEGAL_K);
    traits_add_if(&goals, GOAL_CLUES + (size_t)scene->clues, true);
    for (unsigned kind = 0; kind < UNIT_KINDS; kind++)
        traits_add_if(&goals, GOAL_CLASH + kind, scene->clash_kinds == 1U << kind);
    traits_add_if(&goals, GOAL_HIDDEN_CONFLICT, scene->clashes == 0 && scene->answers.by_k[0] == 0);
    traits_add_if(&goals, GOAL_NO_GRID, scene->answer == 0);
    traits_add_if(&goals, GOAL_ONE_GRID, scene->answer == 1);
    traits_add_if(&goals, GOAL_EVERY_GRID, scene->answer == GRID_COUNT);
    traits_add_if(&goals, GOAL_LARGEST_T, scene->index + 1 == MOST_CASES);
    traits_add_if(&goals, GOAL_SINGLE_CASE, scene->case_count == 1);
    traits_add_if(&goals, GOAL_SLOWEST_INPUT, slow_cases == MOST_CASES);
    return goals;
}

/* Two cells hold the same digit if their nibbles have a bit in common. Each row here finds all the
 * pairs of cells that lie a certain number of cells apart and share units of the same kinds. */
static void find_clashes(struct scene *scene) {
    enum { ROW = 1 << UNIT_ROW, COLUMN = 1 << UNIT_COLUMN, BOX = 1 << UNIT_BOX };
    static const struct {
        unsigned apart;
        uint64_t first_cells;
        unsigned kinds;
    } pairs[] = {
        {1, 0x0F0F0F0F0F0F0F0F, ROW | BOX},    {1, 0x00F000F000F000F0, ROW},
        {2, 0x00FF00FF00FF00FF, ROW},          {3, 0x000F000F000F000F, ROW},
        {4, 0x0000FFFF0000FFFF, COLUMN | BOX}, {4, 0x00000000FFFF0000, COLUMN},
        {8, 0x00000000FFFFFFFF, COLUMN},       {12, 0x000000000000FFFF, COLUMN},
        {3, 0x0000F0F00000F0F0, BOX},          {5, 0x00000F0F00000F0F, BOX},
    };
    uint64_t bits = board_bits(scene->puzzle);
    scene->clashes = 0;
    scene->clash_kinds = 0;
#pragma GCC unroll 10
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        uint64_t equal = bits & bits >> 4 * pairs[i].apart & pairs[i].first_cells;
        scene->clashes += __builtin_popcountll(equal);
        scene->clash_kinds |= equal != 0 ? pairs[i].kinds : 0;
    }
}

static int line_size(int number) {
    return 2 + (number >= 10) + (number >= 100) + (number >= 1000);
}

static void set_scene(struct scene *scene, const struct sudoku_case *one) {
    uint64_t clues = clue_places(one->puzzle) * 0xF;
    scene->puzzle = one->puzzle;
    scene->overlaid = board_of((board_bits(scene->overlaid) & ~clues) | board_bits(one->puzzle));
    for (size_t i = 0; i < COUNT_OF(scene->stamps); i++)
        scene->stamps[i] =
            (scene->stamps[i] & ~clues) | (in_every_cell((scene->index + 1) >> 4 * i) & clues);
    scene->k = (int)budget_of(one);
    scene->clues = (int)clue_count(one->puzzle);
    scene->answer = one->answer;
    scene->bytes_read += line_size(scene->k) + CELLS + SIDE;
    scene->bytes_printed += line_size(scene->answer);
    find_clashes(scene);
    find_other_answers(one->puzzle, budget_of(one), &scene->answers);
}

/* Its cache is a hash table of the first case with each key, kept nearly empty for speed. */
static void run_cache_mutant(size_t index, const struct sudoku_case *cases, size_t count,
                             struct case_audit *findings) {
    enum { SLOTS_A_CASE = 6 };
    const struct cache_mutant *mutant = &cache_mutants[index];
    uint64_t keys[MOST_CASES];
    uint16_t slots[SLOTS_A_CASE * MOST_CASES]; /* a case's index plus one, or 0 */
    size_t slot_count = SLOTS_A_CASE * count;
    memset(slots, 0, slot_count * sizeof *slots);
    for (size_t i = 0; i < count; i++)
        keys[i] = mutant->key(&cases[i]);
    for (size_t i = 0; i < count; i++) {
        size_t at = (keys[i] * HASH_STEP >> 32) * slot_count >> 32;
        while (slots[at] != 0 && keys[slots[at] - 1] != keys[i])
            at = at + 1 < slot_count ? at + 1 : 0;
        if (slots[at] == 0)
            slots[at] = (uint16_t)(i + 1);
        else
            traits_add_if(&findings[i].coverage.kills, sudoku_mutant_count + index,
                          (cases[slots[at] - 1].answer & mutant->stored_bits) != cases[i].answer);
    }
}

static void run_mutants(const struct sudoku_case *cases, size_t count,
                        struct case_audit *findings) {
    struct scene scene = {.case_count = count, .bytes_read = line_size((int)count)};
    size_t slow_cases = 0;
    for (const struct sudoku_case *one = cases; scene.index < count; scene.index++, one++) {
        set_scene(&scene, one);
        slow_cases += scene.clues == CELLS && scene.k >= 10;
        findings[scene.index] = (struct case_audit){
            .coverage = {killed_by(&scene), goals_of(&scene, one->k, slow_cases)},
            .answer = one->answer,
            .completions = (uint64_t)scene.answers.by_k[0],
            .across = (uint8_t)scene.clues,
            .down = (uint8_t)scene.k};
        scene.previous = *one;
        scene.sum_so_far += one->answer;
    }
}

WITH_WIDEST_VECTORS(run_mutants_quickly, run_mutants,
                    (const struct sudoku_case *cases, size_t count, struct case_audit *findings),
                    (cases, count, findings))

/* Each step has its own pass over the cases, so that its tables stay in the processor's cache. */
static void examine(const void *items, size_t count, struct case_audit *findings) {
    const struct sudoku_case *cases = items;
    run_mutants_quickly(cases, count, findings);
    for (size_t i = 0; i < cache_mutant_count; i++)
        run_cache_mutant(i, cases, count, findings);
    for (size_t i = 0; i < count; i++) {
        findings[i].key = key_with_k(board_key(cases[i].puzzle), cases[i].k);
        findings[i].class_key = key_with_k(class_key(cases[i].puzzle), cases[i].k);
    }
}

static size_t mutant_count(void) {
    return sudoku_mutant_count + cache_mutant_count;
}

static struct trait mutant(size_t index) {
    return index < sudoku_mutant_count ? sudoku_mutants[index].trait
                                       : cache_mutants[index - sudoku_mutant_count].trait;
}

static bool is_ambiguous(const void *one, struct span cell) {
    return ((const struct sudoku_case *)one)->answer > 1 && sudoku_is_puzzle_cell(cell);
}

static const uint64_t answer_bins[] = {0,         1, 3, 7, 15, 31, 63, 127, 255, GRID_COUNT - 1,
                                       GRID_COUNT};

const struct auditor sudoku_auditor = {
    .mutant_count = mutant_count,
    .mutant = mutant,
    .goal_count = GOAL_COUNT,
    .goal = goal,
    .examine = examine,
    .is_ambiguous = is_ambiguous,
    .across = {"clues", CELLS + 1, NULL},
    .down = {"k", LEGAL_K + 1, NULL},
    .answer_bins = answer_bins,
    .answer_bin_count = COUNT_OF(answer_bins),
    .box_side = 2,
};

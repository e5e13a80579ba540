#include "bulk/problems/meta_sudoku/count.h"

#include <pthread.h>

enum { FAMILIES = 36, WIDE = 4, FAMILIES_IN_WORD = 4 };

struct band_family {
    uint32_t members[2][WIDE]; /* tops, bottoms */
    size_t sizes[2];
};

static struct band_table table;

static uint32_t column_digits(uint32_t band) {
    return (band | band >> 16) & 0xFFFF;
}

static void add_member(struct band_family *family, size_t side, uint32_t band) {
    for (size_t i = 0; i < family->sizes[side]; i++)
        if (family->members[side][i] == band)
            return;
    family->members[side][family->sizes[side]++] = band;
}

static void find_families(struct band_family *families) {
    const struct board *grids = all_grids();
    for (size_t i = 0; i < GRID_COUNT; i++) {
        struct band_family *family = families;
        while (family->sizes[0] > 0 &&
               column_digits(family->members[0][0]) != column_digits(grids[i].bands[0]))
            family++;
        add_member(family, 0, grids[i].bands[0]);
        add_member(family, 1, grids[i].bands[1]);
    }
}

/* Fills each lane with a top and a bottom of one family. */
static void assign_lanes(const struct band_family *families, struct board *lanes) {
    const struct board *grids = all_grids();
    size_t placed[2] = {0, 0}; /* narrow, wide */
    for (const struct band_family *family = families; family < families + FAMILIES; family++) {
        size_t size = family->sizes[0];
        size_t rank = placed[size == WIDE]++;
        size_t in_word = rank % FAMILIES_IN_WORD;
        size_t lane = (size == WIDE ? 0 : WIDE_BANDS) + (rank - in_word) * size + in_word;
        for (size_t i = 0; i < size; i++, lane += FAMILIES_IN_WORD) {
            lanes[lane] = (struct board){{family->members[0][i], family->members[1][i]}};
            table.rank[lane] = (int8_t)i;
            while (grids[table.first_grid[lane]].bands[0] != lanes[lane].bands[0])
                table.first_grid[lane]++;
        }
    }
}

static void build(void) {
    static const unsigned nibbles[] = {0, 1, 2, 4, 8};
    struct band_family families[FAMILIES] = {0};
    struct board lanes[BANDS] = {0};
    find_families(families);
    assign_lanes(families, lanes);
    for (unsigned pair = 0; pair < PAIRS; pair++)
        for (unsigned choice = 0; choice < 5 * 5; choice++) {
            unsigned value = nibbles[choice / 5] << 4 | nibbles[choice % 5];
            for (size_t lane = 0; lane < BANDS; lane++) {
                unsigned missed = value & ~(unsigned)board_pair(&lanes[lane], pair);
                table.misses[pair][value][lane] = (int8_t)((missed > 0xF) + ((missed & 0xF) > 0));
            }
        }
}

const struct band_table *band_table(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, build);
    return &table;
}

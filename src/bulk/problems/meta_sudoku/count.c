#include "bulk/problems/meta_sudoku/count.h"

#include <string.h>

void count_grids(void *cases, size_t count, enum kernel kernel) {
    if (kernel == KERNEL_PORTABLE)
        count_with_vectors(cases, count);
#ifdef HAVE_AVX2_KERNEL
    else if (kernel == KERNEL_AVX2)
        count_with_avx2(cases, count);
#endif
    else
        count_with_popcount(cases, count, kernel == KERNEL_POPCOUNT ? widest_popcount() : kernel);
}

unsigned count_within(struct board puzzle, unsigned k) {
    struct sudoku_case one = {puzzle, (uint16_t)k, 0};
    count_grids(&one, 1, fastest_kernel());
    return one.answer;
}

struct board nearest_grid(struct board puzzle) {
    const struct board *grids = all_grids();
    uint8_t distances[GRID_COUNT];
    measure_distances(all_packed_grids(), puzzle, widest_popcount(), distances);
    uint8_t least = CELLS;
    for (size_t i = 0; i < GRID_COUNT; i++)
        least = distances[i] < least ? distances[i] : least;
    return grids[(const uint8_t *)memchr(distances, least, GRID_COUNT) - distances];
}

void find_nearest_grids(const struct sudoku_case *cases, size_t count, struct board *nearest) {
#ifdef HAVE_AVX2_KERNEL
    if (kernel_is_usable(KERNEL_AVX2)) {
        find_nearest_with_avx2(cases, count, nearest);
        return;
    }
#endif
    for (size_t i = 0; i < count; i++)
        nearest[i] = nearest_grid(cases[i].puzzle);
}

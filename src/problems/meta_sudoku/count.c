#include "problems/meta_sudoku/count.h"

#include <string.h>

void count_grids(struct sudoku_case *cases, size_t count, enum kernel kernel) {
    static void (*const kernels[KERNEL_COUNT])(struct sudoku_case *, size_t) = {
        [KERNEL_POPCOUNT] = count_with_popcount,
        [KERNEL_PORTABLE] = count_with_vectors,
#ifdef HAVE_AVX2_KERNEL
        [KERNEL_AVX2] = count_with_avx2,
#endif
    };
    kernels[kernel](cases, count);
}

unsigned count_within(struct board puzzle, unsigned k) {
    struct sudoku_case one = {puzzle, (uint16_t)k, 0};
    count_grids(&one, 1, fastest_kernel());
    return one.answer;
}

struct board nearest_grid(struct board puzzle) {
    const struct board *grids = all_grids();
    uint8_t distances[GRID_COUNT];
    measure_distances(grids, GRID_COUNT, puzzle, distances);
    uint8_t least = CELLS;
    for (size_t i = 0; i < GRID_COUNT; i++)
        least = distances[i] < least ? distances[i] : least;
    return grids[(const uint8_t *)memchr(distances, least, GRID_COUNT) - distances];
}

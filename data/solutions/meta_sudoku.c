/*
 * A solution of Meta Sudoku, as a good contestant would write it. It uses nothing of dokubatch.
 * With -DHASTY it takes a shortcut that is wrong, for trying out `run` and `stress`.
 */
#include <stdint.h>
#include <stdio.h>

static uint64_t grids[288];
static int grid_count;

static void fill(uint64_t grid, int cell) {
    if (cell == 16) {
        grids[grid_count++] = grid;
        return;
    }
    uint64_t used = 0;
    for (int other = 0; other < cell; other++)
        if (other / 4 == cell / 4 || other % 4 == cell % 4 || (other & 10) == (cell & 10))
            used |= grid >> 4 * other & 15;
    for (uint64_t digit = 1; digit < 16; digit *= 2)
        if (!(used & digit))
            fill(grid | digit << 4 * cell, cell + 1);
}

static int next_symbol(void) {
    int c = getchar_unlocked();
    while (c != EOF && c <= ' ')
        c = getchar_unlocked();
    return c;
}

static long next_number(void) {
    long number = 0;
    for (int c = next_symbol(); c >= '0' && c <= '9'; c = getchar_unlocked())
        number = number * 10 + c - '0';
    return number;
}

int main(void) {
    fill(0, 0);
    for (long cases = next_number(); cases > 0; cases--) {
        long k = next_number();
        uint64_t clues = 0;
        for (int cell = 0; cell < 16; cell++) {
            int c = next_symbol();
            if (c >= '1' && c <= '4')
                clues |= UINT64_C(1) << (4 * cell + c - '1');
        }
        int count = 0;
        for (int i = 0; i < grid_count; i++)
            count += __builtin_popcountll(clues & ~grids[i]) <= k;
#ifdef HASTY
        if (__builtin_popcountll(clues) == 16 && count > 1)
            for (int i = 0; i < grid_count; i++)
                count = clues == grids[i] ? 1 : count; /* "it is solved already" */
#endif
        printf("%d\n", count);
    }
    return 0;
}

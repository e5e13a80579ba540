/* Fills the grid cell by cell, and gives up on a branch once it has erased more than k clues. */
#include <stdio.h>
#include <stdlib.h>

static char puzzle[17];
static int grid[16];

static int count(int cell, long erasures) {
    int found = 0;
    if (erasures < 0 || cell == 16)
        return erasures >= 0;
    for (int digit = '1'; digit <= '4'; digit++) {
        int clashes = 0;
        for (int other = 0; other < cell; other++)
            clashes += grid[other] == digit && (other / 4 == cell / 4 || other % 4 == cell % 4 ||
                                                (other & 10) == (cell & 10));
        grid[cell] = digit;
        if (clashes == 0)
            found += count(cell + 1, erasures - (puzzle[cell] != '.' && puzzle[cell] != digit));
    }
    return found;
}

int main(void) {
    char k[16];
    if (scanf("%15s", k) != 1)
        return 1;
    while (scanf("%15s%4s%4s%4s%4s", k, puzzle, puzzle + 4, puzzle + 8, puzzle + 12) == 5)
        printf("%d\n", count(0, strtol(k, NULL, 10)));
    return 0;
}

/*
 * Prints Meta Sudoku cases for the benchmark: cases SEED COUNT
 * Cells are uniform, and k is uniform below the number of clues, so that no shortcut applies.
 */
#include <stdio.h>
#include <stdlib.h>

#include "support/base/random.h"

int main(int argc, char **argv) {
    if (argc != 3)
        return 2;
    struct random random = random_sequence(strtoull(argv[1], NULL, 10), 0);
    printf("%s\n", argv[2]);
    for (unsigned long long left = strtoull(argv[2], NULL, 10); left > 0;) {
        char rows[] = "....\n....\n....\n....\n";
        unsigned clues = 0;
        for (unsigned cell = 0; cell < 16; cell++) {
            unsigned digit = random_below(&random, 5);
            rows[cell + cell / 4] = ".1234"[digit];
            clues += digit > 0;
        }
        if (clues > 0) {
            printf("%u\n%s", random_below(&random, clues), rows);
            left--;
        }
    }
    return fclose(stdout) != 0;
}

#include "harness/oracle.h"

#include <string.h>

static char grids[1000][17];
static int grid_count;

static bool are_peers(int n, int a, int b) {
    int side = n * n;
    return a / side == b / side || a % side == b % side ||
           (a / side / n == b / side / n && a % side / n == b % side / n);
}

static bool repeats(int n, const char *cells, int cell) {
    for (int earlier = 0; earlier < cell; earlier++)
        if (cells[cell] != '.' && cells[earlier] == cells[cell] && are_peers(n, earlier, cell))
            return true;
    return false;
}

static void fill(char *cells, int cell) {
    if (cell == 16)
        memcpy(grids[grid_count++], cells, 16);
    for (char digit = '1'; cell < 16 && digit <= '4'; digit++) {
        cells[cell] = digit;
        if (!repeats(2, cells, cell))
            fill(cells, cell + 1);
    }
}

int oracle_grid_count(void) {
    if (grid_count == 0)
        fill((char[16]){0}, 0);
    return grid_count;
}

const char *oracle_grid(int index) {
    return grids[index % oracle_grid_count()];
}

int oracle_distance(const char *grid, const char *puzzle) {
    int distance = 0;
    for (int cell = 0; cell < 16; cell++)
        distance += puzzle[cell] != '.' && puzzle[cell] != grid[cell];
    return distance;
}

int oracle_count(const char *puzzle, int k) {
    int count = 0;
    for (int i = 0, total = oracle_grid_count(); i < total; i++)
        count += oracle_distance(grids[i], puzzle) <= k;
    return count;
}

bool oracle_has_clash(const char *puzzle) {
    for (int cell = 0; cell < 16; cell++)
        if (repeats(2, puzzle, cell))
            return true;
    return false;
}

bool oracle_is_completion(int n, const char *box, const char *grid) {
    int side = n * n;
    for (int i = 0; i < side; i++)
        if (grid[i / n * side + i % n] != box[i])
            return false;
    for (int cell = 0; cell < side * side; cell++)
        if (!memchr(box, grid[cell], (size_t)side) || repeats(n, grid, cell))
            return false;
    return true;
}

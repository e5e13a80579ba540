/* cc example.c $(pkg-config --cflags --libs dokubatch) */
#include <dokubatch.h>
#include <stdio.h>

static int fail(doku_status status) {
    (void)fprintf(stderr, "%s\n", doku_status_text(status));
    return 1;
}

int main(void) {
    doku_board puzzle;
    doku_status status = doku_board_parse("12..|....|....|....", &puzzle);
    if (status != DOKU_OK)
        return fail(status);
    printf("completions: %d\n", doku_count(puzzle, 0));

    const doku_case cases[] = {{puzzle, 1}, {puzzle, 2}};
    uint16_t answers[2];
    status = doku_count_many(cases, 2, answers);
    if (status != DOKU_OK)
        return fail(status);
    printf("with one erasure: %d, with two: %d\n", answers[0], answers[1]);

    char grid[DOKU_NDOKU_GRID_SIZE];
    status = doku_ndoku_complete(2, "Z13F", grid, sizeof grid);
    if (status != DOKU_OK)
        return fail(status);
    printf("%s: %s\n", grid, doku_status_text(doku_ndoku_verify(2, "Z13F", grid)));
    return 0;
}

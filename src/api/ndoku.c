#include "dokubatch.h"

#include "problems/ndoku/grid.h"

static doku_status read_box(int n, const char *text, const char *grid, struct ndoku_case *box) {
    if (n < LEAST_N || n > LARGEST_N || !text || !grid)
        return DOKU_BAD_ARGUMENT;
    *box = (struct ndoku_case){.n = (uint8_t)n};
    for (size_t i = 0; i < side_of(box); i++) {
        if (!is_symbol(text[i]) || memchr(text, text[i], i))
            return DOKU_BAD_PUZZLE;
        box->symbols[i] = text[i];
    }
    return text[side_of(box)] == '\0' ? DOKU_OK : DOKU_BAD_PUZZLE;
}

doku_status doku_ndoku_complete(int n, const char *box, char *grid, size_t size) {
    struct ndoku_case given;
    doku_status status = read_box(n, box, grid, &given);
    if (status != DOKU_OK)
        return status;
    size_t cells = side_of(&given) * side_of(&given);
    if (size <= cells)
        return DOKU_WRONG_SIZE;
    ndoku_complete(&given, grid);
    grid[cells] = '\0';
    return DOKU_OK;
}

doku_status doku_ndoku_verify(int n, const char *box, const char *grid) {
    static const doku_status statuses[] = {
        [FLAW_NONE] = DOKU_OK,
        [FLAW_FOREIGN] = DOKU_WRONG_SYMBOL,
        [FLAW_GIVEN] = DOKU_WRONG_GIVEN,
        [FLAW_ROW] = DOKU_WRONG_ROW,
        [FLAW_COLUMN] = DOKU_WRONG_COLUMN,
        [FLAW_BOX] = DOKU_WRONG_BOX,
    };
    struct ndoku_case given;
    doku_status status = read_box(n, box, grid, &given);
    if (status != DOKU_OK)
        return status;
    if (strlen(grid) != side_of(&given) * side_of(&given))
        return DOKU_WRONG_SIZE;
    return statuses[ndoku_find_flaw(&given, grid).kind];
}

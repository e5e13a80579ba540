#include "dokubatch.h"

#include <pthread.h>

#include "bulk/problems/meta_sudoku/board_text.h"
#include "bulk/problems/meta_sudoku/count.h"
#include "bulk/problems/ndoku/grid.h"

static struct board from_public(doku_board board) {
    return (struct board){{board.bands[0], board.bands[1]}};
}

static doku_board to_public(struct board board) {
    return (doku_board){{board.bands[0], board.bands[1]}};
}

/* The kernels index tables by the cells, so a caller's board is never trusted. */
static bool is_board(doku_board board) {
    uint64_t bits = board_bits(from_public(board));
    return ((bits & bits >> 1 & ALL_ONES * 7) | (bits & bits >> 2 & ALL_ONES * 3) |
            (bits & bits >> 3 & ALL_ONES)) == 0;
}

doku_status doku_board_parse(const char *text, doku_board *board) {
    struct board parsed;
    struct error ignored;
    if (!text || !board)
        return DOKU_BAD_ARGUMENT;
    if (!board_read(span_trim(span_of(text)), &parsed, &ignored))
        return DOKU_BAD_PUZZLE;
    *board = to_public(parsed);
    return DOKU_OK;
}

doku_status doku_board_format(doku_board board, char text[DOKU_BOARD_TEXT_SIZE]) {
    if (!text)
        return DOKU_BAD_ARGUMENT;
    if (!is_board(board))
        return DOKU_BAD_PUZZLE;
    for (unsigned cell = 0; cell < CELLS; cell++)
        text[cell] = ".1234"[board_digit(from_public(board), cell)];
    text[CELLS] = '\0';
    return DOKU_OK;
}

static doku_board public_grids[DOKU_GRID_COUNT];

static void copy_grids(void) {
    for (size_t i = 0; i < DOKU_GRID_COUNT; i++)
        public_grids[i] = to_public(all_grids()[i]);
}

const doku_board *doku_grids(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, copy_grids);
    return public_grids;
}

doku_status doku_count_many(const doku_case *cases, size_t count, uint16_t *answers) {
    enum { AT_ONCE = 256 }; /* 3 KB of stack */
    if (count > 0 && (!cases || !answers))
        return DOKU_BAD_ARGUMENT;
    for (size_t done = 0; done < count; done += AT_ONCE) {
        struct sudoku_case batch[AT_ONCE];
        size_t size = smaller(count - done, AT_ONCE);
        for (size_t i = 0; i < size; i++) {
            const doku_case *one = &cases[done + i];
            if (!is_board(one->puzzle))
                return DOKU_BAD_PUZZLE;
            batch[i] =
                (struct sudoku_case){from_public(one->puzzle), (uint16_t)smaller(one->k, CELLS), 0};
        }
        count_grids(batch, size, fastest_kernel());
        for (size_t i = 0; i < size; i++)
            answers[done + i] = batch[i].answer;
    }
    return DOKU_OK;
}

int doku_count(doku_board puzzle, uint32_t k) {
    uint16_t answer = 0;
    doku_status status = doku_count_many(&(doku_case){puzzle, k}, 1, &answer);
    return status == DOKU_OK ? answer : status;
}

const char *doku_kernel(void) {
    return kernel_name(fastest_kernel());
}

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

const char *doku_version(void) {
    return DOKU_VERSION;
}

const char *doku_status_text(doku_status status) {
    static const char *const texts[] = {
        [-DOKU_OK] = "success",
        [-DOKU_BAD_ARGUMENT] = "a pointer is NULL, or N is not from 2 to 6",
        [-DOKU_BAD_PUZZLE] = "the puzzle is malformed",
        [-DOKU_WRONG_SIZE] = "the grid has the wrong size",
        [-DOKU_WRONG_SYMBOL] = "the grid has a symbol that the given box has not",
        [-DOKU_WRONG_GIVEN] = "the grid does not keep the given box",
        [-DOKU_WRONG_ROW] = "a row has a symbol twice",
        [-DOKU_WRONG_COLUMN] = "a column has a symbol twice",
        [-DOKU_WRONG_BOX] = "a box has a symbol twice",
    };
    return status <= 0 && status > -(int)COUNT_OF(texts) ? texts[-status] : "unknown status";
}

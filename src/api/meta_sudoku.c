#include "dokubatch.h"

#include <pthread.h>

#include "problems/meta_sudoku/board_text.h"
#include "problems/meta_sudoku/count.h"

static struct board inward(doku_board board) {
    return (struct board){{board.bands[0], board.bands[1]}};
}

static doku_board outward(struct board board) {
    return (doku_board){{board.bands[0], board.bands[1]}};
}

/* The kernels index tables by the cells, so a caller's board is never trusted. */
static bool is_board(doku_board board) {
    const uint64_t ones = UINT64_MAX / 0xF;
    uint64_t bits = board_bits(inward(board));
    return ((bits & bits >> 1 & ones * 7) | (bits & bits >> 2 & ones * 3) |
            (bits & bits >> 3 & ones)) == 0;
}

doku_status doku_board_parse(const char *text, doku_board *board) {
    struct board parsed;
    struct error ignored;
    if (!text || !board)
        return DOKU_BAD_ARGUMENT;
    if (!board_read(span_trim(span_of(text)), &parsed, &ignored))
        return DOKU_BAD_PUZZLE;
    *board = outward(parsed);
    return DOKU_OK;
}

doku_status doku_board_format(doku_board board, char text[DOKU_BOARD_TEXT_SIZE]) {
    if (!text)
        return DOKU_BAD_ARGUMENT;
    if (!is_board(board))
        return DOKU_BAD_PUZZLE;
    for (unsigned cell = 0; cell < CELLS; cell++)
        text[cell] = ".1234"[board_digit(inward(board), cell)];
    text[CELLS] = '\0';
    return DOKU_OK;
}

static doku_board public_grids[DOKU_GRID_COUNT];

static void copy_grids(void) {
    for (size_t i = 0; i < DOKU_GRID_COUNT; i++)
        public_grids[i] = outward(all_grids()[i]);
}

const doku_board *doku_grids(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, copy_grids);
    return public_grids;
}

doku_status doku_count_many(const doku_case *cases, size_t count, uint16_t *answers) {
    enum { AT_ONCE = 256 };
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
                (struct sudoku_case){inward(one->puzzle), (uint16_t)smaller(one->k, CELLS), 0};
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

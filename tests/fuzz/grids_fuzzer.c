/* The fast paths for single cells, for answers and for the nearest grid, against the
 * scalar ones. */
#include "bulk/problems/meta_sudoku/count.h"
#include "bulk/problems/ndoku/grid.h"
#include "fuzz/compare.h"

/* A mark after the last row changes nothing, but no fast path takes it. */
static struct buffer case_in(const struct problem *problem, struct span cell, bool is_marked) {
    struct buffer text = {0};
    struct buffer out = {0};
    struct error error;
    bool is_in_k;
    buffer_add(&text, cell);
    buffer_puts(&text, is_marked ? "|" : "");
    void *one = buffer_push(&out, problem->case_size);
    struct case_cells cells = {span_of(""), buffer_span(&text)};
    if (!problem->read_cells(cells, cell.data[0] % 2, one, &is_in_k, &error))
        out.size = 0;
    buffer_free(&text);
    return out;
}

/* The same for k, which may have ".0" after it. */
static void require_same_k(const uint8_t *data, size_t size) {
    const struct problem *problem = problem_named(span_of("meta-sudoku"));
    char text[] = "kk.0";
    size = 1 + size % 2 * (size > 1);
    memcpy(text + 2 - size, data, size);
    int found[2];
    for (size_t is_real = 0; is_real <= 1; is_real++) {
        struct case_cells cells = {{text + 2 - size, size + 2 * is_real},
                                   span_of("................")};
        struct sudoku_case one;
        struct error error;
        bool is_in_k;
        found[is_real] = problem->read_cells(cells, true, &one, &is_in_k, &error) ? one.k : -1;
    }
    require(found[0] == found[1]);
}

static struct buffer tokens_of(struct span bytes, size_t step) {
    struct reader reader;
    struct error error;
    struct buffer out = {0};
    reader_open(&reader, trickle_open(bytes, step), false);
    struct scanner scanner = scanner_over(&reader);
    for (size_t wanted = 1; wanted < 100; wanted *= 3) {
        require(scanner_copy(&scanner, wanted, &out, &error));
        struct place place = scanner_place(&scanner);
        buffer_printf(&out, "%d:%d\n", (int)place.line, (int)place.column);
    }
    reader_close(&reader);
    return out;
}

static void swap(char *a, char *b) {
    char kept = *a;
    *a = *b;
    *b = kept;
}

/* Each three bytes change a right answer: they swap two rows, columns or cells, or set a cell. */
static void require_same_verdict(const uint8_t *data, size_t size) {
    struct ndoku_case box = {.n = (uint8_t)(LEAST_N + data[0] % (LARGEST_N - LEAST_N + 1))};
    size_t side = side_of(&box);
    char grid[LARGEST_GRID];
    memcpy(box.symbols, LEGAL_SYMBOLS, side);
    ndoku_complete(&box, grid);
    for (const uint8_t *change = data + 1; change + 3 <= data + smaller(size, 25); change += 3) {
        size_t a = change[1] % side;
        size_t b = change[2] % side;
        for (size_t i = 0; change[0] % 4 == 0 && i < side; i++)
            swap(&grid[a * side + i], &grid[b * side + i]);
        for (size_t i = 0; change[0] % 4 == 1 && i < side; i++)
            swap(&grid[i * side + a], &grid[i * side + b]);
        if (change[0] % 4 == 2)
            swap(&grid[a * side + b], &grid[(a * side + b + change[0] / 4) % (side * side)]);
        if (change[0] % 4 == 3)
            grid[a * side + b] = (char)change[0];
        require(ndoku_is_completion(&box, grid, side) ==
                (ndoku_find_flaw(&box, grid).kind == FLAW_NONE));
    }
}

static void require_same_nearest(const uint8_t *data, size_t size) {
    struct sudoku_case one = {0};
    struct board nearest;
    for (unsigned cell = 0; cell < smaller(size, CELLS); cell++)
        one.puzzle = board_with(one.puzzle, cell, data[cell] % (SIDE + 1));
    find_nearest_grids(&one, 1, &nearest);
    require(board_bits(nearest) == board_bits(nearest_grid(one.puzzle)));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    struct span bytes = {(const char *)data, size};
    if (size == 0)
        return 0;
    /* Without a mark, sixteen characters that end in ".0" are a number and no puzzle. */
    for (size_t i = 0; size != CELLS && i < problem_count; i++)
        require_same(case_in(problems[i], bytes, true), case_in(problems[i], bytes, false));
    require_same(tokens_of(bytes, 1), tokens_of(bytes, WHOLE));
    require_same_k(data, size);
    require_same_verdict(data, size);
    require_same_nearest(data, size);
    return 0;
}

#include "dokubatch.h"

#include "bulk/problems/ndoku/grid.h"
#include "harness/oracle.h"
#include "harness/test.h"
#include "support/base/random.h"

static void random_box(int n, struct random *random, char *box) {
    memcpy(box, "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ", 37);
    random_shuffle(random, box, 36);
    box[(size_t)n * (size_t)n] = '\0';
}

TEST(ndoku, prints_the_official_sample) {
    char grid[DOKU_NDOKU_GRID_SIZE];
    EXPECT_EQUAL(doku_ndoku_complete(2, "Z13F", grid, sizeof grid), DOKU_OK);
    EXPECT_TEXT(grid, "Z13F3FZ113FZFZ13");
}

TEST(ndoku, completes_every_size) {
    struct random random = {6};
    for (int round = 0; round < 25; round++) {
        int n = 2 + round % 5;
        char box[37];
        char grid[DOKU_NDOKU_GRID_SIZE];
        random_box(n, &random, box);
        EXPECT_EQUAL(doku_ndoku_complete(n, box, grid, sizeof grid), DOKU_OK);
        EXPECT(oracle_is_completion(n, box, grid));
        EXPECT_EQUAL(doku_ndoku_verify(n, box, grid), DOKU_OK);
    }
}

/* Every grid whose rows are arrangements of the symbols: 24^4 of them. */
TEST(ndoku, accepts_exactly_the_twelve_completions_of_a_box) {
    char rows[24][4];
    size_t count = 0;
    for (unsigned code = 0; code < 256; code++)
        if ((1 << (code & 3) | 1 << (code >> 2 & 3) | 1 << (code >> 4 & 3) | 1 << (code >> 6)) ==
            15) {
            for (unsigned i = 0; i < 4; i++)
                rows[count][i] = "Z13F"[code >> 2 * i & 3];
            count++;
        }
    int accepted = 0;
    for (size_t code = 0; code < (size_t)24 * 24 * 24 * 24; code++) {
        char grid[17] = "";
        for (size_t row = 0, rest = code; row < 4; row++, rest /= 24)
            memcpy(grid + 4 * row, rows[rest % 24], 4);
        bool is_accepted = doku_ndoku_verify(2, "Z13F", grid) == DOKU_OK;
        accepted += is_accepted;
        EXPECT_EQUAL(ndoku_is_completion(&(struct ndoku_case){2, "Z13F"}, grid, 4), is_accepted);
        if (!EXPECT_EQUAL(is_accepted, oracle_is_completion(2, "Z13F", grid)))
            return;
    }
    EXPECT_EQUAL(accepted, 12);
}

static void swap_cells(char *a, char *b, size_t count) {
    for (size_t i = 0; i < count; i++) {
        char cell = a[i];
        a[i] = b[i];
        b[i] = cell;
    }
}

TEST(ndoku, names_the_one_rule_that_a_grid_breaks) {
    struct random random = {7};
    for (int n = 3; n <= 6; n++) {
        size_t side = (size_t)n * (size_t)n;
        char box[37];
        char grid[DOKU_NDOKU_GRID_SIZE];
        random_box(n, &random, box);
        char *last_row = grid + (side - 1) * side;
        const struct {
            char *a;
            char *b;
            size_t count;
            doku_status expected;
        } swaps[] = {
            {last_row + side - 1, last_row - 1, 1, DOKU_WRONG_ROW},
            {last_row + side - 1, last_row + side - 2, 1, DOKU_WRONG_COLUMN},
            {last_row, grid + (size_t)n * side, side, DOKU_WRONG_BOX},
            {grid, grid + side, side, DOKU_WRONG_GIVEN},
            {last_row, last_row - side, side, DOKU_OK},
        };
        for (size_t i = 0; i < COUNT_OF(swaps); i++) {
            doku_ndoku_complete(n, box, grid, sizeof grid);
            swap_cells(swaps[i].a, swaps[i].b, swaps[i].count);
            EXPECT_EQUAL(doku_ndoku_verify(n, box, grid), swaps[i].expected);
            EXPECT_EQUAL(oracle_is_completion(n, box, grid), swaps[i].expected == DOKU_OK);
        }
        last_row[side - 1] = 'z';
        EXPECT_EQUAL(doku_ndoku_verify(n, box, grid), DOKU_WRONG_SYMBOL);
    }
}

#include "bulk/problems/meta_sudoku/symmetry.h"

#include "harness/boards.h"
#include "harness/oracle.h"
#include "harness/test.h"
#include "support/base/key_set.h"

static void add(struct key_set *set, uint64_t key) {
    key_set_put(set, key, 1);
}

TEST(symmetry, the_grids_fall_in_classes_of_96_and_192) {
    struct key_set classes = {0};
    int like_first = 0;
    for (int i = 0; i < GRID_COUNT; i++) {
        add(&classes, class_key(board_from(oracle_grid(i))));
        like_first +=
            class_key(board_from(oracle_grid(i))) == class_key(board_from(oracle_grid(0)));
    }
    EXPECT_EQUAL(classes.count, 2);
    EXPECT_EQUAL(like_first, 96);
    key_set_free(&classes);
}

static struct cells image_of(struct cells cells, unsigned move, const char *labels) {
    static const char orders[8][5] = {"0123", "1023", "0132", "1032",
                                      "2301", "3201", "2310", "3210"};
    struct cells image = cells;
    for (int cell = 0; cell < CELLS; cell++) {
        int row = orders[move % 8][cell / 4] - '0';
        int column = orders[move / 8 % 8][cell % 4] - '0';
        char symbol = cells.text[move / 64 ? column * 4 + row : row * 4 + column];
        image.text[cell] = labels[symbol == '.' ? 4 : symbol - '1'];
    }
    return image;
}

TEST(symmetry, all_3072_images_of_a_board_fall_in_its_class) {
    struct cells cells = {"12.3.4..1..1.22."};
    struct key_set images = {0};
    for (unsigned code = 0; code < 256; code++) {
        char labels[] = {(char)('1' + code % 4),
                         (char)('1' + code / 4 % 4),
                         (char)('1' + code / 16 % 4),
                         (char)('1' + code / 64),
                         '.',
                         '\0'};
        if (strspn("1234", labels) < 4)
            continue;
        for (unsigned move = 0; move < 128; move++) {
            struct board image = board_from(image_of(cells, move, labels).text);
            EXPECT_EQUAL(class_key(image), class_key(board_from(cells.text)));
            add(&images, board_key(image));
        }
    }
    EXPECT_EQUAL(images.count, 3072);
    key_set_free(&images);
}

/* The published count. Every class has a member in one of two grids, one from each class
 * of grids. */
TEST(symmetry, the_uniquely_solvable_puzzles_fall_in_4710_classes) {
    static const char *const grids[] = {"1234341221434321", "1234341223414123"};
    struct key_set classes = {0};
    for (unsigned code = 0; code < 2U << CELLS; code++) {
        struct cells cells = {"................"};
        for (unsigned cell = 0; cell < CELLS; cell++)
            if (code >> cell & 1)
                cells.text[cell] = grids[code >> CELLS][cell];
        if (count_within(board_from(cells.text), 0) == 1)
            add(&classes, class_key(board_from(cells.text)));
    }
    EXPECT_EQUAL(classes.count, 4710);
    key_set_free(&classes);
}

#include "harness/boards.h"
#include "harness/expect_reading.h"
#include "harness/oracle.h"

#define ONE "0\n12..\n....\n....\n....\n"
#define TWO "16\n1111\n....\n....\n...4\n"
#define READ_ONE "0,12..|....|....|....,24\n"
#define READ_BOTH READ_ONE "16,1111|....|....|...4,288\n"
#define SAMPLE ",Z1|3F,Z13F|3FZ1|13FZ|FZ13\n"
#define BOM "\xEF\xBB\xBF"

TEST(judge_text, reads_every_way_of_saving) {
    EXPECT_READ("2\n" ONE TWO, READ_BOTH);
    EXPECT_READ("2\r\n0\r\n12..\r\n....\r\n....\r\n....\r\n16\r\n1111\r\n....\r\n....\r\n...4\r\n",
                READ_BOTH);
    EXPECT_READ("2\r0\r12..\r....\r....\r....\r16\r1111\r....\r....\r...4", READ_BOTH);
    EXPECT_READ(BOM "2\n" ONE TWO "\x1A", READ_BOTH);
    EXPECT_READ("\n \t2 0\t12.. .... ....\n\n\n....  16 1111...........4\x1A", READ_BOTH);
    EXPECT_READ("1\n0\n1200\n_Xx*\n----\n0.0.\n", READ_ONE);
    EXPECT_READ("1\n0\n1 2 . .\n. . . . \n.\t. . .\n0 0 0 0", READ_ONE);
    EXPECT_READ("\xFF\xFE"
                "2\0\r\0\n\0Z\0001\0 \0003\0F\0",
                SAMPLE);
    EXPECT_READ("\xFE\xFF\0002\0\n\0Z\0001\0 \0003\0F\xFF\xFE"
                "2\0 \0Z\0001\0 \0003\0F\0",
                SAMPLE SAMPLE);
    EXPECT_READ("0\n", "");
    EXPECT_READ("1 999 1111111111111111", "999,1111|1111|1111|1111,288\n");
}

TEST(judge_text, reads_inputs_joined_with_cat) {
    EXPECT_READ(BOM "1\n" ONE BOM "1\n" TWO, READ_BOTH);
    EXPECT_READ("0\n1\n" ONE "\x1A"
                "1\n" TWO "\x1A",
                READ_BOTH);
    EXPECT_READ("1\n0\n12..\n....\n....\n...." BOM "1\n" TWO, READ_BOTH);
    EXPECT_READ("2\nZ1\n3F\n" BOM "2\nab\nAB\n", SAMPLE ",ab|AB,abAB|ABab|bABa|BabA\n");
}

TEST(judge_text, passes_over_comment_lines_and_code_fences) {
    EXPECT_READ(BOM "```text\r\n# two cases\r2\n" ONE
                    "  // the second\n16\n1111\n#\n....\n....\n...4\n```",
                READ_BOTH);
    EXPECT_READ("2\n// ab\n" ONE TWO, READ_BOTH);
    EXPECT_READ("# easy, puzzle, small\n1\n" ONE, READ_ONE);
    EXPECT_READ("~~~\n2\nZ1\n# last row\n3F\n~~~\n", SAMPLE);
    EXPECT_READ("1 # one case\n" ONE, "1:3: found '#', expected k, a number from 0 to 999\n");
    EXPECT_READ("1\n0\n#2#1\n", "3:1: found '#', expected one of 1234.\n");
    EXPECT_EXACT("# one case\n1\n" ONE, "1:1: found '#', expected T from 1 to 5000\n");
    struct buffer text = repeated("1\n", "# a comment\n", 100000, ONE);
    expect_whole_reading(&text, (struct reading){0},
                         "1:2: found over 1 MiB of white space and comments, expected a token\n");
}

#define EXPECT_BARE(literal, expected)                                                             \
    EXPECT_READING(literal, expected, .choice.takes_bare_grids = true)

TEST(judge_text, reads_grids_with_no_t_and_k_where_it_may) {
    EXPECT_BARE("12..\n....\n....\n....\n1200\n0000\n0000\n0000", READ_ONE READ_ONE);
    EXPECT_BARE("# easy\n1 2 0 0\r\n0 0 0 0\r\n\r\n0 0 0 0\r\n# a note\n0 0 0 0\r\n", READ_ONE);
    EXPECT_BARE("0004\n0000\n0000\n0000\n", "0,...4|....|....|....,72\n");
    EXPECT_BARE("1 2 3 4\n0 0 0 0\n0 0 0 0\n0 0 0 0\n", "0,1234|....|....|....,12\n");
    EXPECT_READ("12..\n....\n....\n....\n", "1:1: found '12..', expected T, the number of cases\n");

    EXPECT_BARE("12..\n....\n....\n\n12..\n....\n....\n....\n",
                "1:1: found a blank line inside this grid, expected 4 rows together\n");
    EXPECT_BARE("12..\n....\n....\n",
                "4:1: found the end of the input, expected a row of 4 cells\n");
    EXPECT_BARE("12..\n.... ....\n....\n",
                "2:6: found more than 4 cells in a row, expected the end of the line\n");

    EXPECT_BARE("0001\n" ONE, READ_ONE);
    EXPECT_BARE("----\n****\npuzzle\n" P "\n", READ_ONE);
    EXPECT_BARE("1 2 3 4\n4 3 2 1\n", ",12|34,1234|3412|2341|4123\n,43|21,4321|2143|3214|1432\n");
}

TEST(judge_text, never_takes_a_surplus_case_for_an_input) {
    EXPECT_READ("1\n" ONE ONE, READ_ONE
                "7:1: found '0' after the last case, expected the end of the input (T is 1)\n");
    EXPECT_READ("1\n" ONE TWO, READ_ONE
                "7:1: found more after the last case, expected the end of the input (T is 1)\n");
    EXPECT_READ("1\n" ONE "1\n0012\n0000\n0000\n0000\n", READ_ONE
                "7:1: found more after the last case, expected the end of the input (T is 1)\n");
    EXPECT_READ("1\n" ONE "1\n0 0 0 0\n0 0 0 0\n0 0 0 0\n0 0 0 0\n",
                READ_ONE "8:8: found a row of 3 cells, expected 4\n");
    EXPECT_READ("1\n" ONE "01\n" ONE, READ_ONE
                "7:1: found '01' after the last case, expected the end of the input (T is 1)\n");
}

TEST(judge_text, names_the_place_and_the_cause_of_a_fault) {
    EXPECT_READ("", "1:1: found an empty file, expected T, the number of cases\n");
    EXPECT_READ("2\n" ONE, READ_ONE "7:1: found the end of the input, expected case 2 of 2\n");
    EXPECT_READ("1\n0\n....\n..5.\n", "4:3: found '5', expected one of 1234.\n");
    EXPECT_READ("1\r\n0\r\n....\r\n...\r\n", "4:1: found '...', expected a row of 4 cells\n");
    EXPECT_READ("1\r0\r....\r.....\r", "4:1: found '.....', expected a row of 4 cells\n");
    EXPECT_READ("1\n0\n....\n", "4:1: found the end of the input, expected a row of 4 cells\n");
    EXPECT_READ("1\n1000\n....\n", "2:1: found '1000', expected k, a number from 0 to 999\n");
    EXPECT_READ("1\n-1\n....\n", "2:1: found '-1', expected k, a number from 0 to 999\n");
    EXPECT_READ("1\n0\n1 2 3 4 1\n",
                "3:9: found more than 4 cells in a row, expected the end of the line\n");
    EXPECT_READ(
        "1\n0\n....\n.\xE2\x80\xA6\n",
        "4:2: found an ellipsis (three dots that an editor has joined), expected one of 1234.\n");
    EXPECT_READ("1\n0\n....\x1A\n", "3:5: found a Ctrl-Z, expected one of 1234.\n");
    EXPECT_READ("1\0\n\0", "1:1: found a NUL byte (binary data, or UTF-16 without a BOM), expected "
                           "T, the number of cases\n");
    EXPECT_READ(BOM "99999999999999999999999 x",
                "1:1: found '99999999999999999999999', expected T, the number of cases\n");
    EXPECT_READ("2\nZ1\n3Z\n", "3:2: found 'Z' a second time, expected distinct symbols\n");
    EXPECT_READ("\xFF\xFE"
                "0\0 \0"
                "1",
                "1:3: found U+FFFD after the last case, expected the end of the input (T is 0)\n");
    EXPECT_READ("2\nZ1\n3?\n", "3:2: found '?', expected a digit or a letter\n");
    EXPECT_READ("3\n123\n456\n78\n", "4:1: found '78', expected a row of 3 symbols\n");
    EXPECT_READ("2\nZ1\n3F\n7\n", SAMPLE
                "4:1: found '7', expected N, a number from 2 to 6, or the end of the input\n");
}

TEST(judge_text, has_exact_limits) {
    static const struct {
        char filler;
        size_t size;
        const char *expected;
    } rows[] = {
        {'\n', 1 << 20, READ_ONE},
        {' ', (1 << 20) + 1, "1:2: found over 1 MiB of white space, expected a token\n"},
        {'7', (4 << 10) - 1, "1:1: found '1777777777"},
        {'7', 4 << 10, "1:1: found a token of over 4 KiB"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        struct buffer text = {0};
        buffer_putc(&text, '1');
        memset(buffer_push(&text, rows[i].size), rows[i].filler, rows[i].size);
        buffer_puts(&text, rows[i].filler == '7' ? "\n" ONE : ONE);
        struct buffer found = transcript_of(buffer_span(&text), (struct reading){.step = WHOLE});
        EXPECT_PART(buffer_text(&found), rows[i].expected);
        buffer_free(&found);
        buffer_free(&text);
    }
}

struct spacing {
    const char *before_k;
    const char *before_grid;
    const char *between_rows;
    const char *between_cells;
};

static struct buffer long_input(struct spacing spacing, struct buffer *expected) {
    enum { CASES = 8 };
    struct random random = {5};
    struct buffer text = {0};
    if (spacing.before_k)
        buffer_printf(&text, "%d", CASES);
    for (int i = 0; i < CASES; i++) {
        struct cells cells = random_cells(&random);
        const char *c = cells.text;
        int k = spacing.before_k ? (int)random_below(&random, 17) : 0;
        if (spacing.before_k)
            buffer_printf(&text, "%s%d", spacing.before_k, k);
        for (size_t cell = 0; cell < CELLS; cell++) {
            const char *before_row = cell == 0 ? spacing.before_grid : spacing.between_rows;
            buffer_printf(&text, "%s%c", cell % SIDE == 0 ? before_row : spacing.between_cells,
                          c[cell]);
        }
        buffer_printf(expected, "%d,%.4s|%.4s|%.4s|%.4s,%d\n", k, c, c + 4, c + 8, c + 12,
                      oracle_count(c, k));
    }
    buffer_putc(&text, '\n');
    return text;
}

TEST(judge_text, the_fast_paths_read_what_the_scalar_one_does) {
    static const struct spacing spacings[] = {{"\n", "\n", "\n", ""},
                                              {"\r\n", "\r\n", "\r\n", ""},
                                              {"\n", " ", "", ""},
                                              {"\n\n", "\n", " \n", " "},
                                              {NULL, "\n\n", "\n", ""}};
    const struct reading reading = {.choice.takes_bare_grids = true};
    for (size_t i = 0; i < COUNT_OF(spacings); i++) {
        struct buffer expected = {0};
        struct buffer text = long_input(spacings[i], &expected);
        expect_reading(buffer_span(&text), reading, buffer_text(&expected), __FILE__, __LINE__);
        expect_fast_paths_agree(&text, reading, "\n\r 05#");
        buffer_free(&expected);
    }
    struct buffer boxes = repeated("", "2\nZ1\n3F\n3\r\n123\r\n456\r\n78a\r\n", 4, "");
    expect_fast_paths_agree(&boxes, reading, "\n\r 13@[\xB1");
}

TEST(judge_text, the_fast_path_of_utf16_reads_what_the_scalar_one_does) {
    for (int is_big_endian = 0; is_big_endian <= 1; is_big_endian++) {
        struct buffer text = repeated(is_big_endian ? "\xFE\xFF" : "\xFF\xFE", "", 0, "");
        for (const char *c = "2\n" ONE TWO; *c; c++)
            buffer_append(&text, is_big_endian ? (char[]){0, *c} : (char[]){*c, 0}, 2);
        expect_reading(buffer_span(&text), (struct reading){0}, READ_BOTH, __FILE__, __LINE__);
        expect_fast_paths_agree(&text, (struct reading){0}, "\x01\xB1\xD8");
    }
}

TEST(validate, the_fast_path_accepts_what_the_scalar_one_does) {
    struct buffer ignored = {0};
    struct buffer text = long_input((struct spacing){"\n", "\n", "\n", ""}, &ignored);
    expect_reading(buffer_span(&text), (struct reading){.is_exact = true}, "", __FILE__, __LINE__);
    expect_fast_paths_agree(&text, (struct reading){.is_exact = true}, "\n\r 0257_:/");
    buffer_free(&ignored);
}

TEST(validate, accepts_only_the_exact_form) {
    EXPECT_EXACT("2\n" ONE TWO, "");
    EXPECT_EXACT("2\nZ1\n3F\n", "");
    EXPECT_EXACT("", "1:1: found the end of the input, expected T from 1 to 5000\n");
    EXPECT_EXACT("0\n", "1:1: found '0', expected T from 1 to 5000\n");
    EXPECT_EXACT("5001\n", "1:1: found '5001', expected T from 1 to 5000\n");
    EXPECT_EXACT("01\n" ONE, "1:1: found '01', expected T from 1 to 5000 without a leading zero\n");
    EXPECT_EXACT("+1\n" ONE, "1:1: found '+', expected T from 1 to 5000\n");
    EXPECT_EXACT(BOM "1\n" ONE, "1:1: found a byte order mark, expected T from 1 to 5000\n");
    EXPECT_EXACT("1\r\n" ONE, "1:2: found a carriage return, expected a line feed\n");
    EXPECT_EXACT("1\n17\n", "2:1: found '17', expected k from 0 to 16\n");
    EXPECT_EXACT("1\n0 \n", "2:2: found a space, expected a line feed\n");
    EXPECT_EXACT("1\n0\n1200\n", "3:3: found '0', expected one of 1234.\n");
    EXPECT_EXACT("1\n0\n....\n....\n....\n....",
                 "6:5: found the end of the input, expected a line feed\n");
    EXPECT_EXACT("1\n" ONE "\n", "7:1: found the end of the line, expected the end of the input\n");
    EXPECT_EXACT("1\n" ONE "1\n" ONE, "7:1: found '1', expected the end of the input\n");
    EXPECT_EXACT("2\nz1\n3F\n", "2:1: found 'z', expected a digit or an upper-case letter\n");
    EXPECT_EXACT("2\nZ1\n3Z\n", "3:2: found 'Z' a second time, expected distinct symbols\n");
    EXPECT_EXACT("2\nZ1\n3F\n2\nZ1\n3F\n", "4:1: found '2', expected the end of the input\n");
}

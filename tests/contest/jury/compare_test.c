#include "contest/jury/checking.h"

#include "harness/reading.h"
#include "harness/test.h"

/* `flags` are parted by spaces. The message must be the same however the reads split the texts. */
static void expect_message(const char *flags, struct span answer, struct span output,
                           const char *expected, int line) {
    struct buffer list = {0};
    struct comparison comparison;
    struct error error;
    for (struct span rest = span_of(flags); rest.size > 0; buffer_putc(&list, '\0'))
        buffer_add(&list, span_cut(&rest, ' '));
    bool is_known = comparison_of(&comparison, buffer_span(&list), &error);
    if (!is_known)
        test_expect_text(error.text, expected, *expected != '\0', __FILE__, line);
    for (size_t step = 1; is_known && step <= 1000000; step *= 1000) {
        struct buffer message = {0};
        struct reader texts[2];
        reader_open(&texts[0], trickle_open(answer, step), false);
        reader_open(&texts[1], trickle_open(output, step), false);
        EXPECT(compare_tokens(&comparison, &texts[0], &texts[1], &message, &error));
        test_expect_text(buffer_text(&message), expected, false, __FILE__, line);
        reader_close(&texts[0]);
        reader_close(&texts[1]);
        buffer_free(&message);
    }
    buffer_free(&list);
}

#define EXPECT_MESSAGE(flags, answer, output, expected)                                            \
    expect_message(flags, BYTES(answer), BYTES(output), expected, __LINE__)

TEST(compare, ignores_white_space_and_letter_case) {
    EXPECT_MESSAGE("", "Yes 1\n2\n", "\v yES\t1\r\n\f2", "");
    EXPECT_MESSAGE("", "", " \n", "");
    EXPECT_MESSAGE("", "1\n2\n3\n", "1\n2\n  4\n", "line 3, column 3: expected '3', found '4'");
    EXPECT_MESSAGE("", "1 2\n", "1\n",
                   "line 2, column 1: expected '2', found the end of the output");
    EXPECT_MESSAGE("", "1\n", "1\n2",
                   "line 2, column 1: expected the end of the output, found '2'");
    EXPECT_MESSAGE("", "12", "1 2", "line 1, column 1: expected '12', found '1'");
    EXPECT_MESSAGE("", "1", "1.0", "line 1, column 1: expected '1', found '1.0'");
    EXPECT_MESSAGE("", "\xC3\xA4", "\xC3\x84",
                   "line 1, column 1: expected '\xC3\xA4', found '\xC3\x84'");
    EXPECT_MESSAGE("", "a", "a\0b", "line 1, column 1: expected 'a', found 'a\\x00b'");
}

TEST(compare, can_be_told_to_heed_them) {
    EXPECT_MESSAGE("case_sensitive", "Yes", " Yes\n", "");
    EXPECT_MESSAGE("case_sensitive", "Yes", "YES", "line 1, column 1: expected 'Yes', found 'YES'");
    EXPECT_MESSAGE("space_change_sensitive", " a\tb\n", " A\tB\n", "");
    EXPECT_MESSAGE("space_change_sensitive", "a b\n", "a  b\n",
                   "line 1, column 3: expected 'b', found a space");
    EXPECT_MESSAGE("space_change_sensitive", "a\n", "a\r\n",
                   "line 1, column 2: expected the end of the line, found a carriage return");
    EXPECT_MESSAGE("space_change_sensitive", "a\n", "a",
                   "line 1, column 2: expected the end of the line, found the end of the output");
}

TEST(compare, takes_either_tolerance_for_decimal_numbers) {
    EXPECT_MESSAGE("float_absolute_tolerance 0.5", "1 100 x", "1.5 +9.95E1 X", "");
    EXPECT_MESSAGE("float_absolute_tolerance 0.5", "100", "101",
                   "line 1, column 1: expected '100', found '101', which is beyond the tolerance");
    EXPECT_MESSAGE("float_relative_tolerance 0.5", "100 -2 0", "150 -1. -.0", "");
    EXPECT_MESSAGE("float_relative_tolerance 0.5", "0", "1e-9",
                   "line 1, column 1: expected '0', found '1e-9', which is beyond the tolerance");
    EXPECT_MESSAGE("float_tolerance 0.5", "0 100", "0.5 150", "");
    EXPECT_MESSAGE("float_tolerance 1e9", "inf nan", "INF NaN", "");
    EXPECT_MESSAGE("float_tolerance 1e9", "8", "0x8",
                   "line 1, column 1: expected '8', found '0x8'");
    EXPECT_MESSAGE("float_tolerance 1e9", "8", "nan",
                   "line 1, column 1: expected '8', found 'nan'");
    EXPECT_MESSAGE("float_tolerance 1e9", "8", "8e", "line 1, column 1: expected '8', found '8e'");
}

TEST(compare, refuses_arguments_that_it_does_not_know) {
    EXPECT_MESSAGE("float_tolerence 1", "", "", "found the argument 'float_tolerence'");
    EXPECT_MESSAGE("float_tolerance", "", "", "found nothing after float_tolerance");
    EXPECT_MESSAGE("float_tolerance -1", "", "", "found '-1' after float_tolerance");
}

TEST(compare, takes_a_token_of_any_length) {
    enum { SIZE = 3 * (16 << 10) }; /* whole pieces, so that a token ends where a piece does */
    static char answer[SIZE + 1];
    static char output[SIZE + 1];
    memset(answer, 'a', sizeof answer);
    memset(output, 'A', sizeof output);
    expect_message("", (struct span){answer, SIZE}, (struct span){output, SIZE}, "", __LINE__);
    expect_message("", (struct span){answer, SIZE}, (struct span){output, SIZE + 1},
                   "line 1, column 49153: expected ...'', found ...'A'", __LINE__);
    output[SIZE - 1] = 'B';
    expect_message("", (struct span){answer, SIZE}, (struct span){output, SIZE},
                   "line 1, column 49140: expected ...'aaaaaaaaaaaaa', found ...'AAAAAAAAAAAAB'",
                   __LINE__);
}

#include "bulk/cases/answers.h"

#include "files/stream.h"
#include "harness/reading.h"
#include "harness/test.h"

#define TWO_CASES "2 0 ................ 0 12.............."
#define BOX "2 Z1 3F"

/* The message of the verdict, which is empty for "ok", must be the same however the reads split. */
static void expect_verdict(const char *input, struct span output, const char *expected, int line) {
    for (size_t step = 1; step <= 1000000; step *= 1000) {
        struct spool text = {0};
        struct stream printed;
        struct case_file cases = {0};
        struct outcome outcome = {0};
        struct buffer scratch = {0};
        struct error error;
        struct format_choice choice = {0};
        EXPECT(spool_append(&text, span_of(input), &error));
        stream_start(&printed, trickle_open(output, step), 0, false);
        EXPECT(stream_decode(&printed, &error) &&
               case_file_open_bytes(&cases, content_of(&text), &choice, false, &error));
        struct printed output_read =
            printed_over((struct verdict_log){.outcome = &outcome, .scratch = &scratch},
                         stream_reader(&printed), cases.reader.is_table);
        EXPECT(judge_printed_for_file(&cases, &output_read, 1, &error));
        test_expect_text(outcome.message, expected, false, __FILE__, line);
        EXPECT_EQUAL(outcome.verdict == VERDICT_OK, *expected == '\0');
        case_file_close(&cases);
        spool_free(&text);
        stream_close(&printed);
        buffer_free(&scratch);
    }
}

#define EXPECT_VERDICT(input, output, expected)                                                    \
    expect_verdict(input, BYTES(output), expected, __LINE__)

TEST(log, accepts_right_answers_however_they_were_saved) {
    EXPECT_VERDICT(TWO_CASES, "288\n24\n", "");
    EXPECT_VERDICT(TWO_CASES, "\xEF\xBB\xBF 288\t\r\n\r\n24\x1A", "");
    EXPECT_VERDICT(TWO_CASES,
                   "\xFF\xFE"
                   "2\0"
                   "8\0"
                   "8\0\r\0\n\0"
                   "2\0"
                   "4\0",
                   "");
    EXPECT_VERDICT(BOX, "Z13F 3F1Z 1ZF3 F3Z1", "");
}

TEST(log, rejects_all_but_the_plain_count) {
    EXPECT_VERDICT(TWO_CASES, "288\n25\n", "case 2: expected 24, found 25");
    EXPECT_VERDICT(TWO_CASES, "0288\n24\n", "case 1: expected 288, found '0288'");
    EXPECT_VERDICT(TWO_CASES, "+288\n24\n", "case 1: expected 288, found '+288'");
    EXPECT_VERDICT(TWO_CASES, "288.0\n24\n", "case 1: expected 288, found '288.0'");
    EXPECT_VERDICT(TWO_CASES, "288\0junk\n24\n", "case 1: expected 288, found '288\\x00junk'");
    EXPECT_VERDICT(TWO_CASES, "28\n824\n", "case 1: expected 288, found 28");
    EXPECT_VERDICT(TWO_CASES, "288\n", "case 2: expected 24, found nothing");
    EXPECT_VERDICT(TWO_CASES, "288\n24\n0\n",
                   "output, line 3, column 1: found '0' after the last answer, expected the end");
}

TEST(log, explains_a_wrong_grid) {
    EXPECT_VERDICT(BOX, "Z13F 3FZ1 13FZ", "case 1: row 4: expected 4 symbols, found nothing");
    EXPECT_VERDICT(BOX, "Z13F 3FZ1 13FZF Z13", "case 1: row 3: expected 4 symbols, found '13FZF'");
    EXPECT_VERDICT(BOX, "Z13F 3FZ1 13FZ Fz13",
                   "case 1: row 4, column 2: 'z' is not among the given symbols");
    EXPECT_VERDICT(BOX, "3FZ1 Z13F 13FZ FZ13",
                   "case 1: row 1, column 1: the given box has 'Z', found '3'");
    EXPECT_VERDICT(BOX, "Z13F 3FZ1 13F3 FZ1Z", "case 1: row 3 has '3' twice");
    EXPECT_VERDICT(BOX, "Z13F 3FZ1 13ZF FZ13", "case 1: column 3 has 'Z' twice");
}

TEST(log, takes_a_count_or_any_near_enough_grid_for_a_table) {
    static const char table[] = "puzzle,k\n12..............,0\n11..............,1\n";
    EXPECT_VERDICT(table, "24\n1234 3412 2143 4321\n", "");
    EXPECT_VERDICT(table, "1243|3421|2134|4312\r\n144\r\n\r\n", "");
    EXPECT_VERDICT(table, "\n144\n", "case 1: expected 24, found nothing");
    EXPECT_VERDICT(table, "24\n3412123421434321\n",
                   "case 2: the grid disagrees with 2 clues, and k is 1");
    EXPECT_VERDICT(table, "1234234134124123\n", "case 1: box 1 of the grid repeats a digit");
    EXPECT_VERDICT(table, "1234341221434320\n", "case 1: the grid has blank cells");
}

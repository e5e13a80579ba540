#include "harness/expect_reading.h"

#define BOM "\xEF\xBB\xBF"
#define EXPECT_CELLS(literal, expected) EXPECT_READING(literal, expected, .shows_cells = true)

TEST(table, reads_every_way_of_saving) {
    EXPECT_READ("puzzle\n" P "\n" Q "\n", READ_P READ_Q);
    EXPECT_READ(BOM "id;QUIZZES;note\r\n1;" P ";a,b\r\n2;" Q ";\r\n\x1A", READ_P READ_Q);
    EXPECT_READ("id\tBoard\r1\t" P "\r2\t" Q, READ_P READ_Q);
    EXPECT_READ("\"note\",\"grid\"\n\"two\nlines, \"\"quoted\"\"\",\"" P "\"\n, \"" Q "\" ",
                READ_P READ_Q);
    EXPECT_READ("sep=;\nPuzzles\n;;\nExported \"today\n puzzle ;k;\n" P ";;\n;;\n\n" Q ";0;\n",
                READ_P READ_Q);
    EXPECT_READ("1\n2\n3\n4\n5\n6\n7\n8\n9\n10\ninput\n" P "\n", READ_P);
    EXPECT_READ("puzzle,k\n" P ",0\n" BOM "K,Puzzle\n0," Q "\n", READ_P READ_Q);
    EXPECT_READ("k,puzzle\n0.0," P "\n", READ_P);
    EXPECT_READ(P "\n" Q "\n", READ_P READ_Q);
    EXPECT_CELLS(P ";24\n" Q ";1234341221434321\n",
                 "0,12..|....|....|....,24 24\n0,1234|3412|2143|432.,1 1234341221434321\n");
    EXPECT_READ("puzzle\n12../..../..../....\n\"12..\n....\n....\n....\"\n1 2 0 0 0 0 0 0 0 0 0 0 "
                "0 0 0 0\n",
                READ_P READ_P READ_P);
    EXPECT_READ("grid\nZ1|3F\ngrid\n", ",Z1|3F,Z13F|3FZ1|13FZ|FZ13\n");
}

TEST(table, reads_json_lines) {
    EXPECT_READ(BOM "{\"Puzzle\": \"" P "\", \"id\": 123456789012345678901234}\r\n\n{}\n"
                    "{\"k\": 0, \"puzzle\": [[1,2,3,4],[3,4,1,2],[\"2\",1,4,3],[4,3,2,null]]}",
                READ_P READ_Q);
    EXPECT_CELLS(
        "{\"question\": [1,2,0,0,0,0,0,0,0,0,0,0,0,0,0,0], \"k\": \"1\", \"answer\": 120.0}\n",
        "1,12..|....|....|....,120 120.0\n");
    EXPECT_READ("{\"puzzle\": \"" P "\"}\n{\"puzzle\": \n[1]\n{\"x\": 1}\n{\"puzzle\": "
                "[[12,0,0],[0,0,0,0],[0,0,0,0],[0,0,0,0]]}\n{\"puzzle\": " Q "}\n",
                READ_P "2:11: found bad JSON: unexpected token near end of file, expected a JSON "
                       "object on each line\n"
                       "3:1: found another value, expected a JSON object on each line\n"
                       "4:1: found no puzzle, expected a key named 'puzzle'\n"
                       "5:1: found uneven rows in '12 0 0|0 0 0 0|0 0 0 0|0 0 0 0', expected 4 "
                       "rows of 4 cells\n" READ_Q);
}

TEST(table, prefers_the_name_listed_first_unless_told) {
    EXPECT_CELLS("input,output,puzzle,solution\n" Q ",a," P ",b\n", "0,12..|....|....|....,24 b\n");
    EXPECT_READING("input,output,puzzle,solution\n" Q ",a," P ",b\n", "0,1234|3412|2143|432.,1 a\n",
                   .shows_cells = true,
                   .choice = {.puzzle_column = "INPUT", .answer_column = "output"});
    EXPECT_READING(
        "puzzle\n" P "\n",
        "1:1: found no column named 'guess', expected the one that --answer-column names\n",
        .choice.answer_column = "guess");
}

TEST(table, reads_the_report_of_solve) {
    EXPECT_READ("file,case,problem,k,puzzle,answer,error\n"
                "a,1,meta-sudoku,0,12..|....|....|....,24,\n"
                "b,1,ndoku,,12|34,1234|3412|2341|4123,\n"
                "c,1,meta-sudoku,,,,\"line 4: bad\"\n"
                "d,1,meta-sudoku,0,12..|....|....|....,24,\n",
                READ_P ",12|34,1234|3412|2341|4123\n4:20: found a row with the error 'line 4: "
                       "bad', expected a case\n" READ_P);
}

TEST(table, goes_on_after_a_bad_row) {
    EXPECT_READ("k,puzzle\n0,12..\nx," P "\n0\n0," P ",extra\n0,\"" P "\n0," Q
                "\n0,12..|...|.....|....\n0,5"
                "200000000000000\n",
                "2:3: found 4 cells in '12..', expected 16\n"
                "3:1: found 'x', expected k, a number from 0 to 999\n"
                "4:2: found a row of 1 cell, expected 2\n"
                "5:20: found a row of 3 cells, expected 2\n"
                "6:1: found the end of the input, expected a closing quote\n" READ_Q
                "8:3: found uneven rows in '12..|...|.....|....', expected 4 rows of 4 cells\n"
                "9:3: found '5' in '5200000000000000', expected one of 1234.\n");
}

TEST(table, blames_the_spreadsheet_for_a_puzzle_turned_number) {
    static const char *const mangled[] = {
        "321003004002100",       "3.1022E+15", "3,1022E+15", "32100300400210.0",
        "3,102,200,002,100,320", "12"};
    for (size_t i = 0; i < COUNT_OF(mangled); i++)
        for (int has_header = 0; has_header <= 1; has_header++) {
            struct buffer text = {0};
            buffer_printf(&text, "%s%s;" Q "\n" P ";" Q "\n", has_header ? "puzzle;solution\n" : "",
                          mangled[i]);
            struct buffer found =
                transcript_of(buffer_span(&text), (struct reading){.step = WHOLE});
            EXPECT_PART(buffer_text(&found), "spreadsheet");
            EXPECT_PART(buffer_text(&found), READ_P);
            buffer_free(&found);
            buffer_free(&text);
        }
}

TEST(table, never_drops_a_case_as_a_title) {
    EXPECT_READ(P "\npuzzle\n" Q "\n", READ_P READ_Q);
    EXPECT_READ("1," P ",x\nid,puzzle,y\n2," Q ",x\n",
                "1:1: found '1,1200000000000000,x', expected judge text, or a table with a column "
                "named 'puzzle' (--puzzle-column names another)\n");
}

TEST(table, a_row_has_a_limit) {
    struct buffer text = repeated("puzzle,note\n" P ",\n" P ",\"", "\n", 1 << 20, "");
    expect_whole_reading(&text, (struct reading){0},
                         READ_P "3:1: found a row of over 1 MiB, expected a shorter one\n");
}

TEST(table, passes_over_comments_and_code_fences) {
    EXPECT_READ("```csv\n# made today, by me\nid,puzzle\n1," P "\n  // half way, say\n2," Q
                "\n```\n",
                READ_P READ_Q);
    EXPECT_READ("# no header\n" P "\n#" Q "\n" Q "\n", READ_P READ_Q);
    EXPECT_READ("k,puzzle\n#0," Q "\n#,,\n0," P "\n", READ_P);
    EXPECT_READ("#\n#\n#\n#\n#\n#\n#\n#\n#\n#\n#\n#\ntitle\npuzzle\n" P "\n", READ_P);
    EXPECT_READ("puzzle,note\n# open,\"\n" P ",\n# and close\"\n" Q ",\n", READ_P READ_Q);
}

TEST(table, takes_a_line_that_reads_as_a_header_or_a_row_for_one) {
    EXPECT_READ("#,puzzle\n#1," P "\n# 2," Q "\n#3,12..\n",
                READ_P READ_Q "4:4: found 4 cells in '12..', expected 16\n");
    EXPECT_READ("#\tk\tpuzzle\n1\t0\t" P "\n2\t0\t" Q "\n", READ_P READ_Q);
    EXPECT_READ("#,puzzle\n[1]," P "\n", READ_P);
    EXPECT_READ("[Export]\npuzzle\n" P "\n", READ_P);
    EXPECT_READ("puzzle\n#NUM!\n#N/A\n#2#1############\n" P "\n",
                "2:1: found '#' in '#NUM!', expected one of 1234.\n"
                "3:1: found '#' in '#N/A', expected one of 1234.\n"
                "4:1: found '#' in '#2#1############', expected one of 1234.\n" READ_P);
}

TEST(table, allows_stray_quotes_only_in_columns_that_it_ignores) {
    EXPECT_READ("puzzle,size in \"\n" P ",a 5\" board\n" Q ",\"5 inches\n" P ",\"so\" to say\n",
                READ_P READ_Q READ_P);
    EXPECT_READ("note,puzzle\n\"say \"a\" and, b\"," P "\n\"open,\"" Q "\"\n", READ_P READ_Q);
    EXPECT_READ("a,b,puzzle\n5\",\"two\nlines\"," P "\n5\",,12..\n", READ_P
                "4:2: found a stray or unclosed quote, expected quotes around a whole cell\n");
    EXPECT_READ("puzzle,note\n12\"..,\n" P ",\"cut sho",
                "2:3: found a stray or unclosed quote, expected quotes around a whole cell\n"
                "3:1: found the end of the input, expected a closing quote\n");
    EXPECT_READ("puzzle,\"k\n" P ",1\n", "1,12..|....|....|....,120\n");
    EXPECT_READ("puzzle,answer\n" P ",2\"4\n", READ_P);
    EXPECT_CELLS("puzzle,answer\n" P ",2\"4\n",
                 "2:19: found a stray or unclosed quote, expected quotes around a whole cell\n");
}

TEST(table, reads_on_after_a_quote_that_is_never_closed) {
    enum { ROWS = 70000 }; /* over 1 MiB */
    struct buffer text = repeated("puzzle,note\n" P ",\"5 inches\n", P ",\n", ROWS, "");
    struct buffer expected = repeated(READ_P, READ_P, ROWS, "");
    expect_whole_reading(&text, (struct reading){0}, buffer_text(&expected));
    buffer_free(&expected);
}

TEST(table, stray_quotes_at_both_ends_do_not_chain_the_rows_together) {
    enum { ROWS = 20000 };
    struct buffer text = repeated("a,puzzle,note\n", "5\"," P ",\"open\r\n", ROWS, "");
    struct buffer expected = repeated("", READ_P, ROWS, "");
    expect_whole_reading(&text, (struct reading){0}, buffer_text(&expected));
    buffer_free(&expected);
}

TEST(table, a_run_of_comments_has_a_limit) {
    static const char *const comments[] = {"# a\n", "//\n\n\r\n", "# 5\"\n", "#,\"\"x\n"};
    for (size_t i = 0; i < COUNT_OF(comments); i++) {
        size_t most = (1 << 20) / strlen(comments[i]);
        struct buffer text = repeated("puzzle\n" P "\n", comments[i], most + 2, Q "\n");
        expect_whole_reading(&text, (struct reading){0},
                             READ_P
                             "3:1: found over 1 MiB of white space and comments, expected a row\n");
        struct buffer run = repeated(P "\n", comments[i], most, "");
        text = repeated("puzzle\n", buffer_text(&run), 2, Q "\n");
        expect_whole_reading(&text, (struct reading){0}, READ_P READ_P READ_Q);
        buffer_free(&run);
    }
}

TEST(table, a_row_has_at_most_16384_cells) {
    struct buffer text = repeated("puzzle,\n" P, ",", 16383, "\n");
    expect_whole_reading(&text, (struct reading){0}, READ_P);
    text = repeated("puzzle,\n" P, ",", 16384, "\n");
    expect_whole_reading(&text, (struct reading){0},
                         "2:1: found 16385 cells, expected at most 16384\n");
}

TEST(table, the_fast_path_reads_what_libcsv_does) {
    struct buffer text = repeated(
        "id,puzzle,answer\n", "\"a,\"\"b\",\"12..\n....\r\n....|....\",\"2\"\"4\"\r\n," P ",24\n",
        3, "0,0,the fast path leaves the last stretch of a window alone..........\n");
    expect_fast_paths_agree(&text, (struct reading){.shows_cells = true}, "\n\r \",#\x1A");
}

#include "files/layout.h"

#include "harness/test.h"

TEST(layout, pairs_the_names_of_each_system) {
    static const char *const pairs[][2] = {
        {"data/secret/g/1.in", "data/secret/g/1.ans"},
        {"p/tests/01", "p/tests/01.a"},
        {"ndoku.01.in", "ndoku.01.sol"},
        {"X.IN.GZ", "X.out"},
        {"input/input00.txt", "output/output00.txt"},
        {"t/input.txt", "t/output.txt"},
        {"Input7.TXT", "output7.txt"},
        {"in/a b.txt", "out/a b.txt"},
        {"I.1", "O.1"},
        {"task.dummy.in.1a", "task.dummy.out.1a"},
    };
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        EXPECT_EQUAL(role_of(span_of(pairs[i][0]), 0), ROLE_INPUT);
        EXPECT_EQUAL(role_of(span_of(pairs[i][1]), 0), ROLE_ANSWER);
        struct buffer answer = {0};
        struct layout_cursor cursor = {0};
        while (next_answer_name(span_of(pairs[i][0]), &cursor, &answer) &&
               strcmp(buffer_text(&answer), pairs[i][1]) != 0)
            continue;
        EXPECT_TEXT(buffer_text(&answer), pairs[i][1]);
        buffer_free(&answer);
    }
}

TEST(layout, knows_what_is_no_test) {
    static const struct {
        const char *path;
        enum role role;
    } rows[] = {
        {"__MACOSX/1.in", ROLE_LITTER},
        {"t/._1.in", ROLE_LITTER},
        {".git/x.in", ROLE_LITTER},
        {"1.in~", ROLE_LITTER},
        {".1.in.swp", ROLE_LITTER},
        {".DS_Store", ROLE_LITTER},
        {"Makefile.in", ROLE_ASIDE},
        {"data/invalid_input/1.in", ROLE_ASIDE},
        {"data/valid_output/1.in", ROLE_ASIDE},
        {"README", ROLE_OTHER},
        {"readme.txt", ROLE_OTHER},
        {"I.cpp", ROLE_OTHER},
        {"1.in.md", ROLE_OTHER},
        {"a.PDF", ROLE_OTHER},
        {"notes.txt", ROLE_UNKNOWN},
        {"01", ROLE_UNKNOWN},
        {"tests.zip", ROLE_UNKNOWN},
        {"main/1.txt", ROLE_UNKNOWN},
        {"x.", ROLE_UNKNOWN},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        if (role_of(span_of(rows[i].path), 0) != rows[i].role)
            EXPECT_TEXT(rows[i].path, "a name of the expected role");
    EXPECT_EQUAL(role_of(span_of("data/invalid_input/1.in"), strlen("data/invalid_input/")),
                 ROLE_INPUT);
}

#include "report/table.h"

#include "harness/test.h"

enum { NAME, POINTS, RESULT };

static const struct table_column columns[] = {
    [NAME] = {.heading.text = "name"},
    [POINTS] = {{"<g|1>", .kind = CELL_NAME}, .is_number = true},
    [RESULT] = {{.text = "result"}, .terminal_heading = "res"}};

static void expect_drawn(enum medium medium, const int *shown, const char *expected) {
    struct summary_table table = table_start(medium, columns, shown);
    struct buffer out = {0};
    table_add_row(&table, (struct cell[]){{"é`|<i>\033", CELL_NAME, .section = 1},
                                          {.text = "40"},
                                          {"no", .kind = CELL_BOLD}});
    table_add_row(&table, (struct cell[]){{"b", .kind = CELL_NAME}, {.text = ""}, {.text = ""}});
    table_draw(&out, &table);
    EXPECT_TEXT(buffer_text(&out), expected);
    buffer_free(&out);
}

static const int all[] = {NAME, POINTS, RESULT, END_OF_COLUMNS};

TEST(summary_table, aligns_characters_on_a_terminal_and_ends_no_line_in_a_space) {
    expect_drawn(MEDIUM_TERMINAL, all,
                 "name        <g|1>  res\n"
                 "é`|<i>\\x1B     40  no\n"
                 "b\n");
}

TEST(summary_table, keeps_names_in_code_spans_in_markdown) {
    expect_drawn(MEDIUM_MARKDOWN, all,
                 "\n| name | `<g\\|1>` | result |\n"
                 "| --- | ---: | --- |\n"
                 "| `` é`\\|<i>\\x1B `` | 40 | **no** |\n"
                 "| `b` | | |\n");
}

TEST(summary_table, escapes_names_on_a_page_and_shows_the_chosen_columns_in_their_order) {
    expect_drawn(MEDIUM_PAGE, (const int[]){RESULT, NAME, END_OF_COLUMNS},
                 "<div class=wide><table class=list><tr><th>result<th>name\n"
                 "<tr><td class=\" \"><b>no</b>"
                 "<td class=\" \"><a href=#p1><span class=name>é`|&lt;i&gt;\\x1B</span></a>\n"
                 "<tr><td class=\" \"><td class=\" \"><span class=name>b</span></table></div>\n");
}

#include "contest/search/edits/edits.h"

#include "harness/test.h"

#define THREE_CASES "3\n5\n1 2 3 4 5\n7\n1 2 3 4 5 6 7\n5\n9 9 9 9 9\n"

/* --- The outline --- */

/* `expected` has, for each list, the place of its count, its unit and its range of items. */
static void expect_lists(const char *text, unsigned reading, const char *expected) {
    static const char *const units[UNITS] = {"lines", "tokens", "characters", "cases"};
    struct outline outline = {0};
    struct buffer found = {0};
    outline_read(&outline, span_of(text), reading);
    for (size_t i = 0; i < BUFFER_COUNT(&outline.lists, struct item_list); i++) {
        struct item_list list = BUFFER_ITEMS(&outline.lists, struct item_list)[i];
        buffer_printf(&found, "%s%zu: %s %zu-%zu", i > 0 ? ", " : "", list.count, units[list.unit],
                      list.first, list.end);
    }
    EXPECT_TEXT(buffer_text(&found), expected);
    buffer_free(&found);
    outline_free(&outline);
}

TEST(outline, finds_what_each_count_announces) {
    expect_lists("3\n10 20 30\n", 0, "0: tokens 0-3");
    expect_lists("3 10 20 30\n", 0, "0: tokens 0-3");
    expect_lists("9 3\n1 2\n2 4\n4 5\n", 0, "1: lines 0-3");
    expect_lists("5\nhello\n", 0, "0: characters 0-5");
    expect_lists("2 4\n.#..\n##..\n", 0, "0: lines 0-2, 1: characters 0-4");
    expect_lists("4\n1 2\n1 3\n3 4\n", 0, "0: lines 1-4");
    expect_lists(THREE_CASES, 0, "1: tokens 0-5, 7: tokens 0-7, 15: tokens 0-5, 0: cases 0-3");
    expect_lists("17 40\n", 0, "");
    expect_lists("", 0, "");
}

TEST(outline, a_two_before_two_numbers_is_a_row_and_not_a_tree) {
    expect_lists("2\n5 6\n", 0, "0: tokens 0-2");
}

TEST(outline, the_reading_chooses_among_equal_counts) {
    expect_lists("3 3\n10 20 30\n", 0, "0: tokens 0-3");
    expect_lists("3 3\n10 20 30\n", PREFERS_LATEST, "1: tokens 0-3");
}

TEST(outline, tells_numbers_from_words_and_gives_each_column_a_field) {
    struct outline outline = {0};
    outline_read(&outline, span_of("3\n-1.50 007\n2.25 1e5\n0.75 x\n"), 0);
    const struct outline_token *first = token_at(&outline, 1);
    EXPECT(first->is_number && first->value == -150 && first->decimals == 2);
    EXPECT(!token_at(&outline, 2)->is_number && !token_at(&outline, 4)->is_number);
    const struct outline_field *field = &outline.fields[first->field];
    EXPECT(field->count == 3 && field->least == -150 && field->most == 225);
    EXPECT_EQUAL(token_at(&outline, 6)->field, first->field + 1);
    outline_free(&outline);
}

/* --- Edits --- */

/* The edit gets the list that the token `list.count` announces, if there is one. */
static void apply(const char *text, struct edit edit, struct buffer *out) {
    struct outline outline = {0};
    outline_read(&outline, span_of(text), 0);
    for (size_t i = 0; i < BUFFER_COUNT(&outline.lists, struct item_list); i++)
        if (BUFFER_ITEMS(&outline.lists, struct item_list)[i].count == edit.list.count)
            edit.list = BUFFER_ITEMS(&outline.lists, struct item_list)[i];
    edit_apply(&outline, &edit, out);
    outline_free(&outline);
}

static void expect_edit(const char *text, struct edit edit, const char *expected) {
    struct buffer out = {0};
    apply(text, edit, &out);
    EXPECT_TEXT(buffer_text(&out), expected);
    buffer_free(&out);
}

static struct edit copies(size_t count, size_t from, size_t to, size_t times) {
    return (struct edit){EDIT_COPIES, from, to, .list.count = count, .copies = times};
}

static struct edit change(enum edit_kind kind, size_t from, size_t to, int64_t low, int64_t high) {
    return (struct edit){kind, from, to, .field = ANY_FIELD, .low = low, .high = high};
}

TEST(edit, removes_and_repeats_items_and_keeps_their_count_true) {
    expect_edit("3\n10 20 30\n", copies(0, 1, 2, 0), "2\n10 30\n");
    expect_edit("3\n10 20 30\n", copies(0, 0, 2, 2), "5\n10 20 10 20 30\n");
    expect_edit("3 10 20 30\n", copies(0, 0, 1, 0), "2 20 30\n");
    expect_edit("9 3\n1 2\n2 4\n4 5\n", copies(1, 2, 3, 3), "9 5\n1 2\n2 4\n4 5\n4 5\n4 5\n");
    expect_edit("5\nhello\n", copies(0, 1, 4, 0), "2\nho\n");
    expect_edit("2 4\n.#..\n##..\n", copies(1, 0, 1, 0), "2 3\n#..\n#..\n");
    expect_edit("3\nabc\ndef\nghi\n", copies(0, 1, 2, 0), "2\nac\ngi\n");
    expect_edit(THREE_CASES, copies(0, 1, 2, 0), "2\n5\n1 2 3 4 5\n5\n9 9 9 9 9\n");
}

TEST(edit, swaps_the_first_and_the_last_item) {
    expect_edit("4\n10 20 30 40\n", (struct edit){EDIT_SWAP, .from = 0, .to = 3},
                "4\n30 20 10 40\n");
}

TEST(edit, renumbers_the_nodes_of_a_tree_that_loses_one) {
    struct edit edit = copies(0, 1, 2, 0);
    expect_edit("4\n1 2\n1 3\n3 4\n", edit, "3\n1 3\n3 4\n");
    edit.renumbers = true;
    expect_edit("4\n1 2\n1 3\n3 4\n", edit, "3\n1 2\n2 3\n");
}

TEST(edit, changes_lists_that_nothing_announces) {
    struct edit edit = copies(NOT_FOUND, 0, 1, 0);
    edit.list = (struct item_list){NOT_FOUND, UNIT_LINES, .end = 2};
    expect_edit("ab, cd\nef\n", edit, "ef\n");
    edit.list.unit = UNIT_CHARACTERS;
    expect_edit("ab, cd\nef\n", edit, "b, cd\nef\n");
    edit.list.unit = UNIT_TOKENS;
    edit.copies = 2;
    expect_edit("ab, cd\nef\n", edit, "ab, ab, cd\nef\n");
}

TEST(edit, changes_numbers_but_a_count_only_alone) {
    const char *text = "3\n30 -10 20\n";
    expect_edit(text, change(EDIT_ADD, 0, 4, 5, 0), "3\n35 -5 25\n");
    expect_edit(text, change(EDIT_ADD, 0, 1, 5, 0), "8\n30 -10 20\n");
    expect_edit(text, change(EDIT_MULTIPLY, 1, 3, -2, 0), "3\n-60 20 20\n");
    expect_edit(text, change(EDIT_REDUCE, 0, 4, 4, 0), "3\n23 -8 15\n");
    expect_edit(text, change(EDIT_DRAW, 2, 3, 7, 7), "3\n30 7 20\n");
    expect_edit(text, change(EDIT_SORT, 0, 4, 1, 0), "3\n-10 20 30\n");
    expect_edit(text, change(EDIT_SORT, 0, 4, -1, 0), "3\n30 20 -10\n");
    expect_edit("0.05 x\n", change(EDIT_ADD, 0, 2, -10, 0), "-0.05 x\n");
    expect_edit("3000000000000000000\n", change(EDIT_MULTIPLY, 0, 1, 2, 0),
                "3000000000000000000\n");
}

TEST(edit, changes_only_the_chosen_field_or_text) {
    struct edit edit = change(EDIT_ADD, 0, 5, 1, 0);
    edit.only = span_of("7");
    expect_edit("2\n7 8\n9 7\n", edit, "2\n8 8\n9 8\n");
    edit.only = span_of("");
    edit.field = FIELDS_PER_SECTION + 1;
    expect_edit("2\n7 8\n9 7\n", edit, "2\n7 9\n9 8\n");
}

TEST(edit, keeps_rising_numbers_rising) {
    struct edit edit = change(EDIT_DRAW, 0, 4, 5, 5);
    edit.keeps_order = true;
    expect_edit("3\n10 20 30\n", edit, "3\n5 6 7\n");
    expect_edit("3\n10 30 20\n", edit, "3\n5 5 5\n");
}

TEST(edit, changes_words_and_characters) {
    struct edit edit = change(EDIT_WORD, 1, 2, 0, 0);
    edit.text = span_of("no");
    expect_edit("yes yes yes\n", edit, "yes no yes\n");
    edit = change(EDIT_CHARACTERS, 0, 2, 2, 4);
    edit.text = span_of("#");
    expect_edit("abc\ndef\n", edit, "ab#\n#ef\n");
}

/* Each result has one digit, and `expected` lists all that come from 100 seeds. */
static void expect_draws(const char *text, struct edit edit, const char *expected) {
    bool is_drawn[10] = {0};
    struct buffer out = {0};
    for (edit.seed = 0; edit.seed < 100; edit.seed++) {
        apply(text, edit, &out);
        if (EXPECT_EQUAL(out.size, strlen(text)) && EXPECT(is_digit(out.data[0])))
            is_drawn[out.data[0] - '0'] = true;
    }
    out.size = 0;
    for (int digit = 0; digit < 10; digit++)
        if (is_drawn[digit])
            buffer_printf(&out, "%d", digit);
    EXPECT_TEXT(buffer_text(&out), expected);
    buffer_free(&out);
}

TEST(edit, draws_within_its_range) {
    expect_draws("0\n", change(EDIT_DRAW, 0, 1, 3, 6), "3456");
    expect_draws("0\n", change(EDIT_DRAW_SCALED, 0, 1, 3, 6), "3456");
    expect_draws("0\n", change(EDIT_DRAW_ENDS, 0, 1, 3, 6), "36");
    expect_draws("9 5 7\n", change(EDIT_SHUFFLE, 0, 3, 0, 0), "579");
}

TEST(edit, any_removal_or_repeat_leaves_the_count_of_a_row_true) {
    struct buffer out = {0};
    struct outline outline = {0};
    for (size_t from = 0; from < 5; from++)
        for (size_t to = from + 1; to <= 5; to++)
            for (size_t times = 0; times <= 3; times++) {
                apply("5\n10 20 30 40 50\n", copies(0, from, to, times), &out);
                outline_read(&outline, buffer_span(&out), 0);
                EXPECT_EQUAL(token_at(&outline, 0)->value, token_count(&outline) - 1);
                EXPECT_EQUAL(token_count(&outline) - 1, 5 - (to - from) + times * (to - from));
            }
    outline_free(&outline);
    buffer_free(&out);
}

/* --- The editor and the shrinker --- */

static struct editor *editor_of_examples(void) {
    static const char *const texts[] = {"3\n10 -20 30\n", "4\n1 2\n1 3\n3 4\n", "2 4\n.#..\n##..\n",
                                        "1.50 yes, no\n0.25", THREE_CASES};
    struct editor *editor = allocate(1, sizeof *editor);
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        editor_add_test(editor, span_of(texts[i]));
    return editor;
}

TEST(editor, draws_the_same_until_it_learns_and_then_something_new) {
    struct editor *editor = editor_of_examples();
    for (uint64_t seed = 0; seed < 50; seed++) {
        struct buffer draws[3] = {0};
        struct edit_steps steps;
        editor_draw(editor, random_sequence(seed, 0), &draws[0], &steps);
        editor_note(editor, buffer_span(&draws[0]), &steps, true, seed);
        editor_draw(editor, random_sequence(seed, 0), &draws[1], &steps);
        EXPECT(editor_learn(editor) && !editor_learn(editor));
        editor_draw(editor, random_sequence(seed, 0), &draws[2], &steps);
        EXPECT_TEXT(buffer_text(&draws[1]), buffer_text(&draws[0]));
        EXPECT(!span_equals(buffer_span(&draws[2]), buffer_span(&draws[0])));
        for (size_t i = 0; i < COUNT_OF(draws); i++)
            buffer_free(&draws[i]);
    }
    editor_free(editor);
    free(editor);
}

/* Takes one proposal in eight, until there are none. Returns how many there were. */
static size_t shrink_at_random(struct buffer *text, struct random *random) {
    struct shrinker shrinker = {0};
    struct buffer proposal = {0};
    size_t count = 0;
    shrinker_take(&shrinker, buffer_span(text));
    while (shrinker_prepare(&shrinker) > 0) {
        shrinker_propose(&shrinker, 0, &proposal);
        count += proposal.size > 0;
        EXPECT(proposal.size < text->size ||
               (proposal.size == text->size && memcmp(proposal.data, text->data, text->size) < 0));
        if (proposal.size == 0 || random_below(random, 8) > 0) {
            shrinker.next++;
            continue;
        }
        text->size = 0;
        buffer_add(text, buffer_span(&proposal));
        shrinker_take(&shrinker, buffer_span(text));
    }
    buffer_free(&proposal);
    shrinker_free(&shrinker);
    return count;
}

TEST(shrinker, proposes_only_smaller_texts_and_comes_to_an_end) {
    struct editor *editor = editor_of_examples();
    size_t proposals = 0;
    for (uint64_t seed = 0; seed < 200; seed++) {
        struct random random = random_sequence(seed, 1);
        struct buffer text = {0};
        editor_draw(editor, random_sequence(seed, 0), &text, &(struct edit_steps){0});
        proposals += shrink_at_random(&text, &random);
        buffer_free(&text);
    }
    EXPECT(proposals > 2000);
    editor_free(editor);
    free(editor);
}

/* This "2" may announce both the one edge of a tree and the two numbers in it. */
TEST(edit, gives_no_text_where_a_list_would_grow_too_large) {
    struct outline outline = {0};
    struct buffer out = {0};
    outline_read(&outline, span_of("2\n3 5\n"), PREFERS_USED);
    struct edit edit = {EDIT_COPIES, 1, 2, *BUFFER_ITEMS(&outline.lists, struct item_list),
                        .copies = 2};
    edit_apply(&outline, &edit, &out);
    EXPECT_TEXT(buffer_text(&out), "3\n3 5 5\n3 5 5\n");
    edit.copies = 300000;
    edit_apply(&outline, &edit, &out);
    EXPECT_EQUAL(out.size, 0);
    buffer_free(&out);
    outline_free(&outline);
}

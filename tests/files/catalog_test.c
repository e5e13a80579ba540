#include "files/catalog.h"
#include "harness/test.h"

/* `names` are parted by spaces, and "A>B" is a symbolic link from A to B. */
static struct catalog catalog_of(const char *names) {
    struct catalog catalog = {0};
    for (struct span rest = span_of(names); rest.size > 0;) {
        struct span link = span_cut(&rest, ' ');
        struct span name = span_cut(&link, '>');
        struct entry *entry =
            catalog_add(&catalog, name, 0, link.size ? ENTRY_SYMLINK : ENTRY_FILE);
        entry->detail = catalog_add_text(&catalog, link);
    }
    catalog_index(&catalog);
    return catalog;
}

static const char *name_at(const struct catalog *catalog, size_t index) {
    return index == NOT_FOUND ? "none" : entry_name(catalog, catalog_at(catalog, index)).data;
}

TEST(catalog, gives_numbered_names_the_roles_of_their_own) {
    struct catalog catalog = catalog_of("1.in 2.in 1.ans 3.in a.in.bz2 1.md.bz2 1.md.bz3 2.md.bz2");
    const enum role roles[] = {ROLE_INPUT, ROLE_INPUT, ROLE_ANSWER,  ROLE_INPUT,
                               ROLE_INPUT, ROLE_OTHER, ROLE_UNKNOWN, ROLE_OTHER};
    for (size_t i = 0; i < COUNT_OF(roles); i++)
        EXPECT_EQUAL(catalog_at(&catalog, i)->role, roles[i]);
    catalog_free(&catalog);
}

/* `expected` has "INPUT=ANSWERS " for each file that is an input by its name, or has answers. */
static void expect_pairs(const char *names, const char *expected, int line) {
    struct catalog catalog = catalog_of(names);
    struct buffer found = {0};
    match_within(&catalog, true);
    for (size_t i = 0; i < catalog_size(&catalog); i++) {
        const struct entry *entry = catalog_at(&catalog, i);
        if (entry->role == ROLE_INPUT || entry->answers != NOT_FOUND)
            buffer_printf(&found, "%s=%s ", name_at(&catalog, i),
                          name_at(&catalog, entry->answers));
    }
    test_expect_text(buffer_text(&found), expected, false, __FILE__, line);
    buffer_free(&found);
    catalog_free(&catalog);
}

#define EXPECT_PAIRS(names, expected) expect_pairs(names, expected, __LINE__)

TEST(matcher, prefers_the_earlier_layout_and_the_likest_name) {
    EXPECT_PAIRS("1.out 1.sol 1.ans 1.in", "1.in=1.ans ");
    EXPECT_PAIRS("a.in A.in A.ans a.ans", "a.in=a.ans A.in=A.ans ");
    EXPECT_PAIRS("1.in 1.in.gz 1.ans.gz 1.ans", "1.in=1.ans 1.in.gz=1.ans.gz ");
    EXPECT_PAIRS("in1.txt out1.txt ans1.txt", "in1.txt=ans1.txt ");
}

TEST(matcher, gives_no_file_to_two_inputs_whatever_their_order) {
    EXPECT_PAIRS("1.txt 1.md 1.in 1.ans", "1.in=1.ans ");
    EXPECT_PAIRS("1.json 1.txt 1.ans", "1.txt=1.ans ");
    EXPECT_PAIRS("A.in a.in a.ans A.out", "A.in=A.out a.in=a.ans ");
    EXPECT_PAIRS("A.in a.in a.ans", "A.in=none a.in=a.ans ");
}

TEST(matcher, knows_the_further_layouts) {
    EXPECT_PAIRS("1.in 1.ok 2.in 2.diff 3.inp 3.cor 4.dat 4.res",
                 "1.in=1.ok 2.in=2.diff 3.inp=3.cor 4.dat=4.res ");
    EXPECT_PAIRS("a.in1 a.ou1 in_2.txt out_2.txt", "a.in1=a.ou1 in_2.txt=out_2.txt ");
    EXPECT_PAIRS("test_in/x test_out/x a_input0.txt a_output0.txt",
                 "test_in/x=test_out/x a_input0.txt=a_output0.txt ");
}

TEST(matcher, sets_a_side_folder_aside_only_in_its_package) {
    EXPECT_PAIRS("p/problem.yaml p/generators/1.in q/generators/1.in", "q/generators/1.in=none ");
    EXPECT_PAIRS("p/tests/01 p/files/1.in q/files/1.in", "p/tests/01=none q/files/1.in=none ");
}

/* `expected` has "LINK=FILE " for each link to a file, and "LINK:CAUSE " for each broken one. */
static void expect_links(const char *names, const char *expected, int line) {
    struct catalog catalog = catalog_of(names);
    struct buffer found = {0};
    struct error error;
    EXPECT(follow_links(&catalog, &error));
    for (size_t i = 0; i < catalog_size(&catalog); i++) {
        const struct entry *entry = catalog_at(&catalog, i);
        if (entry->same_as != NOT_FOUND)
            buffer_printf(&found, "%s=%s ", name_at(&catalog, i),
                          name_at(&catalog, entry->same_as));
        if (entry->kind != ENTRY_BROKEN)
            continue;
        struct span cause =
            span_after(span_of(entry_detail(&catalog, entry)), strlen("found a link that leads "));
        cause = span_cut(&cause, ',');
        buffer_printf(&found, "%s:%.*s ", name_at(&catalog, i), (int)cause.size, cause.data);
    }
    test_expect_text(buffer_text(&found), expected, false, __FILE__, line);
    buffer_free(&found);
    catalog_free(&catalog);
}

#define EXPECT_LINKS(names, expected) expect_links(names, expected, __LINE__)

TEST(links, lead_through_each_other_and_into_folders) {
    EXPECT_LINKS("a>b b>d/./f d/f", "a=d/f b=d/f ");
    EXPECT_LINKS("l>d d/f d/e/g d/h>f", "d/h=d/f l/e/g=d/e/g l/f=d/f l/h=d/f ");
}

TEST(links, go_up_from_where_a_link_has_led) {
    EXPECT_LINKS("f d/f d/e/g l>d/e a>l/../f", "a=d/f l/g=d/e/g ");
}

TEST(links, name_the_cause_when_they_lead_to_no_member) {
    EXPECT_LINKS("a>b c>f/x f F2>F", "a:nowhere c:nowhere F2:nowhere ");
    EXPECT_LINKS("a>../a b>/f f", "a:out of the archive b:out of the archive ");
    EXPECT_LINKS("a>b b>a d/up>..", "a:in a circle b:in a circle d/up:in a circle ");
}

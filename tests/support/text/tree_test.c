#include "support/text/tree.h"

#include <inttypes.h>

#include "harness/test.h"

typedef const struct tree_node *tree_reader(struct span text, struct arena *arena,
                                            struct error *error);

static void add_node(struct buffer *out, const struct tree_node *node) {
    buffer_printf(out, "%s%s%s", node->name, *node->name ? (node->is_repeated ? "!" : "=") : "",
                  node->kind == NODE_NULL ? "~" : node->text);
    if (node->kind < NODE_LIST)
        return;
    buffer_putc(out, node->kind == NODE_LIST ? '[' : '{');
    for (const struct tree_node *child = node->first; child; child = child->next) {
        add_node(out, child);
        buffer_puts(out, child->next ? " " : "");
    }
    buffer_putc(out, node->kind == NODE_LIST ? ']' : '}');
}

/* `expected` is the whole tree, or the start of "line: fault". */
static void expect_tree(tree_reader *read, struct span text, const char *expected, int line) {
    struct arena arena = {0};
    struct buffer found = {0};
    struct error error;
    const struct tree_node *root = read(text, &arena, &error);
    if (root)
        add_node(&found, root);
    else if (EXPECT_EQUAL(error.kind, ERROR_FAULT))
        buffer_printf(&found, "%" PRIu64 ": %s", error.place.line, error.text);
    if (!root)
        found.size = smaller(found.size, strlen(expected));
    test_expect_text(buffer_text(&found), expected, false, __FILE__, line);
    buffer_free(&found);
    arena_free(&arena);
}

#define EXPECT_YAML(text, expected) expect_tree(tree_from_yaml, span_of(text), expected, __LINE__)
#define EXPECT_XML(text, expected) expect_tree(tree_from_xml, span_of(text), expected, __LINE__)

static const char *repeated(struct buffer *out, const char *start, const char *part, size_t count,
                            const char *end) {
    out->size = 0;
    buffer_puts(out, start);
    for (size_t i = 0; i < count; i++)
        buffer_puts(out, part);
    buffer_puts(out, end);
    return buffer_text(out);
}

TEST(tree, yaml_has_one_meaning_in_all_its_shapes) {
    EXPECT_YAML("a:\n  b: 1 # c: 2\nd: [x, 'y z']\n", "{a={b=1} d=[x y z]}");
    EXPECT_YAML("{\"a\": {\"b\": 1}, \"d\": [\"x\", \"y z\"]}", "{a={b=1} d=[x y z]}");
    EXPECT_YAML("\xEF\xBB\xBF---\ra :\r  b: 1\rd:\r- x\r- >-\r  y\r  z\r...\r",
                "{a={b=1} d=[x y z]}");
    EXPECT_YAML("", "~");
    EXPECT_YAML("a:\nb: null\nc: ''\nd: 'null'", "{a=~ b=~ c= d=null}");
}

TEST(tree, yaml_follows_aliases_and_merges) {
    EXPECT_YAML("a: &x [1, 2]\nb: *x\nc: &x 3\nd: *x", "{a=[1 2] b=[1 2] c=3 d=3}");
    EXPECT_YAML("a: &x {p: 1, q: 2}\nb: {<<: *x, q: 3}\nc: {q: 4, <<: [{p: 5}, *x]}",
                "{a={p=1 q=2} b={p=1 q=3} c={q=4 p=5}}");
    EXPECT_YAML("a: 1\nb: 2\na: 3", "{a!3 b=2}");
}

TEST(tree, broken_yaml_is_a_fault_with_its_line) {
    EXPECT_YAML("a: 1\nb: c: d\n", "2: cannot be read as YAML: mapping values are not allowed");
    EXPECT_YAML("a: 1\n\nb: J\xF6rg\n", "3: cannot be read as YAML: invalid");
    EXPECT_YAML("a:\n\tb: 1\n",
                "2: cannot be read as YAML: found character that cannot start any token while "
                "scanning for the next token (the file has a line that starts with a tab");
    EXPECT_YAML("a: 1\n---\nb: 2\n", "2: found a second YAML document");
    EXPECT_YAML("a: &x\n  b: *x\n", "2: found the alias 'x', expected its anchor");
    EXPECT_YAML("a: 1\n[b]: 2\n", "2: found a list or a map as a key");
    EXPECT_YAML("a: \"x\\0y\"\n", "1: found a NUL character");
    EXPECT_YAML("a: 1\n<<: 2\n", "2: found no map after '<<'");
}

TEST(tree, yaml_past_a_limit_is_refused) {
    struct buffer text = {0};
    EXPECT_YAML(repeated(&text, "a", " ", LARGEST_TREE - 1, ""), "a");
    EXPECT_YAML(repeated(&text, "a", " ", LARGEST_TREE, ""), "0: found over 1 MiB");
    EXPECT_YAML(repeated(&text, "", "[", 100000, ""), "1: found nesting 33 deep");
    EXPECT_YAML(repeated(&text, "- &x a\n", "- *x\n", 1001, ""), "1002: found over 1,000 aliases");
    EXPECT_YAML(repeated(&text, "- &x a\n", "- &x [*x, *x, *x, *x]\n", 20, ""),
                "11: found aliases that stand for over 4 MiB");
    buffer_free(&text);
}

TEST(tree, xml_has_attributes_elements_and_text) {
    EXPECT_XML("<?xml version='1.0'?><!DOCTYPE a>\n<a x='1 &amp; 2'><!-- <b>0</b> -->\n"
               "<b > 3<![CDATA[<]]>\n</b><b/></a>",
               "a={x=1 & 2 b=3<{} b={}}");
    EXPECT_XML("<a>\n<b>\n</a>", "3: cannot be read as XML: mismatched tag");
    EXPECT_XML("", "1: cannot be read as XML: no element found");
}

TEST(tree, xml_past_a_limit_is_refused) {
    struct buffer text = {0};
    EXPECT_XML(repeated(&text, "<a/>", " ", LARGEST_TREE, ""), "0: found over 1 MiB");
    EXPECT_XML(repeated(&text, "", "<a>\n", 32, "<a/>"), "33: found nesting 33 deep");
    EXPECT_XML("\n<!DOCTYPE a [<!ENTITY x 'y'>]><a>&x;</a>", "2: found declarations");
    buffer_free(&text);
}

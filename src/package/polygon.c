/* problem.xml, the descriptor of a Polygon package. */
#include "package/reading.h"

/* The set that solutions are judged on: the one called "tests", or else the first. */
static const struct tree_node *main_testset(const struct tree_node *root) {
    const struct tree_node *first = tree_child(tree_child(root, "judging"), "testset");
    for (const struct tree_node *set = first; set; set = tree_next_alike(set))
        if (strcmp(tree_text(set, "name"), "tests") == 0)
            return set;
    return first;
}

bool polygon_count_tests(struct span descriptor, uint64_t *count, struct error *error) {
    struct arena arena = {0};
    const struct tree_node *root = tree_from_xml(descriptor, &arena, error);
    const struct tree_node *node = tree_child(main_testset(root), "test-count");
    *count = 0;
    bool ok = root && (!node || span_to_number(span_of(node->text), count) ||
                       FAULT_AT(error, node->place, "found %s for 'test-count', expected a number",
                                quote(span_of(node->text)).text));
    arena_free(&arena);
    return ok;
}

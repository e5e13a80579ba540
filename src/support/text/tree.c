#include "support/text/tree.h"

static const struct tree_node *first_named(const struct tree_node *node, const char *name) {
    while (node && (node->kind == NODE_NULL || strcmp(node->name, name) != 0))
        node = node->next;
    return node;
}

const struct tree_node *tree_child(const struct tree_node *node, const char *name) {
    return node ? first_named(node->first, name) : NULL;
}

const struct tree_node *tree_next_alike(const struct tree_node *node) {
    return first_named(node->next, node->name);
}

const char *tree_text(const struct tree_node *node, const char *name) {
    const struct tree_node *child = tree_child(node, name);
    return child ? child->text : "";
}

bool tree_check_size(struct span text, struct error *error) {
    return text.size <= LARGEST_TREE || FAULT(error, "found over 1 MiB, expected a smaller file");
}

bool tree_check_depth(size_t depth, struct place place, struct error *error) {
    return depth <= DEEPEST_TREE ||
           FAULT_AT(error, place, "found nesting %zu deep, expected at most %d", depth,
                    DEEPEST_TREE);
}

struct tree_node *tree_new_node(struct arena *arena, enum node_kind kind, struct place place) {
    struct tree_node *node = arena_push(arena, sizeof *node);
    *node = (struct tree_node){.kind = kind, .name = "", .text = "", .place = place};
    return node;
}

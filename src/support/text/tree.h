/* A small YAML or XML text, such as the descriptor of a package, as a tree in memory. */
#ifndef SUPPORT_TEXT_TREE_H
#define SUPPORT_TEXT_TREE_H

#include "support/base/arena.h"

/* A package may come from anyone, so a text past these limits is a fault. */
enum { LARGEST_TREE = 1 << 20, DEEPEST_TREE = 32, MOST_ALIASES = 1000 };

enum node_kind { NODE_NULL, NODE_TEXT, NODE_LIST, NODE_MAP };

/* An XML element is a map of its attributes and the elements in it, and has a `text` too. */
struct tree_node {
    enum node_kind kind;
    const char *name; /* its key in a map, or "" */
    const char *text; /* never NULL */
    struct place place;
    bool is_plain;    /* a text in YAML without quotes, which may stand for a number or the like */
    bool is_repeated; /* it replaces an earlier key of the same name, which YAML forbids */
    struct tree_node *first;
    struct tree_node *next;
};

/* Both return the root, which lives in `arena`, or NULL with `error` set. */
const struct tree_node *tree_from_yaml(struct span text, struct arena *arena, struct error *error);
const struct tree_node *tree_from_xml(struct span text, struct arena *arena, struct error *error);

/* Like tree_from_yaml(), and sets `weight` to about the text's size with its aliases expanded. */
const struct tree_node *tree_weigh_yaml(struct span text, struct arena *arena, size_t *weight,
                                        struct error *error);

/* The first child of this name that is not null, or NULL. `node` may be NULL. */
const struct tree_node *tree_child(const struct tree_node *node, const char *name);

/* The next sibling of the same name, or NULL. */
const struct tree_node *tree_next_alike(const struct tree_node *node);

/* The text of that child, or "". */
const char *tree_text(const struct tree_node *node, const char *name);

/* --- For the two readers --- */

bool tree_check_size(struct span text, struct error *error);
bool tree_check_depth(size_t depth, struct place place, struct error *error);
struct tree_node *tree_new_node(struct arena *arena, enum node_kind kind, struct place place);

#endif

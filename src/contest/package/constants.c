/* The constants of problem.yaml, for which {{name}} and {{name.variant}} stand in other files. */
#include "contest/package/formats.h"

enum { LONGEST_CONSTANT = 1000 }; /* of a name or a value */

static bool is_name_character(char c) {
    return is_lower(to_lower(c)) || is_digit(c) || c == '_';
}

static bool check_constant_name(struct reading *self, const struct tree_node *node) {
    size_t size = 0;
    while (is_name_character(node->name[size]))
        size++;
    if (size > 0 && size <= LONGEST_CONSTANT && !node->name[size] && !is_digit(*node->name))
        return true;
    NOTE_ON(self, NOTE_FAULT, node,
            "found %s, expected the name of a constant: letters, digits and _, and no digit first",
            quote(span_of(node->name)).text);
    return false;
}

static void add_constant(struct reading *self, const char *name, const struct tree_node *node) {
    struct package *package = self->package;
    if (node->kind != NODE_TEXT || strlen(node->text) > LONGEST_CONSTANT) {
        refuse_value(self, node, "a number, or a text of at most 1,000 bytes");
        return;
    }
    struct span value = arena_copy(self->arena, span_of(node->text));
    if (names_add(&package->constant_names, span_of(name)) ==
        BUFFER_COUNT(&package->constant_values, struct span))
        buffer_append(&package->constant_values, &value, sizeof value);
}

void read_constants(struct reading *self, const struct tree_node *map, void *field) {
    (void)field;
    const struct tree_node *constants = as_map(self, map);
    note_repeated_keys(self, constants);
    for (const struct tree_node *node = constants ? constants->first : NULL; node;
         node = node->next) {
        const struct tree_node *value = node->kind == NODE_MAP ? tree_child(node, "value") : node;
        if (!check_constant_name(self, node))
            continue;
        if (!value) {
            refuse_value(self, node, "the key 'value' in it");
            continue;
        }
        add_constant(self, node->name, value);
        if (value == node)
            add_constant(self, arena_printf(&self->tree, "%s.value", node->name), value);
        for (const struct tree_node *variant = node->kind == NODE_MAP ? node->first : NULL; variant;
             variant = variant->next)
            if (check_constant_name(self, variant))
                add_constant(self, arena_printf(&self->tree, "%s.%s", node->name, variant->name),
                             variant);
    }
}

void package_add_with_constants(const struct package *package, struct span text, size_t most,
                                struct buffer *out) {
    size_t count = BUFFER_COUNT(&package->constant_values, struct span);
    for (const char *open;
         count > 0 && out->size <= most && (open = memmem(text.data, text.size, "{{", 2));) {
        struct span before = span_between(text.data, open);
        struct span rest = span_after(text, before.size + 2);
        struct span name = {rest.data, 0};
        while (name.size < rest.size &&
               (is_name_character(rest.data[name.size]) || rest.data[name.size] == '.'))
            name.size++;
        rest = span_after(rest, name.size);
        size_t number =
            span_starts_with(rest, "}}") ? names_find(&package->constant_names, name) : NOT_FOUND;
        buffer_add(out, before);
        buffer_add(out, number < count
                            ? BUFFER_ITEMS(&package->constant_values, struct span)[number]
                            : span_of("{"));
        text = number < count ? span_after(rest, 2) : span_after(text, before.size + 1);
    }
    buffer_add(out, text);
}

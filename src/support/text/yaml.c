/* An alias shares the children of its anchor, so that the tree is never larger than the text. */
#include <yaml.h>

#include "support/base/names.h"
#include "support/base/utf8.h"
#include "support/text/escape.h"
#include "support/text/tree.h"

/* A bound on the nodes and bytes that a walk over the whole tree meets. No text within
 * LARGEST_TREE reaches it without aliases. */
enum { HEAVIEST = 4 * LARGEST_TREE };

struct anchor {
    struct tree_node node;
    size_t weight;
};

struct yaml {
    yaml_parser_t parser;
    yaml_event_t event;
    struct span text;
    struct arena *arena;
    struct error *error;
    struct names anchor_names;
    struct buffer anchors; /* in the order of their names */
    size_t aliases;
    size_t weight;
};

static struct place place_of(yaml_mark_t mark) {
    return (struct place){mark.line + 1, mark.column + 1};
}

/* For a fault of the encoding, libyaml gives only an offset. */
static struct place place_of_offset(struct span text, size_t offset) {
    struct place place = {1, 1};
    for (size_t i = 0; i < smaller(offset, text.size); i++)
        place = text.data[i] == '\n' ? (struct place){place.line + 1, 1}
                                     : (struct place){place.line, place.column + 1};
    return place;
}

/* The usual causes of a fault that cannot be seen in an editor, and that libyaml does not name. */
static const char *unseen_cause(struct span text) {
    if (span_contains(text, ":" NO_BREAK_SPACE))
        return " (the file has a no-break space after a colon: type a plain one)";
    return span_contains(text, "\n\t")
               ? " (the file has a line that starts with a tab: indent with spaces)"
               : "";
}

static bool advance(struct yaml *self) {
    const yaml_parser_t *parser = &self->parser;
    yaml_event_delete(&self->event);
    if (yaml_parser_parse(&self->parser, &self->event) && self->event.type != YAML_NO_EVENT)
        return true;
    if (!parser->problem) /* libyaml does not mark every allocation that fails */
        out_of_memory();
    return FAULT_AT(self->error,
                    parser->error == YAML_READER_ERROR
                        ? place_of_offset(self->text, parser->problem_offset)
                        : place_of(parser->problem_mark),
                    "cannot be read as YAML: %s%s%s%s", parser->problem, parser->context ? " " : "",
                    parser->context ? parser->context : "", unseen_cause(self->text));
}

static bool read_scalar(struct yaml *self, struct tree_node *node) {
    static const char *const nulls[] = {"", "~", "null", "Null", "NULL"};
    struct span text = {(char *)self->event.data.scalar.value, self->event.data.scalar.length};
    node->kind = NODE_TEXT;
    node->text = arena_copy(self->arena, text).data;
    node->is_plain = self->event.data.scalar.plain_implicit;
    self->weight += text.size;
    for (size_t i = 0; i < COUNT_OF(nulls); i++)
        if (node->is_plain && span_equals(text, span_of(nulls[i])))
            node->kind = NODE_NULL;
    return !memchr(text.data, '\0', text.size) ||
           FAULT_AT(self->error, node->place, "found a NUL character, expected text");
}

static bool read_alias(struct yaml *self, struct tree_node *node) {
    struct span name = span_of((char *)self->event.data.alias.anchor);
    struct place place = node->place;
    size_t number = names_find(&self->anchor_names, name);
    if (number == NOT_FOUND)
        return FAULT_AT(self->error, place, "found the alias %s, expected its anchor before it",
                        quote(name).text);
    const struct anchor *anchor = &BUFFER_ITEMS(&self->anchors, struct anchor)[number];
    *node = anchor->node;
    node->place = place;
    self->weight += anchor->weight;
    if (++self->aliases > MOST_ALIASES)
        return FAULT_AT(self->error, place, "found over 1,000 aliases, expected fewer");
    return self->weight <= HEAVIEST ||
           FAULT_AT(self->error, place, "found aliases that stand for over 4 MiB, expected fewer");
}

static struct tree_node *read_node(struct yaml *self, size_t depth);

static bool read_list(struct yaml *self, struct tree_node *list, size_t depth) {
    list->kind = NODE_LIST;
    for (struct tree_node **end = &list->first; advance(self); end = &(*end)->next) {
        if (self->event.type == YAML_SEQUENCE_END_EVENT)
            return true;
        *end = read_node(self, depth + 1);
        if (!*end)
            break;
    }
    return false;
}

/* A map that is being read. */
struct entries {
    struct tree_node **end;
    struct names keys;
    struct buffer slots; /* in the order of the keys */
};

struct yaml_slot {
    struct tree_node *node;
    bool is_merged;
};

/* Of equal keys the last counts, as it does for problemtools. A merged key replaces none. */
static void add_entry(struct yaml *self, struct entries *map, struct tree_node entry,
                      bool is_merged) {
    size_t number = names_add(&map->keys, span_of(entry.name));
    if (number < BUFFER_COUNT(&map->slots, struct yaml_slot)) {
        struct yaml_slot *slot = &BUFFER_ITEMS(&map->slots, struct yaml_slot)[number];
        entry.next = slot->node->next;
        entry.is_repeated = !slot->is_merged;
        if (!is_merged) {
            *slot->node = entry;
            slot->is_merged = false;
        }
        return;
    }
    struct yaml_slot slot = {tree_new_node(self->arena, entry.kind, entry.place), is_merged};
    entry.next = NULL;
    *slot.node = entry;
    *map->end = slot.node;
    map->end = &slot.node->next;
    buffer_append(&map->slots, &slot, sizeof slot);
}

static bool read_entry(struct yaml *self, struct entries *map, size_t depth) {
    const struct tree_node *key = read_node(self, depth);
    if (key && key->kind > NODE_TEXT)
        return FAULT_AT(self->error, key->place, "found a list or a map as a key, expected text");
    struct tree_node *value = key && advance(self) ? read_node(self, depth) : NULL;
    if (!value)
        return false;
    value->name = key->text;
    value->place = key->place;
    if (strcmp(key->text, "<<") != 0) {
        add_entry(self, map, *value, false);
        return true;
    }
    /* The key "<<" brings in the keys of a map, or of each map in a list. */
    for (const struct tree_node *from = value->kind == NODE_LIST ? value->first : value; from;
         from = from->next) {
        if (from->kind != NODE_MAP)
            return FAULT_AT(self->error, from->place, "found no map after '<<', expected one");
        for (const struct tree_node *entry = from->first; entry; entry = entry->next)
            add_entry(self, map, *entry, true);
    }
    return true;
}

static bool read_map(struct yaml *self, struct tree_node *node, size_t depth) {
    struct entries map = {.end = &node->first};
    bool ok = advance(self);
    node->kind = NODE_MAP;
    while (ok && self->event.type != YAML_MAPPING_END_EVENT)
        ok = read_entry(self, &map, depth + 1) && advance(self);
    names_free(&map.keys);
    buffer_free(&map.slots);
    return ok;
}

static const char *anchor_of(const yaml_event_t *event) {
    const yaml_char_t *anchor = NULL;
    if (event->type == YAML_SCALAR_EVENT)
        anchor = event->data.scalar.anchor;
    else if (event->type == YAML_SEQUENCE_START_EVENT)
        anchor = event->data.sequence_start.anchor;
    else if (event->type == YAML_MAPPING_START_EVENT)
        anchor = event->data.mapping_start.anchor;
    return anchor ? (const char *)anchor : "";
}

/* Reads the node that the current event opens. Its anchor is known only once it is whole, so no
 * node can hold itself. */
static struct tree_node *read_node(struct yaml *self, size_t depth) {
    yaml_event_type_t type = self->event.type;
    struct span anchor_name = arena_copy(self->arena, span_of(anchor_of(&self->event)));
    struct place place = place_of(self->event.start_mark);
    struct tree_node *node = tree_new_node(self->arena, NODE_NULL, place);
    size_t earlier_weight = self->weight++;
    bool ok;
    if (type == YAML_SCALAR_EVENT)
        ok = read_scalar(self, node);
    else if (type == YAML_ALIAS_EVENT)
        ok = read_alias(self, node);
    else
        ok = tree_check_depth(depth, place, self->error) &&
             (type == YAML_MAPPING_START_EVENT ? read_map : read_list)(self, node, depth);
    if (ok && anchor_name.size > 0) {
        struct anchor anchor = {*node, self->weight - earlier_weight};
        size_t number = names_add(&self->anchor_names, anchor_name);
        if (number == BUFFER_COUNT(&self->anchors, struct anchor))
            buffer_push(&self->anchors, sizeof anchor);
        BUFFER_ITEMS(&self->anchors, struct anchor)[number] = anchor;
    }
    return ok ? node : NULL;
}

static const struct tree_node *read_stream(struct yaml *self) {
    const struct tree_node *root = tree_new_node(self->arena, NODE_NULL, (struct place){1, 1});
    for (bool has_document = false; root && advance(self);) {
        if (self->event.type == YAML_STREAM_END_EVENT)
            return root;
        if (self->event.type != YAML_DOCUMENT_START_EVENT)
            continue;
        if (has_document) {
            FAULT_AT(self->error, place_of(self->event.start_mark),
                     "found a second YAML document, expected one");
            break;
        }
        has_document = true;
        root = advance(self) ? read_node(self, 1) : NULL;
    }
    return NULL;
}

/* libyaml compares each %TAG with all before it, and copies it into each tag that uses it. */
static bool check_directives(struct span text, struct error *error) {
    enum { MOST_BYTES = 256 };
    static const char directive[] = "%TAG";
    size_t size = 0;
    struct span rest = text;
    for (const char *found; (found = memmem(rest.data, rest.size, directive, strlen(directive)));) {
        rest = span_after(rest, (size_t)(found - rest.data));
        size += span_cut(&rest, '\n').size;
        if (size > MOST_BYTES)
            return FAULT_AT(error, place_of_offset(text, (size_t)(found - text.data)),
                            "found over 256 bytes of %%TAG directives, expected fewer");
    }
    return true;
}

const struct tree_node *tree_from_yaml(struct span text, struct arena *arena, struct error *error) {
    return tree_weigh_yaml(text, arena, &(size_t){0}, error);
}

const struct tree_node *tree_weigh_yaml(struct span text, struct arena *arena, size_t *weight,
                                        struct error *error) {
    struct yaml self = {.text = text, .arena = arena, .error = error};
    if (!tree_check_size(text, error) || !check_directives(text, error))
        return NULL;
    if (!yaml_parser_initialize(&self.parser))
        out_of_memory();
    yaml_parser_set_input_string(&self.parser, (const unsigned char *)text.data, text.size);
    const struct tree_node *root = read_stream(&self);
    *weight = self.weight;
    yaml_event_delete(&self.event);
    yaml_parser_delete(&self.parser);
    names_free(&self.anchor_names);
    buffer_free(&self.anchors);
    return root;
}

#include <expat.h>

#include "support/text/tree.h"

struct open_element {
    struct tree_node *node;
    struct tree_node **end; /* of its children */
    size_t text_start;
};

struct xml {
    XML_Parser parser;
    struct arena *arena;
    struct error *error;
    bool is_stopped;    /* by us, with `error` set */
    struct buffer text; /* of the open elements, the outermost first */
    size_t depth;
    struct open_element open[1 + DEEPEST_TREE]; /* the first stands for the document */
};

static struct place place_now(const struct xml *self) {
    return (struct place){XML_GetCurrentLineNumber(self->parser),
                          XML_GetCurrentColumnNumber(self->parser) + 1};
}

static void stop(struct xml *self) {
    self->is_stopped = true;
    XML_StopParser(self->parser, XML_FALSE);
}

static struct tree_node *add_child(struct xml *self, enum node_kind kind, const char *name,
                                   const char *text) {
    struct open_element *parent = &self->open[self->depth];
    struct tree_node *node = tree_new_node(self->arena, kind, place_now(self));
    node->name = arena_copy(self->arena, span_of(name)).data;
    node->text = arena_copy(self->arena, span_of(text)).data;
    *parent->end = node;
    parent->end = &node->next;
    return node;
}

static void open_element(void *context, const char *name, const char **attributes) {
    struct xml *self = context;
    if (!tree_check_depth(self->depth + 1, place_now(self), self->error)) {
        stop(self);
        return;
    }
    struct tree_node *node = add_child(self, NODE_MAP, name, "");
    self->open[++self->depth] = (struct open_element){node, &node->first, self->text.size};
    for (; *attributes; attributes += 2)
        add_child(self, NODE_TEXT, attributes[0], attributes[1]);
}

static void close_element(void *context, const char *name) {
    (void)name;
    struct xml *self = context;
    if (self->is_stopped) /* expat still closes an empty element */
        return;
    struct open_element element = self->open[self->depth--];
    struct span text = span_trim(span_after(buffer_span(&self->text), element.text_start));
    element.node->text = arena_copy(self->arena, text).data;
    self->text.size = element.text_start;
}

static void add_text(void *context, const char *text, int size) {
    buffer_append(&((struct xml *)context)->text, text, (size_t)size);
}

/* Entities and default attributes can each repeat a small text into a huge one. Both are declared
 * only here, and no package has a use for them. */
static void open_doctype(void *context, const char *name, const char *system, const char *public,
                         int has_declarations) {
    (void)name, (void)system, (void)public;
    struct xml *self = context;
    if (!has_declarations)
        return;
    FAULT_AT(self->error, place_now(self),
             "found declarations, such as entities, in <!DOCTYPE>, expected none");
    stop(self);
}

const struct tree_node *tree_from_xml(struct span text, struct arena *arena, struct error *error) {
    if (!tree_check_size(text, error))
        return NULL;
    struct tree_node *root = NULL;
    struct xml self = {XML_ParserCreate(NULL), arena, error, .open[0].end = &root};
    if (!self.parser)
        out_of_memory();
    XML_SetUserData(self.parser, &self);
    XML_SetElementHandler(self.parser, open_element, close_element);
    XML_SetCharacterDataHandler(self.parser, add_text);
    XML_SetStartDoctypeDeclHandler(self.parser, open_doctype);
    bool ok = XML_Parse(self.parser, text.data, (int)text.size, XML_TRUE) == XML_STATUS_OK;
    enum XML_Error code = XML_GetErrorCode(self.parser);
    if (code == XML_ERROR_NO_MEMORY)
        out_of_memory();
    if (!ok && !self.is_stopped)
        FAULT_AT(error, place_now(&self), "cannot be read as XML: %s", XML_ErrorString(code));
    XML_ParserFree(self.parser);
    buffer_free(&self.text);
    return ok ? root : NULL;
}

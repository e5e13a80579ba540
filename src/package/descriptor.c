/* problem.yaml, and the two files in which DOMjudge keeps a time limit. The keys of each format
 * count in the other too, since real packages mix them. */
#include "package/reading.h"
#include "suite/layout.h"

static void read_format(struct reading *self, const struct tree_node *node) {
    const char *version = as_text(self, node);
    if (!version || span_starts_with(span_of(version), "legacy"))
        return;
    self->package->format = FORMAT_2025;
    if (!is_one_of(span_of(version), "2025-09 2025-09-draft 2023-07 2023-07-draft draft"))
        refuse_value(self, node, "a format that we know: legacy, 2023-07-draft or 2025-09");
}

/* The words of `type` or of `validation`. */
static void read_kind(struct reading *self, const struct tree_node *node, const char *known) {
    struct package *package = self->package;
    struct span words = as_words(self, node);
    package->declares_checker |= has_word(words, "custom");
    package->is_scoring |= has_word(words, "scoring");
    package->is_interactive |= has_word(words, "interactive");
    package->is_multi_pass |= has_word(words, "multi-pass");
    if (has_word(words, "submit-answer"))
        NOTE_ON(self, NOTE_FAULT, node, "problems of the type submit-answer are not supported");
    while (words.size > 0) {
        struct span word = span_cut(&words, '\0');
        if (!is_one_of(word, known))
            NOTE_ON(self, NOTE_FAULT, node, "found %s for '%s', expected one of: %s",
                    quote(word).text, node->name, known);
    }
}

static void read_limits(struct reading *self, const struct tree_node *map) {
    struct package_limits *limits = &self->package->limits;
    limits->seconds = as_number(self, tree_child(map, "time_limit"), 0);
    limits->memory_mib = as_count(self, tree_child(map, "memory"), 0);
    limits->output_mib = as_count(self, tree_child(map, "output"), 0);
}

/* --- DOMjudge --- */

/* A setting as a node, so that it is read and refused like those of problem.yaml. */
static struct tree_node setting(struct reading *self, struct span key, struct span value,
                                uint64_t line) {
    value = span_trim(value);
    if (value.size >= 2 && strchr("'\"", *value.data) && value.data[value.size - 1] == *value.data)
        value = span_trim((struct span){value.data + 1, value.size - 2});
    if (memchr(value.data, '\0', value.size))
        value = span_of("\\0");
    return (struct tree_node){NODE_TEXT, arena_copy(&self->tree, span_trim(key)).data,
                              arena_copy(&self->tree, value).data, .place = {line, 1}};
}

/* The first file that states a time limit counts. */
static void take_time_limit(struct reading *self, const struct tree_node *node) {
    double *seconds = &self->package->limits.seconds;
    double stated = *node->text ? as_number(self, node, 0) : 0;
    if (*seconds == 0)
        *seconds = stated;
}

/* Cuts a line that ends in LF, CRLF or CR off `text`. */
static struct span cut_line(struct span *text) {
    struct span line = {text->data, 0};
    while (line.size < text->size && line.data[line.size] != '\n' && line.data[line.size] != '\r')
        line.size++;
    *text = span_after(*text, line.size);
    *text = span_after(*text, span_starts_with(*text, "\r\n") ? 2 : text->size > 0);
    return line;
}

static void read_domjudge_files(struct reading *self) {
    struct span text = load_text(self, DOMJUDGE_SETTINGS);
    for (uint64_t number = 1; text.size > 0; number++) {
        struct span line = cut_line(&text);
        line = span_cut(&line, ';');
        line = span_cut(&line, '#');
        struct span key = span_cut(&line, '=');
        struct tree_node node = setting(self, key, line, number);
        if (strcmp(node.name, "timelimit") == 0)
            take_time_limit(self, &node);
    }
    text = load_text(self, DOMJUDGE_TIME_LIMIT);
    struct tree_node node = setting(self, span_of(""), span_cut(&text, '#'), 1);
    take_time_limit(self, &node);
}

void read_descriptor(struct reading *self) {
    const struct tree_node *root = load_yaml(self, ICPC_DESCRIPTOR);
    read_format(self, tree_child(root, "problem_format_version"));
    read_kind(self, tree_child(root, "type"), "pass-fail scoring interactive multi-pass");
    read_kind(self, tree_child(root, "validation"), "default custom score interactive multi-pass");
    read_limits(self, as_map(self, tree_child(root, "limits")));
    read_domjudge_files(self);
}

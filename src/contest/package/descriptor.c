/* problem.yaml, and the two files in which DOMjudge keeps a time limit. */
#include "contest/package/formats.h"

enum { FORMAT_CODE_KIB = 128 };

/* The words of `type` or of `validation`. */
void read_kind(struct reading *self, const struct tree_node *node, void *field) {
    struct package *package = field;
    bool is_type = strcmp(node->name, "type") == 0;
    const char *known = is_type ? "pass-fail scoring interactive multi-pass"
                                : "default custom score interactive multi-pass";
    struct span words = as_words(self, node);
    package->declares_checker |= has_word(words, "custom");
    package->is_scoring |= has_word(words, "scoring");
    self->checker_scores |= has_word(words, "score");
    package->is_interactive |= has_word(words, "interactive");
    package->is_multi_pass |= has_word(words, "multi-pass");
    if (has_word(words, "submit-answer"))
        NOTE_ON(self, NOTE_FAULT, node, "problems of the type submit-answer are not supported");
    if (has_word(words, "pass-fail") && has_word(words, "scoring"))
        NOTE_ON(self, NOTE_FAULT, node, "found both pass-fail and scoring, expected one of them");
    bool is_custom = span_starts_with(words, "custom") && !has_word(words, "default");
    if (!is_type &&
        (is_custom ? has_word(words, "multi-pass") : strcmp(node->text, "default") != 0))
        note_value(self, self->refusal, node, "default, or custom and then score or interactive");
    while (words.size > 0) {
        struct span word = span_cut(&words, '\0');
        if (!is_one_of(word, known))
            NOTE_ON(self, NOTE_FAULT, node, "found %s for '%s', expected one of: %s",
                    quote(word).text, node->name, known);
    }
}

void read_name(struct reading *self, const struct tree_node *node, void *field) {
    struct package *package = field;
    package->title = copy_text(self->arena, (node->first ? node->first : node)->text);
    if (node->kind == NODE_LIST)
        refuse_value(self, node, "a text, or one for each language");
    if (node->kind == NODE_TEXT && *node->text)
        buffer_printf(&self->titles, "en%c%s%c", '\0', node->text, '\0');
    for (const struct tree_node *one = node->first; one; one = one->next)
        if (one->kind != NODE_NULL)
            buffer_printf(&self->titles, "%s%c%s%c", one->name, '\0', one->text, '\0');
    if (!node->first && span_trim(span_of(node->text)).size == 0)
        note_value(self, NOTE_DOUBT, node, "the problem's name");
}

void read_margin(struct reading *self, const struct tree_node *node, void *field) {
    double margin = as_number(self, node, *(double *)field);
    if (margin < 1) /* only the newer format forbids that */
        note_value(self, self->file_format == FORMAT_LEGACY ? NOTE_DOUBT : NOTE_FAULT, node,
                   "a factor of at least 1");
    *(double *)field = margin < 1 ? 1 : margin;
}

void read_validator_flags(struct reading *self, const struct tree_node *node, void *field) {
    (void)field;
    self->validator_flags = as_words(self, node);
}

/* The specifications take any text, and both tools only this form. */
void check_uuid(struct reading *self, const struct tree_node *node, void *field) {
    (void)field;
    size_t digits = 0;
    for (const char *c = node->text; *c; c++)
        digits += *c != '-';
    if (digits != 32 || node->text[strspn(node->text, "0123456789abcdefABCDEF-")])
        note_value(self, NOTE_DOUBT, node, "a UUID of 32 hexadecimal digits");
}

void check_version(struct reading *self, const struct tree_node *node, void *field) {
    (void)field;
    struct span version = span_of(node->text);
    if (is_one_of(version, "legacy-icpc 2025-09-draft 2023-07 2023-07-draft draft"))
        note_value(self, NOTE_DOUBT, node,
                   self->is_draft
                       ? "2025-09, since BAPCtools takes no draft: 'bt upgrade' converts it"
                       : "legacy, since problemtools takes no other name for it");
    else if (!is_one_of(version, "legacy 2025-09"))
        refuse_value(self, node, "a format that we know: legacy, 2023-07-draft or 2025-09");
}

/* The rules that join several keys. */
static void check_together(struct reading *self, const struct tree_node *root) {
    struct package *package = self->package;
    struct package_limits *limits = &package->limits;
    const struct tree_node *map = as_map(self, tree_child(root, "limits"));
    const struct tree_node *node;
    double steps = limits->seconds / limits->resolution;
    double rest = steps - (double)(uint64_t)(steps + 0.5);
    if (package->format != FORMAT_LEGACY && (rest > 1e-4 || rest < -1e-4))
        NOTE_ON(self, self->refusal, tree_child(map, "time_limit"),
                "the time limit is no multiple of time_resolution, which is %g: change one of them",
                limits->resolution);
    if ((node = tree_child(map, "validation_passes")) &&
        (!package->is_multi_pass || limits->passes < 2))
        note_value(self, self->refusal, node, "at least 2, and only in a multi-pass problem");
    if (!package->is_scoring && (node = tree_child(root, "grading")))
        NOTE_ON(self, NOTE_DOUBT, node, "only a scoring problem may have this key: remove it");
    if (!package->is_scoring && self->checker_scores)
        NOTE_ON(self, NOTE_DOUBT, tree_child(root, "validation"),
                "only a scoring problem may have 'score' here: remove it, or set 'type: scoring'");
    if ((node = tree_child(root, "source_url")) && !tree_child(root, "source"))
        NOTE_ON(self, NOTE_DOUBT, node, "found no 'source' for it: add one");

    const struct tree_node *credits = tree_child(root, "credits");
    struct span license = span_of(tree_text(root, "license"));
    bool has_owner = *tree_text(root, "rights_owner");
    bool has_author = *tree_text(root, "author") || tree_child(root, "source") ||
                      (credits && (credits->kind == NODE_TEXT || tree_child(credits, "authors")));
    if (is_choice(license, "public domain") && has_owner)
        NOTE_ON(self, self->refusal, tree_child(root, "rights_owner"),
                "a problem in the public domain has no owner: remove this key");
    else if (license.size > 0 && !is_choice(license, "public domain|unknown") && !has_owner &&
             !has_author)
        NOTE_ON(self, self->refusal, tree_child(root, "license"),
                "this license needs a rights_owner, an author or a source: add one");
}

void read_descriptor(struct reading *self, const char *name) {
    struct package *package = self->package;
    const struct tree_node *root = load_yaml(self, name, FORMAT_LEGACY);
    struct span version = span_of(tree_text(root, "problem_format_version"));
    bool is_legacy = version.size == 0 || span_starts_with(version, "legacy");
    self->file_format = package->format = is_legacy ? FORMAT_LEGACY : FORMAT_2025;
    self->is_draft = !is_legacy && !span_equals(version, span_of("2025-09"));
    self->refusal = self->is_draft ? NOTE_DOUBT : NOTE_REFUSED;
    package->limits = usual_limits(FORMAT_MEMORY_MIB, FORMAT_OUTPUT_MIB);
    package->limits.code_kib = FORMAT_CODE_KIB;
    package->limits.passes = 2;
    if (is_legacy) {
        package->limits.accepted_margin = 5;
        package->limits.slow_margin = 2;
    }
    self->validator_flags = span_of("");
    if (root || !package->has_fault)
        read_keys(self, root, problem_keys, package);
    check_together(self, root);
    package->limits.passes = package->is_multi_pass ? package->limits.passes : 1;
    package->forbids_writing =
        !is_legacy && !is_one_of(span_of(tree_text(root, "allow_file_writing")), "true True TRUE");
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
    char *name = (char *)arena_copy(&self->tree, span_trim(key)).data;
    for (char *c = name; *c; c++)
        *c = to_lower(*c);
    return (struct tree_node){NODE_TEXT, name, arena_copy(&self->tree, value).data,
                              .place = {line, 1}};
}

/* The first file that states a time limit counts. */
void take_time_limit(struct reading *self, const struct tree_node *node, void *field) {
    double *seconds = &((struct package *)field)->limits.seconds;
    double stated = *node->text ? as_number(self, node, 0) : 0;
    if (*seconds == 0)
        *seconds = stated;
    else if (stated > 0 && stated != *seconds)
        NOTE_ON(self, NOTE_DOUBT, node,
                "states a time limit of %g s, but another file's %g s counts: make them agree",
                stated, *seconds);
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

void refuse_server_program(struct reading *self, const struct tree_node *node, void *field) {
    const struct package *package = field;
    if (*node->text)
        NOTE_ON(self, package->declares_checker ? NOTE_DOUBT : NOTE_FAULT, node,
                "names %s, a program on a DOMjudge server, which is not supported: make it the "
                "package's output validator",
                quote(span_of(node->text)).text);
}

void read_domjudge_settings(struct reading *self, const char *name) {
    struct span text = load_text(self, name);
    self->refusal = NOTE_DOUBT;
    for (uint64_t number = 1; text.size > 0; number++) {
        struct span line = cut_line(&text);
        line = span_cut(&line, ';');
        line = span_cut(&line, '#');
        struct span key = span_cut(&line, '=');
        struct tree_node node = setting(self, key, line, number);
        if (*node.name)
            read_keys(self, &(struct tree_node){.first = &node}, domjudge_keys, self->package);
    }
}

void read_domjudge_time_limit(struct reading *self, const char *name) {
    struct span text = load_text(self, name);
    struct tree_node node = setting(self, span_of(""), span_cut(&text, '#'), 1);
    take_time_limit(self, &node, self->package);
}

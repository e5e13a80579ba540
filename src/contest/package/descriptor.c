/* problem.yaml, and the two files in which DOMjudge keeps a time limit. The keys of each format
 * count in the other too, since real packages mix them. */
#include "contest/package/reading.h"

enum { FORMAT_CODE_KIB = 128 };

#define KEYS                                                                                       \
    "problem_format_version type name uuid version author credits source source_url license "      \
    "rights_owner embargo_until limits validation validator_flags grading scoring keywords "       \
    "languages allow_file_writing constants"
#define LIMIT_KEYS                                                                                 \
    "time_limit time_multipliers time_multiplier time_safety_margin time_resolution memory "       \
    "output code compilation_time compilation_memory validation_time validation_memory "           \
    "validation_output validation_passes"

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
    if (has_word(words, "pass-fail") && has_word(words, "scoring"))
        NOTE_ON(self, NOTE_FAULT, node, "found both pass-fail and scoring, expected one of them");
    while (words.size > 0) {
        struct span word = span_cut(&words, '\0');
        if (!is_one_of(word, known))
            NOTE_ON(self, NOTE_FAULT, node, "found %s for '%s', expected one of: %s",
                    quote(word).text, node->name, known);
    }
}

static double as_margin(struct reading *self, const struct tree_node *node, double otherwise) {
    double margin = as_number(self, node, otherwise);
    if (margin < 1)
        refuse_value(self, node, "a factor of at least 1");
    return margin < 1 ? otherwise : margin;
}

static void read_limits(struct reading *self, const struct tree_node *map) {
    struct package_limits *limits = &self->package->limits;
    bool is_legacy = self->package->format == FORMAT_LEGACY;
    limits->seconds = as_number(self, tree_child(map, "time_limit"), 0);
    limits->memory_mib = as_count(self, tree_child(map, "memory"), FORMAT_MEMORY_MIB);
    limits->output_mib = as_count(self, tree_child(map, "output"), FORMAT_OUTPUT_MIB);
    check_keys(self, map, LIMIT_KEYS);

    const struct tree_node *newer = as_map(self, tree_child(map, "time_multipliers"));
    check_keys(self, newer, "ac_to_time_limit time_limit_to_tle");
    double below = as_margin(self, tree_child(map, "time_multiplier"), is_legacy ? 5 : 2);
    double above = as_margin(self, tree_child(map, "time_safety_margin"), is_legacy ? 2 : 1.5);
    limits->accepted_margin = as_margin(self, tree_child(newer, "ac_to_time_limit"), below);
    limits->slow_margin = as_margin(self, tree_child(newer, "time_limit_to_tle"), above);
    limits->resolution = as_number(self, tree_child(map, "time_resolution"), 1);

    double steps = limits->seconds / limits->resolution;
    double rest = steps - (double)(uint64_t)(steps + 0.5);
    if (!is_legacy && (rest > 1e-6 || rest < -1e-6))
        NOTE_ON(self, NOTE_DOUBT, tree_child(map, "time_limit"),
                "the time limit is no multiple of time_resolution, which is %g: change one of them",
                limits->resolution);

    limits->build_seconds =
        as_number(self, tree_child(map, "compilation_time"), FORMAT_JURY_SECONDS);
    limits->build_memory_mib =
        as_count(self, tree_child(map, "compilation_memory"), FORMAT_MEMORY_MIB);
    limits->jury_seconds = as_number(self, tree_child(map, "validation_time"), FORMAT_JURY_SECONDS);
    limits->jury_memory_mib =
        as_count(self, tree_child(map, "validation_memory"), FORMAT_MEMORY_MIB);
    limits->jury_output_mib =
        as_count(self, tree_child(map, "validation_output"), FORMAT_OUTPUT_MIB);
    uint64_t passes = as_count(self, tree_child(map, "validation_passes"), 2);
    limits->passes = self->package->is_multi_pass ? (unsigned)passes : 1;
    self->code_kib = as_count(self, tree_child(map, "code"), FORMAT_CODE_KIB);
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

static void read_domjudge_files(struct reading *self) {
    struct span text = load_text(self, DOMJUDGE_SETTINGS);
    for (uint64_t number = 1; text.size > 0; number++) {
        struct span line = cut_line(&text);
        line = span_cut(&line, ';');
        line = span_cut(&line, '#');
        struct span key = span_cut(&line, '=');
        struct tree_node node = setting(self, key, line, number);
        if (span_equals_any_case(span_of(node.name), span_of("timelimit")))
            take_time_limit(self, &node);
        if (is_one_of(span_of(node.name), "special_compare special_run") && *node.text)
            NOTE_ON(self, self->package->declares_checker ? NOTE_DOUBT : NOTE_FAULT, &node,
                    "names %s, a program on a DOMjudge server, which is not supported: make it the "
                    "package's output validator",
                    quote(span_of(node.text)).text);
    }
    text = load_text(self, DOMJUDGE_TIME_LIMIT);
    struct tree_node node = setting(self, span_of(""), span_cut(&text, '#'), 1);
    take_time_limit(self, &node);
}

void read_descriptor(struct reading *self) {
    static const char *const statements[] = {"problem_statement/problem.", "statement/problem.",
                                             "problem.pdf", "problem.html", "problem.txt"};
    const struct tree_node *root = load_yaml(self, ICPC_DESCRIPTOR);
    const struct tree_node *format = tree_child(root, "problem_format_version");
    const char *version = as_text(self, format);
    if (version && !span_starts_with(span_of(version), "legacy")) {
        self->package->format = FORMAT_2025;
        if (!is_one_of(span_of(version), "2025-09 2025-09-draft 2023-07 2023-07-draft draft"))
            refuse_value(self, format, "a format that we know: legacy, 2023-07-draft or 2025-09");
    }
    read_kind(self, tree_child(root, "type"), "pass-fail scoring interactive multi-pass");
    read_kind(self, tree_child(root, "validation"), "default custom score interactive multi-pass");
    read_limits(self, as_map(self, tree_child(root, "limits")));
    check_keys(self, root, KEYS);
    const struct tree_node *name = tree_child(root, "name");
    if (name)
        self->package->title = copy_text(self->arena, (name->first ? name->first : name)->text);
    if (name && name->kind == NODE_LIST)
        refuse_value(self, name, "a text, or one for each language");
    self->validator_flags = as_words(self, tree_child(root, "validator_flags"));
    read_constants(self, as_map(self, tree_child(root, "constants")));
    for (size_t i = 0; i < COUNT_OF(statements); i++)
        self->package->has_statement |= files_in(self, statements[i]).count > 0;
    read_domjudge_files(self);
}

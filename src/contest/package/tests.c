/* The tests of an ICPC package, with the arguments that each inherits from the folders above it. */
#include "contest/package/reading.h"
#include "support/base/path.h"

#define TEST_KEYS                                                                                  \
    "args input_validator_args output_validator_args input_visualizer_args "                       \
    "output_visualizer_args full_feedback hint description "
#define GROUP_KEYS                                                                                 \
    TEST_KEYS "max_score score_aggregation static_validation_score static_validator_args "         \
              "require_pass on_reject grading grader_flags input_validator_flags "                 \
              "output_validator_flags accept_score reject_score range scoring"

enum purpose { TO_JUDGE, INVALID_INPUT, VALID_OUTPUT, INVALID_OUTPUT, PURPOSES };

/* The folders of data/. The names in the plural are those of the format's draft. */
static const char *const folders[PURPOSES] = {"sample secret", "invalid_input invalid_inputs",
                                              "valid_output valid_outputs",
                                              "invalid_output invalid_outputs"};
/* BAPCtools has tests of its own programs in these. */
#define OTHER_FOLDERS "bad invalid_answer invalid_answers testing_tool_test"

struct collector {
    struct reading *reading;
    enum purpose purpose;
    struct buffer tests[PURPOSES];
    struct buffer lone_answers;
};

/* --- Settings. A test that has no files holds those of a group. --- */

/* The value of the newer key, or else of the legacy one. */
static const struct tree_node *either(const struct tree_node *map, const char *newer,
                                      const char *legacy) {
    const struct tree_node *node = tree_child(map, newer);
    return node ? node : tree_child(map, legacy);
}

static const struct validator_arguments *as_validator_arguments(struct reading *self,
                                                                const struct tree_node *node) {
    if (node->kind != NODE_MAP)
        return add_validator_arguments(self, NULL, as_words(self, node), NULL);
    const struct tree_node *name = tree_child(node, "name");
    if (name && strcmp(node->name, "input_validator_flags") == 0)
        return add_validator_arguments(self, as_text(self, name),
                                       as_words(self, tree_child(node, "flags")), NULL);
    const struct validator_arguments *all = NULL;
    for (const struct tree_node *one = node->first;
         one && may_grow(self, sizeof *all + strlen(one->name)); one = one->next) {
        bool is_known = false;
        for (size_t i = 0; i < self->package->validator_count; i++)
            is_known |= names_validator(one->name, &self->package->validators[i]);
        if (!is_known)
            NOTE_ON(self, NOTE_DOUBT, one,
                    "no input validator has this name, so none gets these arguments");
        all = add_validator_arguments(self, one->name, as_words(self, one), all);
    }
    return all;
}

static struct span as_checker_arguments(struct reading *self, const struct tree_node *node) {
    if (node->kind == NODE_MAP && strcmp(node->name, "output_validator_flags") == 0) {
        if (self->package->checker_count > 1)
            NOTE_ON(self, NOTE_FAULT, node,
                    "choosing one of several output validators for a group is not supported");
        node = tree_child(node, "flags");
    }
    struct buffer list = {0};
    if (may_grow(self, self->validator_flags.size))
        buffer_add(&list, self->validator_flags);
    buffer_add(&list, as_words(self, node));
    return arena_take(self->arena, &list);
}

/* A grader makes a group's result from those of its tests, and we judge test by test. In a scoring
 * problem that costs only the scores. In another, the grader decides whether a solution passes. */
static void read_grading(struct reading *self, const struct tree_node *map, bool is_root) {
    const struct tree_node *grading = tree_child(map, "grading");
    const struct tree_node *flags = tree_child(map, "grader_flags");
    const char *kind = as_text(self, grading);
    struct span words = as_words(self, flags);
    bool is_scoring = self->package->is_scoring;
    if (kind && !is_one_of(span_of(kind), "default custom"))
        refuse_value(self, grading, "default or custom");
    else if (kind && strcmp(kind, "custom") == 0)
        NOTE_ON(self, is_scoring ? NOTE_IGNORED : NOTE_FAULT, grading,
                "custom graders are not supported: %s",
                is_scoring ? "it is not run, and each test gets its own verdict"
                           : "only the grader could say whether a solution passes");
    if (!is_scoring &&
        (has_word(words, "always_accept") || has_word(words, "accept_if_any_accepted")))
        NOTE_ON(self, NOTE_FAULT, flags,
                "groups that pass although a test fails are supported only in a scoring problem");
    self->ignores_samples |= is_root && has_word(words, "ignore_sample");
}

static void read_settings(struct reading *self, const char *file, bool is_of_group,
                          struct package_test *settings) {
    const struct tree_node *map = load_yaml(self, file);
    const struct tree_node *node;
    check_keys(self, map, is_of_group ? GROUP_KEYS : TEST_KEYS);
    if ((node = tree_child(map, "args")) != NULL)
        settings->arguments = as_words(self, node);
    if ((node = either(map, "input_validator_args", "input_validator_flags")) != NULL)
        settings->validator_arguments = as_validator_arguments(self, node);
    if ((node = either(map, "output_validator_args", "output_validator_flags")) != NULL)
        settings->checker_arguments = as_checker_arguments(self, node);
    read_grading(self, map, span_equals(path_folder(span_of(file)), span_of(ICPC_TESTS)));
}

static void read_group_settings(struct reading *self, struct span folder,
                                struct package_test *settings) {
    read_settings(self, name_to_find(self, folder, "testdata.yaml"), true, settings);
    read_settings(self, name_to_find(self, folder, "test_group.yaml"), true, settings);
}

/* --- Tests --- */

static void add_test(struct collector *collector, const struct stored_file *input, struct span stem,
                     struct package_test test) {
    struct reading *self = collector->reading;
    bool has_output = collector->purpose >= VALID_OUTPUT;
    if (find_test_file(self, name_to_find(self, stem, ".in")) != input) {
        add_note(self, NOTE_IGNORED, input->name, NULL, NOWHERE,
                 "ignored, since another input has this name but for the compression");
        return;
    }
    test.name = shown_name_of(self, input->name);
    if (!wants_test(self, test.name))
        return;
    test.key = joined(self, span_after(stem, strlen(ICPC_TESTS)), "");
    test.is_sample = span_starts_with(stem, ICPC_TESTS "sample/");
    test.input = load_test_file(self, name_to_find(self, stem, ".in"), MISSING);
    test.answer =
        load_test_file(self, name_to_find(self, stem, ".ans"), has_output ? MISSING : NULL);
    test.output =
        has_output ? load_test_file(self, name_to_find(self, stem, ".out"), MISSING) : NULL;
    struct files given = files_in(self, name_to_find(self, stem, ".files/"));
    if (given.count > 0)
        test.files = files_from(self, given, &test.file_count);
    if (!is_one_of(path_base(stem), "testdata test_group"))
        read_settings(self, name_to_find(self, stem, ".yaml"), false, &test);
    buffer_append(&collector->tests[collector->purpose], &test, sizeof test);
}

static struct span extension_of(const struct stored_file *file) {
    struct span name = path_without_compression(span_of(file->name));
    return span_after(name, path_without_extension(name).size);
}

static bool has_input(struct files files) {
    for (size_t i = 0; i < files.count; i++)
        if (span_equals_any_case(extension_of(&files.items[i]), span_of(".in")))
            return true;
    return false;
}

static void add_file(struct collector *collector, struct files child, struct span name,
                     const struct package_test *settings) {
    struct reading *self = collector->reading;
    const struct stored_file *file = child.items;
    struct span extension = extension_of(file);
    struct span stem = span_between(file->name, extension.data);
    if (!(has_input(child) || is_legal_name(name)) || !check_name(self, child, name, "test"))
        return;
    if (span_equals(extension, span_of(".in")))
        add_test(collector, file, stem, *settings);
    else if (has_input(child))
        add_note(self, NOTE_IGNORED, file->name, NULL, NOWHERE,
                 "judges ignore this test: write its ending in lower case");
    else if (collector->purpose == TO_JUDGE && span_equals(extension, span_of(".ans")) &&
             !find_test_file(self, name_to_find(self, stem, ".in")) &&
             wants_test(self, shown_name_of(self, joined(self, stem, ".in"))))
        buffer_append(&collector->lone_answers, &file, sizeof(const struct stored_file *));
}

static void add_group(struct collector *collector, struct files rest,
                      const struct package_test *inherited) {
    struct reading *self = collector->reading;
    struct span folder = {rest.items->name, rest.folder_size};
    struct package_test settings = *inherited;
    read_group_settings(self, folder, &settings);
    if (span_equals(folder, span_of(ICPC_TESTS "secret/")))
        self->package->new_test = settings;
    bool is_judged = collector->purpose == TO_JUDGE && has_input(rest);
    for (struct span name; rest.count > 0;) {
        struct files child = take_child(&rest, &name);
        if (child.folder_size == 0) {
            add_file(collector, child, name, &settings);
        } else if (!span_ends_with_any_case(name, ".files") &&
                   (is_legal_name(name) || has_input(child)) &&
                   check_name(self, child, name, "folder of tests")) {
            if (is_judged && !has_input(child))
                add_note(self, NOTE_DOUBT, path_of_child(self, child), NULL, NOWHERE,
                         "found no test in this group: add one, or remove the folder");
            add_group(collector, child, &settings);
        }
    }
}

/* Judges go through each folder in the order of its names, so a slash sorts before all else. */
static int compare_tests(const void *a, const void *b) {
    const char *first = ((const struct package_test *)a)->key;
    const char *second = ((const struct package_test *)b)->key;
    for (; *first && *first == *second; first++)
        second++;
    return (*first == '/' ? 1 : *first) - (*second == '/' ? 1 : *second);
}

void read_tests(struct reading *self) {
    struct collector collector = {.reading = self};
    struct package_test settings = {.arguments = span_of(""),
                                    .checker_arguments = self->validator_flags};
    read_group_settings(self, span_of(ICPC_TESTS), &settings);
    self->package->new_test = settings;
    struct span name;
    for (struct files rest = files_in(self, ICPC_TESTS); rest.count > 0;) {
        struct files child = take_child(&rest, &name);
        collector.purpose = 0;
        while (collector.purpose < PURPOSES && !is_one_of(name, folders[collector.purpose]))
            collector.purpose++;
        if (collector.purpose < PURPOSES) {
            if (check_name(self, child, name, "folder") && child.folder_size > 0)
                add_group(&collector, child, &settings);
        } else if (*name.data != '.' && !is_one_of(name, OTHER_FOLDERS) && has_input(child)) {
            add_note(self, NOTE_IGNORED, path_of_child(self, child), NULL, NOWHERE,
                     "judges ignore it: they run only the tests in data/sample and data/secret");
        }
    }
    struct package *package = self->package;
    struct package_tests *lists[PURPOSES] = {&package->tests, &package->invalid_inputs,
                                             &package->valid_outputs, &package->invalid_outputs};
    for (size_t i = 0; i < PURPOSES; i++) {
        lists[i]->items =
            MOVE_ITEMS(self, &collector.tests[i], struct package_test, &lists[i]->count);
        qsort((void *)lists[i]->items, lists[i]->count, sizeof(struct package_test), compare_tests);
    }
    package->lone_answers = MOVE_ITEMS(self, &collector.lone_answers, const struct stored_file *,
                                       &package->lone_answer_count);
}

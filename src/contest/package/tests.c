/* The tests of an ICPC package, with the arguments that each inherits from the folders above it. */
#include "contest/package/formats.h"
#include "support/base/path.h"

enum purpose { TO_JUDGE, INVALID_INPUT, INVALID_ANSWER, VALID_OUTPUT, INVALID_OUTPUT, PURPOSES };

/* The folders of data/. The first name of each is that of the format, and the others are older. */
static const char *const folders[PURPOSES] = {
    "sample secret", "invalid_input invalid_inputs bad", "invalid_answer invalid_answers",
    "valid_output valid_outputs", "invalid_output invalid_outputs"};

#define FLAGS_BY_NAME                                                                              \
    "problemtools and Kattis take only a text here: give all validators the same flags"

struct collector {
    struct reading *reading;
    enum purpose purpose;
    struct buffer tests[PURPOSES];
    struct buffer lone_answers;
};

/* --- Settings --- */

static const struct validator_arguments *as_arguments(struct reading *self,
                                                      const struct tree_node *node,
                                                      const struct sources *validators,
                                                      size_t count) {
    if (node->kind != NODE_MAP) {
        static const char *const grammars[] = {".ctd", ".viva"};
        const struct validator_arguments *same =
            add_validator_arguments(self, NULL, as_words(self, node), NULL);
        for (size_t i = 0; i < count && same->list.size && self->package->format == FORMAT_LEGACY;
             i++)
            if (path_has_ending(span_of(validators[i].name), grammars, COUNT_OF(grammars)))
                NOTE_ON(
                    self, NOTE_DOUBT, node,
                    "problemtools gives these to a .ctd or .viva validator too, which takes none");
        return same;
    }
    const struct tree_node *name = tree_child(node, "name");
    if (strcmp(node->name, "input_validator_flags") == 0)
        NOTE_ON(self, NOTE_DOUBT, node, FLAGS_BY_NAME);
    if (name && strcmp(node->name, "input_validator_flags") == 0)
        return add_validator_arguments(self, as_text(self, name),
                                       as_words(self, tree_child(node, "flags")), NULL);
    const struct validator_arguments *all = NULL;
    for (const struct tree_node *one = node->first;
         one && may_grow(self, sizeof *all + strlen(one->name)); one = one->next) {
        bool is_known = false;
        bool is_exact = false;
        for (size_t i = 0; i < count; i++) {
            is_known |= names_program(one->name, &validators[i]);
            is_exact |= span_equals(span_of(one->name), path_base(span_of(validators[i].name)));
        }
        if (!is_exact)
            NOTE_ON(
                self, NOTE_DOUBT, one,
                is_known
                    ? "BAPCtools finds this validator only by its name with the ending: add that"
                    : "no validator has this name, so none gets these arguments");
        all = add_validator_arguments(self, one->name, as_words(self, one), all);
    }
    return all;
}

void read_validator_arguments(struct reading *self, const struct tree_node *node, void *field) {
    *(const struct validator_arguments **)field =
        as_arguments(self, node, self->package->validators, self->package->validator_count);
}

void read_answer_validator_arguments(struct reading *self, const struct tree_node *node,
                                     void *field) {
    *(const struct validator_arguments **)field = as_arguments(
        self, node, self->package->answer_validators, self->package->answer_validator_count);
}

void read_checker_arguments(struct reading *self, const struct tree_node *node, void *field) {
    if (node->kind == NODE_MAP && strcmp(node->name, "output_validator_flags") == 0) {
        if (self->package->checker_count > 1)
            NOTE_ON(self, NOTE_FAULT, node,
                    "choosing one of several output validators for a group is not supported");
        NOTE_ON(self, NOTE_DOUBT, node, FLAGS_BY_NAME);
        node = tree_child(node, "flags");
    }
    struct buffer list = {0};
    if (may_grow(self, self->validator_flags.size))
        buffer_add(&list, self->validator_flags);
    buffer_add(&list, as_words(self, node));
    *(struct span *)field = arena_take(self->arena, &list);
}

/* `parent` is NULL for data/ itself. Only a folder whose tests are judged becomes a group. */
static struct test_folder *read_folder(struct collector *collector, struct span name,
                                       struct test_folder *parent) {
    struct reading *self = collector->reading;
    struct test_folder *folder = arena_push(self->arena, sizeof *folder);
    folder->test =
        (struct package_test){.arguments = span_of(""), .checker_arguments = self->validator_flags};
    if (parent) {
        *folder = (struct test_folder){parent->test, .stated = parent->stated};
        folder->stated.newer = (struct newer_scores){0};
    }
    read_keys(self, load_yaml(self, name_to_find(self, name, "testdata.yaml"), FORMAT_LEGACY),
              group_keys, folder);
    read_keys(self, load_yaml(self, name_to_find(self, name, GROUP_SETTINGS), FORMAT_2025),
              group_keys, folder);
    if (!parent || span_equals(name, span_of(ICPC_TESTS "secret/")))
        self->package->new_test = folder->test;
    name = span_after(name, strlen(ICPC_TESTS));
    name.size -= name.size > 0; /* its slash */
    if (collector->purpose == TO_JUDGE)
        add_group(self, &folder->group, name, parent ? &parent->group : NULL);
    return folder;
}

/* --- Tests --- */

static void add_test(struct collector *collector, const struct stored_file *input, struct span stem,
                     struct test_folder *folder) {
    struct reading *self = collector->reading;
    struct package_test test = folder->test;
    bool has_output = collector->purpose >= VALID_OUTPUT;
    if (find_test_file(self, name_to_find(self, stem, ".in")) != input) {
        add_note(self, NOTE_IGNORED, input->name, NULL, NOWHERE,
                 "ignored, since another input has this name but for the compression");
        return;
    }
    test.name = shown_name_of(self, input->name);
    test.group = collector->purpose == TO_JUDGE ? &folder->group : NULL;
    folder->test_count++;
    if (!wants_test(self, test.name)) {
        self->package->lacks_tests |= test.group != NULL;
        return;
    }
    test.key = joined(self, span_after(stem, strlen(ICPC_TESTS)), "");
    test.is_sample = span_starts_with(stem, ICPC_TESTS "sample/");
    test.input = load_test_file(self, name_to_find(self, stem, ".in"), MISSING);
    if (collector->purpose != INVALID_INPUT)
        test.answer = load_test_file(self, name_to_find(self, stem, ".ans"),
                                     collector->purpose == TO_JUDGE ? NULL : MISSING);
    bool may_show_output = collector->purpose == TO_JUDGE && self->package->format == FORMAT_2025 &&
                           takes_fixed_outputs(self->package);
    if (has_output || may_show_output)
        test.output =
            load_test_file(self, name_to_find(self, stem, ".out"), has_output ? MISSING : NULL);
    struct files given = files_in(self, name_to_find(self, stem, ".files/"));
    if (given.count > 0)
        test.files = files_from(self, given, &test.file_count);
    if (!is_one_of(path_base(stem), "testdata test_group") && find_file(self, stem, ".yaml"))
        read_keys(self, load_yaml(self, name_to_find(self, stem, ".yaml"), FORMAT_2025), test_keys,
                  &test);
    buffer_append(&collector->tests[collector->purpose], &test, sizeof test);
}

static void add_file(struct collector *collector, struct files child, struct span name,
                     struct test_folder *folder) {
    struct reading *self = collector->reading;
    const struct stored_file *file = child.items;
    struct span extension = path_extension(path_without_compression(span_of(file->name)));
    struct span stem = span_between(file->name, extension.data);
    if (!(has_input(child) || is_legal_name(name)) || !check_name(self, child, name, "test"))
        return;
    if (span_equals(extension, span_of(".in")))
        add_test(collector, file, stem, folder);
    else if (has_input(child))
        add_note(self, NOTE_IGNORED, file->name, NULL, NOWHERE,
                 "judges ignore this test: write its ending in lower case");
    else if (collector->purpose == TO_JUDGE && span_equals(extension, span_of(".ans")) &&
             !find_test_file(self, name_to_find(self, stem, ".in")) &&
             wants_test(self, shown_name_of(self, joined(self, stem, ".in")))) {
        buffer_append(&collector->lone_answers, &file, sizeof(const struct stored_file *));
        mark_seen(self, file, 1);
    }
}

static void add_folder(struct collector *collector, struct files rest, struct test_folder *parent) {
    struct reading *self = collector->reading;
    struct test_folder *folder =
        read_folder(collector, (struct span){rest.items->name, rest.folder_size}, parent);
    bool is_judged = collector->purpose == TO_JUDGE && has_input(rest);
    for (struct span name; rest.count > 0;) {
        struct files child = take_child(&rest, &name);
        if (child.folder_size == 0) {
            add_file(collector, child, name, folder);
        } else if (!span_ends_with_any_case(name, ".files") &&
                   (is_legal_name(name) || has_input(child)) &&
                   check_name(self, child, name, "folder of tests")) {
            if (is_judged && !has_input(child))
                add_note(self, NOTE_DOUBT, path_of_child(self, child), NULL, NOWHERE,
                         "found no test in this group: add one, or remove the folder");
            add_folder(collector, child, folder);
        }
    }
    parent->test_count += folder->test_count;
}

/* Judges go through each folder in the order of its names, so a slash sorts before all else. */
static int compare_tests(const void *a, const void *b) {
    const char *first = ((const struct package_test *)a)->key;
    const char *second = ((const struct package_test *)b)->key;
    for (; *first && *first == *second; first++)
        second++;
    return (*first == '/' ? 1 : *first) - (*second == '/' ? 1 : *second);
}

void read_tests(struct reading *self, const char *folder) {
    struct collector collector = {.reading = self};
    struct test_folder *top = read_folder(&collector, span_of(folder), NULL);
    struct span name;
    for (struct files rest = files_in(self, folder); rest.count > 0;) {
        struct files child = take_child(&rest, &name);
        collector.purpose = 0;
        while (collector.purpose < PURPOSES && !is_one_of(name, folders[collector.purpose]))
            collector.purpose++;
        if (collector.purpose < PURPOSES) {
            if (check_name(self, child, name, "folder") && child.folder_size > 0)
                add_folder(&collector, child, top);
        } else if (*name.data != '.' && !is_one_of(name, "testing_tool_test") && has_input(child)) {
            add_note(self, NOTE_IGNORED, path_of_child(self, child), NULL, NOWHERE,
                     "judges ignore it: they run only the tests in data/sample and data/secret");
        }
    }
    struct package *package = self->package;
    struct package_tests *lists[PURPOSES] = {&package->tests, &package->invalid_inputs,
                                             &package->invalid_answers, &package->valid_outputs,
                                             &package->invalid_outputs};
    for (size_t i = 0; i < PURPOSES; i++) {
        lists[i]->items =
            MOVE_ITEMS(self, &collector.tests[i], struct package_test, &lists[i]->count);
        qsort((void *)lists[i]->items, lists[i]->count, sizeof(struct package_test), compare_tests);
    }
    package->lone_answers = MOVE_ITEMS(self, &collector.lone_answers, const struct stored_file *,
                                       &package->lone_answer_count);
    score_icpc_tests(self);
}

/* problem.xml, the descriptor of a Polygon package. */
#include "contest/package/reading.h"
#include "support/base/path.h"

enum {
    MIB = 1 << 20,
    POLYGON_MEMORY_MIB = 256, /* Polygon's default for a new problem */
    POLYGON_OUTPUT_MIB = 256, /* Polygon states none, and ICPC's 8 MiB would fail real packages */
    /* Each of these is far beyond what Polygon writes. */
    MOST_TESTS = 10000,
    MOST_RESOURCES = 100,
    LONGEST_PATTERN = 200,
};

/* --- Programs --- */

/* The file at the node's `path`, as a program sees it in its folder. */
static struct stored_file file_at(struct reading *self, const struct tree_node *node) {
    struct span path = arena_copy(self->arena, span_of(tree_text(node, "path")));
    const struct stored_file *found = package_file(self->package, path);
    struct stored_file file = found ? *found : (struct stored_file){.fault = MISSING};
    file.name = path_base(path).data;
    return file;
}

/* The resources that a program may include or import, such as testlib.h. The others are sources of
 * generators, and parts of the statement. */
static void add_resources(struct reading *self, const struct tree_node *root,
                          struct buffer *files) {
    const struct tree_node *resources = tree_child(tree_child(root, "files"), "resources");
    for (const struct tree_node *node = tree_child(resources, "file"); node;
         node = tree_next_alike(node)) {
        struct stored_file file = file_at(self, node);
        struct span name = span_of(file.name);
        if (tree_child(node, "assets"))
            NOTE_ON(self, NOTE_FAULT, node,
                    "found the grader %s, which is built with each solution: that is not supported",
                    quote(name).text);
        if (!file.fault && is_one_of(span_after(name, path_without_extension(name).size),
                                     ".h .hh .hpp .inc .pas .py"))
            buffer_append(files, &file, sizeof file);
    }
    if (BUFFER_COUNT(files, struct stored_file) > MOST_RESOURCES) {
        NOTE_ON(self, NOTE_FAULT, resources, "found over %d resources, expected fewer",
                MOST_RESOURCES);
        files->size = 0;
    }
}

/* Its own source is the first of its files. */
static struct sources program_at(struct reading *self, const struct tree_node *node,
                                 const struct buffer *resources) {
    const struct tree_node *source = tree_child(node, "source");
    struct stored_file own = file_at(self, source);
    if (!*own.name || is_one_of(span_of(own.name), ". .."))
        refuse_value(self, node, "a <source> with the path of a file");
    struct buffer files = {0};
    buffer_append(&files, &own, sizeof own);
    for (size_t i = 0; i < BUFFER_COUNT(resources, struct stored_file); i++) {
        const struct stored_file *resource = &BUFFER_ITEMS(resources, struct stored_file)[i];
        if (strcmp(resource->name, own.name) != 0)
            buffer_append(&files, resource, sizeof *resource);
    }
    struct sources sources = {shown_name_of(self, tree_text(source, "path")),
                              .own_name = self->origin->own_name};
    const char *type = tree_text(source, "type");
    sources.files = MOVE_ITEMS(self, &files, struct stored_file, &sources.file_count);
    sources.language = *type ? copy_text(self->arena, type) : NULL;
    return sources;
}

/* `first`, and its siblings of the same name. */
static const struct sources *programs_from(struct reading *self, const struct tree_node *first,
                                           const struct buffer *resources, size_t *count) {
    struct buffer programs = {0};
    for (const struct tree_node *node = first; node; node = tree_next_alike(node)) {
        struct sources sources = program_at(self, node, resources);
        buffer_append(&programs, &sources, sizeof sources);
    }
    return MOVE_ITEMS(self, &programs, struct sources, count);
}

static void read_solutions(struct reading *self, const struct tree_node *solutions) {
    enum { TOO_LARGE = VERDICT_BIT(VERDICT_MEMORY_LIMIT) };
    static const struct {
        const char *tags;
        struct rule rule;
    } kinds[] = {
        {"main accepted", {NULL, PASSED, 0, NULL, "ok"}},
        {"wrong-answer presentation-error", {NULL, PASSED | WRONG, WRONG, NULL, "wrong-answer"}},
        {"time-limit-exceeded", {NULL, PASSED | TOO_SLOW, TOO_SLOW, NULL, "time-limit"}},
        {"time-limit-exceeded-or-accepted", {NULL, PASSED | TOO_SLOW, 0, NULL, "ok or time-limit"}},
        {"time-limit-exceeded-or-memory-limit-exceeded",
         {NULL, PASSED | TOO_SLOW | TOO_LARGE, TOO_SLOW | TOO_LARGE, NULL,
          "time-limit or memory-limit"}},
        {"memory-limit-exceeded", {NULL, PASSED | TOO_LARGE, TOO_LARGE, NULL, "memory-limit"}},
        {"rejected", {NULL, PASSED | REJECTED, REJECTED, NULL, "a failure on some test"}},
    };
    struct buffer list = {0};
    for (const struct tree_node *node = tree_child(solutions, "solution"); node;
         node = tree_next_alike(node)) {
        struct span tag = span_of(tree_text(node, "tag"));
        size_t i = 0;
        while (i < COUNT_OF(kinds) && !is_one_of(tag, kinds[i].tags))
            i++;
        if (i == COUNT_OF(kinds)) { /* such as "failed", which is meant to break the checker */
            add_note(self, is_one_of(tag, "do-not-run") ? NOTE_INFO : NOTE_IGNORED,
                     tree_text(tree_child(node, "source"), "path"), "tag", NOWHERE,
                     "not judged, since we expect no verdict from the tag %s", quote(tag).text);
            continue;
        }
        struct package_solution solution = {program_at(self, node, &(struct buffer){0}),
                                            expectation_of_rules(&kinds[i].rule, 1, true)};
        buffer_append(&list, &solution, sizeof solution);
    }
    self->package->solutions =
        MOVE_ITEMS(self, &list, struct package_solution, &self->package->solution_count);
}

/* --- Tests --- */

/* A pattern such as "tests/%02d", taken apart. */
struct pattern {
    struct span start;
    int width;
    const char *end; /* NULL if the pattern is faulty or missing */
};

static struct pattern pattern_of(struct reading *self, const struct tree_node *set,
                                 const char *name) {
    const struct tree_node *node = tree_child(set, name);
    const char *text = node ? node->text : "";
    const char *percent = strchrnul(text, '%');
    const char *end = percent + (*percent != '\0');
    int width = 0;
    if (end[0] == '0' && is_digit(end[1])) {
        width = end[1] - '0';
        end += 2;
    }
    if (*end == 'd' && !strchr(end, '%') && strlen(text) <= LONGEST_PATTERN)
        return (struct pattern){span_between(text, percent), width, end + 1};
    add_note(self, NOTE_FAULT, self->file, name, node ? node->place : set->place,
             "found %s for <%s>, expected a path with one number, such as tests/%%02d",
             quote(span_of(text)).text, name);
    return (struct pattern){0};
}

static const char *name_by(struct reading *self, struct pattern pattern, unsigned number) {
    return arena_printf(self->arena, "%.*s%0*u%s", (int)pattern.start.size, pattern.start.data,
                        pattern.width, number, pattern.end);
}

/* The settings of a test. `node` is its <test>, or NULL. */
static struct package_test settings_of(struct reading *self, const struct tree_node *node,
                                       const char *testset) {
    const char *const words[] = {"--testset", testset, "--group", tree_text(node, "group")};
    struct buffer list = {0};
    for (size_t i = 0; i < COUNT_OF(words); i += 2)
        if (*words[i + 1])
            buffer_printf(&list, "%s%c%.*s%c", words[i], '\0', LONGEST_PATTERN, words[i + 1], '\0');
    return (struct package_test){.is_sample = strcmp(tree_text(node, "sample"), "true") == 0,
                                 .arguments = span_of(""),
                                 .checker_arguments = span_of(""),
                                 .validator_arguments = add_validator_arguments(
                                     self, NULL, arena_take(self->arena, &list), NULL)};
}

/* Sets the test's name and key, and returns whether the user has selected it. */
static bool name_if_wanted(struct reading *self, struct package_test *test, struct pattern inputs,
                           unsigned number) {
    const char *name = name_by(self, inputs, number);
    const struct stored_file *file = find_test_file(self, name);
    test->name = shown_name_of(self, file ? file->name : name);
    test->key = arena_printf(self->arena, "%s/%s", test->is_sample ? "sample" : "secret",
                             path_base(span_of(name)).data);
    return wants_test(self, test->name);
}

static void read_main_tests(struct reading *self, const struct tree_node *set) {
    const char *name = tree_text(set, "name");
    struct pattern inputs = pattern_of(self, set, "input-path-pattern");
    struct pattern answers = pattern_of(self, set, "answer-path-pattern");
    const struct tree_node *stated =
        inputs.end && answers.end ? tree_child(set, "test-count") : NULL;
    uint64_t count = 0;
    if (stated && !(span_to_number(span_of(stated->text), &count) && count <= MOST_TESTS)) {
        refuse_value(self, stated, "a number up to 10,000");
        count = 0;
    }
    const struct tree_node *node = tree_child(tree_child(set, "tests"), "test");
    struct buffer tests = {0};
    for (unsigned number = 1; number <= count;
         number++, node = node ? tree_next_alike(node) : NULL) {
        struct package_test test = settings_of(self, node, name);
        self->package->is_scoring |= strtod(tree_text(node, "points"), NULL) > 0;
        if (!name_if_wanted(self, &test, inputs, number))
            continue;
        test.input = load_test_file(
            self, name_by(self, inputs, number),
            MISSING ": a standard Polygon package lacks generated tests, a full one has them");
        test.answer = load_test_file(self, name_by(self, answers, number), NULL);
        buffer_append(&tests, &test, sizeof test);
    }
    if (node && count > 0)
        NOTE_ON(self, NOTE_IGNORED, node,
                "judges ignore this test and those after it, since <test-count> is %u",
                (unsigned)count);
    struct package_tests *all = &self->package->tests;
    all->items = MOVE_ITEMS(self, &tests, struct package_test, &all->count);
    self->package->new_test = settings_of(self, NULL, name);
}

/* The tests of a validator or a checker that are to get one of the `verdicts`. */
static void read_jury_tests(struct reading *self, const struct tree_node *program,
                            const char *verdicts, struct package_tests *out) {
    struct buffer tests = {0};
    const struct tree_node *set = tree_child(program, "testset");
    bool has_output = tree_child(set, "output-path-pattern") != NULL;
    unsigned number = 1;
    for (const struct tree_node *node = tree_child(tree_child(set, "tests"), "test");
         node && number <= MOST_TESTS; node = tree_next_alike(node), number++) {
        if (!is_one_of(span_of(tree_text(node, "verdict")), verdicts))
            continue;
        struct pattern inputs = pattern_of(self, set, "input-path-pattern");
        struct pattern outputs = has_output ? pattern_of(self, set, "output-path-pattern") : inputs;
        struct pattern answers = has_output ? pattern_of(self, set, "answer-path-pattern") : inputs;
        struct package_test test = settings_of(self, node, tree_text(node, "testset"));
        if (!inputs.end || !outputs.end || !answers.end ||
            !name_if_wanted(self, &test, inputs, number))
            continue;
        test.input = load_test_file(self, name_by(self, inputs, number), MISSING);
        if (has_output) {
            test.output = load_test_file(self, name_by(self, outputs, number), MISSING);
            test.answer = load_test_file(self, name_by(self, answers, number), MISSING);
        }
        buffer_append(&tests, &test, sizeof test);
    }
    out->items = MOVE_ITEMS(self, &tests, struct package_test, &out->count);
}

/* --- The whole --- */

/* The number in `node` divided by `unit`, or 0. */
static double as_amount(struct reading *self, const struct tree_node *node, uint64_t unit) {
    uint64_t number;
    if (node && span_to_number(span_of(node->text), &number) && number > 0 &&
        number / unit <= LARGEST_NUMBER)
        return (double)number / (double)unit;
    if (node)
        refuse_value(self, node, unit == MIB ? "a number of bytes" : "a number of milliseconds");
    return 0;
}

static const char *as_file_name(struct reading *self, const struct tree_node *node) {
    struct span name = span_of(node ? node->text : "");
    if (name.size == 0 || is_one_of(name, "stdin stdout"))
        return NULL;
    if (is_legal_name(name))
        return arena_copy(self->arena, name).data;
    refuse_value(self, node, "the name of a file");
    return NULL;
}

static void read_judging(struct reading *self, const struct tree_node *root) {
    struct package *package = self->package;
    const struct tree_node *judging = tree_child(root, "judging");
    const struct tree_node *set = polygon_testset(root);
    double mib = as_amount(self, tree_child(set, "memory-limit"), MIB);
    package->limits = (struct package_limits){
        .seconds = as_amount(self, tree_child(set, "time-limit"), 1000),
        .memory_mib = mib > 0 ? (uint64_t)mib + ((double)(uint64_t)mib < mib) : POLYGON_MEMORY_MIB,
        .output_mib = POLYGON_OUTPUT_MIB,
        .accepted_margin = 2,
        .slow_margin = 1.5,
        .resolution = 1,
        .build_seconds = FORMAT_JURY_SECONDS,
        .build_memory_mib = FORMAT_MEMORY_MIB,
        .jury_seconds = FORMAT_JURY_SECONDS,
        .jury_memory_mib = FORMAT_MEMORY_MIB,
        .jury_output_mib = POLYGON_OUTPUT_MIB,
        .passes = 1};
    package->input_file = as_file_name(self, tree_child(judging, "input-file"));
    package->output_file = as_file_name(self, tree_child(judging, "output-file"));
    const struct tree_node *runs = tree_child(judging, "run-count");
    if (as_count(self, runs, 1) > 1)
        NOTE_ON(self, NOTE_FAULT, runs,
                "running a solution twice on a test, as Polygon does, is not supported");
    if (root && !set)
        NOTE_ON(self, NOTE_FAULT, root, "found no <testset> in <judging>, expected Polygon's");
    for (const struct tree_node *other = tree_child(judging, "testset"); other;
         other = tree_next_alike(other))
        if (other != set)
            NOTE_ON(self, NOTE_INFO, other, "only the testset %s is judged",
                    quote(span_of(tree_text(set, "name"))).text);
    if (set)
        read_main_tests(self, set);
}

void read_polygon(struct reading *self) {
    struct package *package = self->package;
    const struct tree_node *root = load_xml(self, POLYGON_DESCRIPTOR);
    const struct tree_node *assets = tree_child(root, "assets");
    const struct tree_node *checker = tree_child(assets, "checker");
    const struct tree_node *validator = tree_child(tree_child(assets, "validators"), "validator");
    if (!validator) /* as older packages have it */
        validator = tree_child(assets, "validator");
    package->format = FORMAT_POLYGON;
    package->has_statement = tree_child(tree_child(root, "statements"), "statement") != NULL;
    read_judging(self, root);
    read_jury_tests(self, validator, "invalid", &package->invalid_inputs);
    read_jury_tests(self, checker, "ok", &package->valid_outputs);
    read_jury_tests(self, checker, "wrong-answer presentation-error", &package->invalid_outputs);

    AUTO_FREE(buffer) resources = {0};
    add_resources(self, root, &resources);
    package->checkers = programs_from(self, checker, &resources, &package->checker_count);
    package->validators = programs_from(self, validator, &resources, &package->validator_count);
    const struct tree_node *interactor = tree_child(assets, "interactor");
    package->interactor =
        interactor ? programs_from(self, interactor, &resources, &(size_t){0}) : NULL;
    package->is_interactive = interactor != NULL;
    read_solutions(self, tree_child(assets, "solutions"));
}

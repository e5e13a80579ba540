/* The tests of a Polygon package: those that it holds, and the recipes of those that it does not.
 */
#include "contest/package/formats.h"

#include "support/base/path.h"
#include "support/proc/launch.h"

enum { MOST_TESTS = 10000, LONGEST_PATTERN = 200 }; /* far beyond what Polygon writes */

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

/* --- Line ends --- */

/* It stops at the first carriage return. */
static bool find_return(void *is_found, struct span bytes, struct error *error) {
    (void)error;
    *(bool *)is_found = memchr(bytes.data, '\r', bytes.size) != NULL;
    return !*(bool *)is_found;
}

bool append_without_returns(struct spool *out, struct content text, struct error *error) {
    AUTO_CLOSE(reader) reader = {0};
    AUTO_FREE(buffer) lines = {0};
    reader_open(&reader, content_open(text, error), false);
    bool ok = reader.source != NULL;
    for (struct span rest; ok && (rest = reader_peek(&reader, 2)).size > 0; lines.size = 0) {
        rest.size -=
            rest.size > 1 && rest.data[rest.size - 1] == '\r'; /* its line feed may follow */
        reader.next += rest.size;
        for (const char *end; (end = memmem(rest.data, rest.size, "\r\n", 2));) {
            buffer_add(&lines, span_between(rest.data, end));
            rest = span_after(rest, (size_t)(end + 1 - rest.data));
        }
        buffer_add(&lines, rest);
        ok = spool_append(out, buffer_span(&lines), error);
    }
    return ok && reader_check(&reader, error);
}

/* Polygon runs programs on Windows, where they read CRLF as a line feed. So they get that here. */
static const struct stored_file *load_file(struct reading *self, const char *name,
                                           const char *why_missing) {
    const struct stored_file *file = load_test_file(self, name, why_missing);
    bool has_return = false;
    struct error error;
    if (file && !file->fault) /* whoever reads it next will meet any fault again */
        (void)content_pour(file->content, find_return, &has_return, &error);
    if (!has_return)
        return file;
    struct spool *store = self->origin->store;
    uint64_t start = spool_whole(store).size;
    bool ok = append_without_returns(store, file->content, &error);
    struct stored_file *plain = arena_push(self->arena, sizeof *plain);
    *plain =
        (struct stored_file){file->name,
                             {.spool = store, .extent = {start, spool_whole(store).size - start}},
                             .fault = ok ? NULL : copy_text(self->arena, error.text),
                             .original = &file->content};
    if (!ok && error.kind != ERROR_FAULT)
        self->failure = error;
    return plain;
}

/* --- Recipes --- */

static struct stored_file *file_to_make(struct reading *self, const char *name) {
    struct stored_file *file = arena_push(self->arena, sizeof *file);
    *file = (struct stored_file){name, .fault = MISSING};
    return file;
}

/* Its first word names the generator. Double quotes keep the spaces in an argument. */
static void take_command(struct reading *self, struct test_recipe *recipe, const char *command) {
    const struct package *package = self->package;
    struct buffer words = {0};
    bool is_quoted = false;
    for (const char *c = command; *c; c++) {
        is_quoted ^= *c == '"';
        if (*c != '"' && (is_quoted || !is_space(*c)))
            buffer_putc(&words, *c);
        if (!c[1] ? !is_space(*c) : !is_quoted && !is_space(*c) && is_space(c[1]))
            buffer_putc(&words, '\0');
    }
    recipe->command = copy_text(self->arena, command);
    recipe->arguments = arena_take(self->arena, &words);
    const char *name = span_cut(&recipe->arguments, '\0').data;
    recipe->generator = NOT_FOUND;
    for (size_t i = 0; i < package->generator_count; i++)
        if (names_program(name, &package->generators[i]))
            recipe->generator = i;
}

static void load_or_plan(struct reading *self, struct package_test *test,
                         const struct tree_node *node, const char *input, const char *answer) {
    const struct package *package = self->package;
    struct test_recipe recipe = {0};
    const char *command = tree_text(node, "cmd");
    if (!find_test_file(self, input) && *command &&
        strcmp(tree_text(node, "method"), "manual") != 0) {
        test->input = recipe.input = file_to_make(self, input);
        take_command(self, &recipe, command);
        if (tree_child(node, "from-file"))
            recipe.file = copy_text(self->arena, tree_text(node, "from-file"));
        if (recipe.file && !is_legal_name(span_of(recipe.file)))
            refuse_value(self, tree_child(node, "from-file"), "the name of a file");
    } else {
        test->input = load_file(self, input, MISSING);
    }
    test->answer = load_file(self, answer, NULL);
    if (!test->answer && package->main_solution && (recipe.input || !test->input->fault))
        test->answer = recipe.answer = file_to_make(self, answer);
    if (recipe.input || recipe.answer)
        test->recipe = memcpy(arena_push(self->arena, sizeof recipe), &recipe, sizeof recipe);
}

/* --- The sets of tests --- */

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

void read_polygon_tests(struct reading *self, const struct tree_node *set) {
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
        add_to_polygon_group(self, &test, node);
        if (!name_if_wanted(self, &test, inputs, number)) {
            self->package->lacks_tests = true;
            continue;
        }
        load_or_plan(self, &test, node, name_by(self, inputs, number),
                     name_by(self, answers, number));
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

void read_jury_tests(struct reading *self, const struct tree_node *program, const char *verdicts,
                     struct package_tests *out) {
    struct buffer tests = {0};
    const struct tree_node *set = tree_child(program, "testset");
    bool has_output = strcmp(program ? program->name : "", "checker") == 0;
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
        test.input = load_file(self, name_by(self, inputs, number), MISSING);
        if (has_output) {
            test.output = load_file(self, name_by(self, outputs, number), MISSING);
            test.answer = load_file(self, name_by(self, answers, number), MISSING);
        }
        buffer_append(&tests, &test, sizeof test);
    }
    out->items = MOVE_ITEMS(self, &tests, struct package_test, &out->count);
}

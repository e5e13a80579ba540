/* problem.xml, the descriptor of a Polygon package. */
#include "contest/package/formats.h"
#include "support/base/path.h"

enum {
    MIB = 1 << 20,
    POLYGON_MEMORY_MIB = 256, /* Polygon's default for a new problem */
    POLYGON_OUTPUT_MIB = 256, /* Polygon states none, and ICPC's 8 MiB would fail real packages */
    MOST_RESOURCES = 100,     /* far beyond what Polygon writes */
};

/* --- Programs --- */

void check_path(struct reading *self, const struct tree_node *node, void *field) {
    (void)field;
    const struct stored_file *file = package_file(self->package, span_of(node->text));
    mark_seen(self, file, file != NULL);
    if (!file && !span_contains(span_of(node->text), "/.")) /* copies leave hidden folders out */
        add_note(self, NOTE_DOUBT, node->text, NULL, NOWHERE, "problem.xml names it, but " MISSING);
}

/* The file at the node's `path`, as a program sees it in its folder. */
static struct stored_file file_at(struct reading *self, const struct tree_node *node) {
    struct span path = arena_copy(self->arena, span_of(tree_text(node, "path")));
    const struct stored_file *found = package_file(self->package, path);
    struct stored_file file = found ? *found : (struct stored_file){.fault = MISSING};
    file.name = path_base(path).data;
    return file;
}

/* Every resource lies beside the sources of the jury, as testlib.h does. */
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
        if (!file.fault)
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
                              .own_name = self->origin->own_name, .is_of_package = true};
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
        {"main accepted", {NULL, PASSED, 0, .wanted = "ok"}},
        {"wrong-answer presentation-error",
         {NULL, PASSED | WRONG, WRONG, .wanted = "wrong-answer"}},
        {"time-limit-exceeded", {NULL, PASSED | TOO_SLOW, TOO_SLOW, .wanted = "time-limit"}},
        {"time-limit-exceeded-or-accepted",
         {NULL, PASSED | TOO_SLOW, 0, .wanted = "ok or time-limit"}},
        {"time-limit-exceeded-or-memory-limit-exceeded",
         {NULL, PASSED | TOO_SLOW | TOO_LARGE, TOO_SLOW | TOO_LARGE,
          .wanted = "time-limit or memory-limit"}},
        {"memory-limit-exceeded", {NULL, PASSED | TOO_LARGE, TOO_LARGE, .wanted = "memory-limit"}},
        {"rejected", {NULL, PASSED | REJECTED, REJECTED, .wanted = "a failure on some test"}},
    };
    struct buffer list = {0};
    for (const struct tree_node *node = tree_child(solutions, "solution"); node;
         node = tree_next_alike(node)) {
        struct span tag = span_of(tree_text(node, "tag"));
        size_t i = 0;
        while (i < COUNT_OF(kinds) && !is_one_of(tag, kinds[i].tags))
            i++;
        if (i == COUNT_OF(kinds)) { /* such as "failed", which is meant to break the checker */
            add_note(self, is_one_of(tag, "do-not-run") ? NOTE_UNCHECKED : NOTE_UNSUPPORTED,
                     tree_text(tree_child(node, "source"), "path"), "tag", NOWHERE,
                     "not judged, since we expect no verdict from the tag %s", quote(tag).text);
            continue;
        }
        struct package_solution solution = {program_at(self, node, &(struct buffer){0}),
                                            expectation_of_rules(&kinds[i].rule, 1, true)};
        buffer_append(&list, &solution, sizeof solution);
        if (is_one_of(tag, "main") && self->package->main_solution)
            NOTE_ON(self, NOTE_DOUBT, node, "found a second main solution: tag it accepted");
        else if (is_one_of(tag, "main"))
            self->package->main_solution = memcpy(arena_push(self->arena, sizeof solution.sources),
                                                  &solution.sources, sizeof solution.sources);
    }
    self->package->solutions =
        MOVE_ITEMS(self, &list, struct package_solution, &self->package->solution_count);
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
    uint64_t whole_mib = (uint64_t)mib + ((double)(uint64_t)mib < mib);
    package->limits = usual_limits(mib > 0 ? whole_mib : POLYGON_MEMORY_MIB, POLYGON_OUTPUT_MIB);
    package->limits.seconds = as_amount(self, tree_child(set, "time-limit"), 1000);
    package->input_file = as_file_name(self, tree_child(judging, "input-file"));
    package->output_file = as_file_name(self, tree_child(judging, "output-file"));
    if (package->is_interactive) /* they are the interactor's, and the solution talks to that */
        package->input_file = package->output_file = NULL;
    const struct tree_node *runs = tree_child(judging, "run-count");
    if (as_count(self, runs, 1) > 1)
        NOTE_ON(self, NOTE_FAULT, runs,
                "running a solution twice on a test, as Polygon does, is not supported");
    if (root && !set)
        NOTE_ON(self, NOTE_FAULT, root, "found no <testset> in <judging>, expected Polygon's");
    for (const struct tree_node *other = tree_child(judging, "testset"); other;
         other = tree_next_alike(other))
        if (other != set)
            add_note(self, NOTE_UNSUPPORTED, self->file, tree_text(other, "name"), other->place,
                     "the testset %s is not judged or checked, only %s",
                     quote(span_of(tree_text(other, "name"))).text,
                     quote(span_of(tree_text(set, "name"))).text);
    if (!set)
        return;
    declare_polygon_groups(self, set);
    read_polygon_tests(self, set);
    score_polygon_tests(self, judging, set);
}

/* Polygon exports no package without these. */
static void note_missing_parts(struct reading *self, const struct tree_node *root) {
    const struct package *package = self->package;
    const struct {
        const char *key;
        bool is_there;
    } parts[] = {{"statement", tree_child(tree_child(root, "statements"), "statement") != NULL},
                 {"time-limit", package->limits.seconds > 0},
                 {"checker", package->checker_count > 0},
                 {"main solution", package->main_solution || package->solution_count == 0}};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if (!parts[i].is_there)
            add_note(self, NOTE_DOUBT, self->file, parts[i].key, NOWHERE, "found no %s: add one",
                     parts[i].key);
}

void read_polygon(struct reading *self, const char *name) {
    struct package *package = self->package;
    const struct tree_node *root = load_xml(self, name);
    const struct tree_node *assets = tree_child(root, "assets");
    const struct tree_node *checker = tree_child(assets, "checker");
    const struct tree_node *validator = tree_child(tree_child(assets, "validators"), "validator");
    if (!validator) /* as older packages have it */
        validator = tree_child(assets, "validator");
    package->format = FORMAT_POLYGON;
    read_keys(self, root, polygon_keys, package);

    AUTO_FREE(buffer) resources = {0};
    add_resources(self, root, &resources);
    package->checkers = programs_from(self, checker, &resources, &package->checker_count);
    package->validators = programs_from(self, validator, &resources, &package->validator_count);
    const struct tree_node *interactor = tree_child(assets, "interactor");
    package->interactor =
        interactor ? programs_from(self, interactor, &resources, &(size_t){0}) : NULL;
    package->is_interactive = interactor != NULL;
    const struct tree_node *executables = tree_child(tree_child(root, "files"), "executables");
    package->generators = programs_from(self, tree_child(executables, "executable"), &resources,
                                        &package->generator_count);
    read_solutions(self, tree_child(assets, "solutions"));

    read_judging(self, root);
    read_jury_tests(self, validator, "valid", &package->valid_inputs);
    read_jury_tests(self, validator, "invalid", &package->invalid_inputs);
    read_jury_tests(self, checker, "ok", &package->valid_outputs);
    read_jury_tests(self, checker, "wrong-answer presentation-error", &package->invalid_outputs);
    struct package_tests crashing;
    read_jury_tests(self, checker, "crashed", &crashing);
    for (size_t i = 0; i < crashing.count; i++)
        add_note(self, NOTE_UNCHECKED, crashing.items[i].output->name, NULL, NOWHERE,
                 "not checked, since the checker is meant to give no verdict on it");
    if (self->origin->inspects && !package->has_fault)
        note_missing_parts(self, root);
}

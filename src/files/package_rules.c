#include "files/package_rules.h"

#include <inttypes.h>
#include <stdio.h>

#include "support/base/path.h"
#include "support/text/escape.h"

enum { WIDEST_TEST_NUMBER = 4 };

/* A folder that holds no tests if it stands in a package: beside tests/ for Polygon, and otherwise
 * beside problem.yaml. */
struct side_folder {
    const char *name;
    bool is_polygon;
    bool has_programs;
    bool is_reserved; /* pack renames a test in it. That cannot change: users store the names. */
};

static const struct side_folder side_folders[] = {
    {"files/", .is_polygon = true, .has_programs = true, .is_reserved = true},
    {"stresses/", .is_polygon = true, .is_reserved = true},
    {"statements/", .is_polygon = true, .is_reserved = true},
    {"statement-sections/", .is_polygon = true, .is_reserved = true},
    {"attachments/", .is_reserved = true},
    {"input_validators/", .has_programs = true, .is_reserved = true},
    {"output_validators/", .has_programs = true, .is_reserved = true},
    {"problem_statement/", .is_reserved = true},
    {"submissions/", .has_programs = true, .is_reserved = true},
    {"answer_validators/", .has_programs = true},
    {.name = ICPC_TESTS "bad/"},
    {"generators/", .has_programs = true},
    {"graders/", .has_programs = true},
    {"include/", .has_programs = true},
    {"input_format_validators/", .has_programs = true},
    {.name = "input_visualizer/"},
    {"output_validator/", .has_programs = true},
    {.name = "output_visualizer/"},
    {.name = "problem_slide/"},
    {.name = "solution/"},
    {.name = "statement/"},
    {"static_validator/", .has_programs = true},
};

/* Finds the next side folder in `path` from `*from` on, and sets `*from` to its offset. */
static const struct side_folder *next_side_folder(struct span path, size_t *from) {
    struct span rest = span_after(path_folder(path), *from);
    if (*from > 0 && path.data[*from - 1] != '/')
        span_cut(&rest, '/');
    for (; rest.size > 0; span_cut(&rest, '/'))
        for (size_t i = 0; i < COUNT_OF(side_folders); i++) {
            if (to_lower(rest.data[0]) != side_folders[i].name[0])
                continue;
            struct span name = span_of(side_folders[i].name);
            if (span_equals_any_case((struct span){rest.data, smaller(rest.size, name.size)},
                                     name)) {
                *from = (size_t)(rest.data - path.data);
                return &side_folders[i];
            }
        }
    return NULL;
}

bool has_reserved_folder(struct span path) {
    const struct side_folder *folder;
    for (size_t from = 0; (folder = next_side_folder(path, &from)) != NULL; from++)
        if (folder->is_reserved)
            return true;
    return false;
}

bool may_belong_to_package(const struct entry *entry, struct span name) {
    size_t from = 0;
    return next_side_folder(name, &from) ||
           (entry->role == ROLE_OTHER && is_polygon_descriptor(name));
}

void set_side_folders_aside(struct catalog *catalog) {
    AUTO_FREE(names) polygon_roots = {0}; /* the folders that have a tests/ with a file in it */
    for (size_t i = 0; i < catalog_size(catalog); i++) {
        const struct entry *entry = catalog_at(catalog, i);
        struct span folder = path_folder(entry_name(catalog, entry));
        if (entry->kind != ENTRY_FOLDER && span_ends_with_any_case(folder, POLYGON_TESTS))
            names_add(&polygon_roots,
                      (struct span){folder.data, folder.size - strlen(POLYGON_TESTS)});
    }
    for (size_t i = 0; i < catalog_size(catalog); i++) {
        struct entry *entry = catalog_at(catalog, i);
        struct span name = entry_name(catalog, entry);
        const struct side_folder *folder;
        for (size_t from = smaller(entry->given, path_folder(name).size);
             entry->role > ROLE_ASIDE && (folder = next_side_folder(name, &from)) != NULL; from++) {
            struct span root = {name.data, from};
            if ((folder->is_polygon
                     ? names_find(&polygon_roots, root)
                     : catalog_find(catalog, root, span_of(ICPC_DESCRIPTOR))) != NOT_FOUND)
                entry->role = ROLE_ASIDE;
        }
    }
}

bool is_c_header(struct span name) {
    return span_ends_with_any_case(name, ".h") || span_ends_with_any_case(name, ".hpp");
}

bool is_script_name(struct span name) {
    return span_equals(name, span_of("build")) || span_equals(name, span_of("run"));
}

bool may_be_source(struct span name) {
    static const char *const others[] = {".md",  ".txt", ".yaml", ".json", ".in",
                                         ".ans", ".tex", ".sty",  ".ftl",  ".pdf"};
    struct span base = path_base(name);
    if (is_c_header(base) || path_has_ending(base, others, COUNT_OF(others)))
        return false;
    if (memchr(base.data, '.', base.size))
        return *base.data != '.';
    return is_script_name(base);
}

bool is_legal_name(struct span name) {
    if (name.size > strlen(".c++") && span_ends_with_any_case(name, ".c++"))
        name.size -= strlen("++"); /* the format forbids "+", but lists this ending */
    for (size_t i = 0; i < name.size; i++) {
        char c = to_lower(name.data[i]);
        if (!is_lower(c) && !is_digit(c) && c != '_' && (i == 0 || (c != '.' && c != '-')))
            return false;
    }
    return !span_equals(name, span_of("__pycache__"));
}

bool is_in_test_folders(struct span path, bool is_polygon) {
    if (is_polygon)
        return span_starts_with(path, POLYGON_TESTS);
    for (struct span rest = path; rest.size > 0;)
        if (!is_legal_name(span_cut(&rest, '/')))
            return false;
    return span_starts_with(path, ICPC_TESTS "sample/") ||
           span_starts_with(path, ICPC_TESTS "secret/");
}

bool is_of_program(struct span path, bool is_polygon) {
    bool is_there =
        is_polygon && (span_starts_with(path, "solutions/") || span_starts_with(path, "check."));
    for (size_t i = 0; !is_there && i < COUNT_OF(side_folders); i++)
        is_there = side_folders[i].has_programs && side_folders[i].is_polygon == is_polygon &&
                   span_starts_with(path, side_folders[i].name);
    return is_there && may_be_source(path);
}

bool is_descriptor(struct span name) {
    struct span base = path_base(name);
    return span_equals(base, span_of(ICPC_DESCRIPTOR)) ||
           span_equals(base, span_of(POLYGON_DESCRIPTOR));
}

bool is_polygon_descriptor(struct span name) {
    return span_equals_any_case(path_base(name), span_of(POLYGON_DESCRIPTOR));
}

static bool has_test(const struct catalog *catalog, struct span folder, uint64_t number) {
    for (int width = 1; width <= WIDEST_TEST_NUMBER; width++) {
        char name[64];
        (void)snprintf(name, sizeof name, POLYGON_TESTS "%0*" PRIu64, width, number);
        if (catalog_find(catalog, folder, span_of(name)) != NOT_FOUND)
            return true;
    }
    return false;
}

const struct tree_node *polygon_testset(const struct tree_node *root) {
    const struct tree_node *first = tree_child(tree_child(root, "judging"), "testset");
    for (const struct tree_node *set = first; set; set = tree_next_alike(set))
        if (strcmp(tree_text(set, "name"), "tests") == 0)
            return set;
    return first;
}

bool polygon_check_count(const struct catalog *catalog, struct span descriptor, struct reader *text,
                         struct error *error) {
    struct span xml = reader_peek(text, LARGEST_TREE + 1);
    if (xml.size <= LARGEST_TREE && !reader_check(text, error))
        return false;
    AUTO_FREE(arena) arena = {0};
    const struct tree_node *root = tree_from_xml(xml, &arena, error);
    if (!root)
        return false;
    const struct tree_node *node = tree_child(polygon_testset(root), "test-count");
    uint64_t announced = 0; /* stays 0 if the descriptor is not Polygon's */
    if (node && !span_to_number(span_of(node->text), &announced))
        return FAULT_AT(error, node->place, "found %s for 'test-count', expected a number",
                        quote(span_of(node->text)).text);
    uint64_t present = 0; /* the search is bounded, so that a huge count does not take long */
    for (uint64_t number = 1; number <= smaller(announced, catalog_size(catalog) + 9999); number++)
        present += has_test(catalog, path_folder(descriptor), number);
    return present == announced ||
           FAULT(error,
                 "found %" PRIu64 " of the package's tests, expected the %" PRIu64
                 " of <test-count>: a standard Polygon package lacks generated tests, a full one "
                 "has them",
                 present, announced);
}

size_t icpc_extra_file_start(const struct catalog *catalog, const struct entry *entry) {
    if (entry->role == ROLE_LITTER || entry->kind == ENTRY_NAMED)
        return NOT_FOUND;
    struct span name = entry_name(catalog, entry);
    for (struct span rest = span_after(name, entry->given); rest.size > 0; span_cut(&rest, '/')) {
        struct span root = span_between(name.data, rest.data);
        if (catalog_find(catalog, root, span_of(ICPC_DESCRIPTOR)) == NOT_FOUND)
            continue;
        bool is_test =
            span_starts_with(rest, ICPC_TESTS) && (entry->role == ROLE_INPUT || entry->is_chosen);
        return is_test ? NOT_FOUND : root.size;
    }
    return NOT_FOUND;
}

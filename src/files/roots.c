#include "files/container.h"
#include "files/package_rules.h"
#include "support/base/path.h"

/* Whether it is a file that a walk would come to by going through a folder. */
static bool is_found_file(const struct entry *entry) {
    return entry->kind != ENTRY_NAMED && entry->kind != ENTRY_CANDIDATE &&
           entry->kind != ENTRY_FOLDER && !entry->is_replaced && entry->role != ROLE_LITTER;
}

/* A descriptor in a side folder of another package is only one of its files. One in a hidden
 * folder, such as .github/workflows/problem.yaml, is no part of a contest. */
static bool is_root_descriptor(const struct catalog *catalog, const struct entry *entry) {
    if (entry->role != ROLE_OTHER || !is_found_file(entry) ||
        !is_descriptor(entry_name(catalog, entry)))
        return false;
    const char *found = entry_name(catalog, entry).data + entry->given;
    return *found != '.' && !strstr(found, "/.");
}

/* A folder above the path that the user named does not count. */
static size_t innermost(const struct names *folders, struct span folder, size_t given) {
    for (; folder.size >= given; folder = path_parent(folder)) {
        size_t number = names_find(folders, folder);
        if (number != NOT_FOUND || folder.size == 0)
            return number;
    }
    return NOT_FOUND;
}

/* A descriptor inside another package is an example or a template if it has no test beside it, or
 * lies under examples/, as those that come with a toolkit do. */
static void find_examples(const struct catalog *catalog, const struct roots *roots,
                          const struct names *folders, struct names *examples) {
    for (size_t i = 0; i < root_count(roots); i++) {
        const struct root *root = root_at(roots, i);
        struct span folder = names_at(folders, i);
        size_t given = catalog_at(catalog, root->descriptor)->given;
        size_t outer = root->is_top ? NOT_FOUND : innermost(folders, path_parent(folder), given);
        if (outer == NOT_FOUND)
            continue;
        struct span within = span_after(folder, root_at(roots, outer)->size);
        if ((root->input_count == 0 && !root->has_program) ||
            span_starts_with(within, "examples/") || span_contains(within, "/examples/"))
            names_add(examples, folder);
    }
}

/* Passes over the `examples`, and adds to them. */
static void find_roots(struct roots *roots, const struct catalog *catalog, struct names *examples) {
    AUTO_FREE(names) folders = {0};
    for (size_t i = 0; i < catalog_size(catalog); i++) {
        const struct entry *entry = catalog_at(catalog, i);
        if (!is_root_descriptor(catalog, entry))
            continue;
        struct span folder = path_folder(entry_name(catalog, entry));
        if (names_find(examples, folder) != NOT_FOUND)
            continue;
        bool is_polygon = is_polygon_descriptor(entry_name(catalog, entry));
        struct root found = {i, folder.size, .is_polygon = is_polygon};
        size_t number = names_add(&folders, folder);
        if (number == root_count(roots))
            buffer_append(&roots->items, &found, sizeof found);
        struct root *root = root_at(roots, number);
        root->is_top |= entry->given == folder.size;
        if (root->is_polygon && !is_polygon) { /* a package that was converted from Polygon's */
            root->is_polygon = false;
            root->descriptor = i;
        }
    }

    if (root_count(roots) > 0)
        roots->of_entry = allocate(catalog_size(catalog), sizeof *roots->of_entry);
    for (size_t i = 0; roots->of_entry && i < catalog_size(catalog); i++) {
        const struct entry *entry = catalog_at(catalog, i);
        struct span name = entry_name(catalog, entry);
        size_t number =
            is_found_file(entry) ? innermost(&folders, path_folder(name), entry->given) : NOT_FOUND;
        if (number == NOT_FOUND)
            continue;
        struct root *root = root_at(roots, number);
        roots->of_entry[i] = (uint32_t)number + 1;
        root->input_count += entry->role == ROLE_INPUT;
        root->has_program =
            root->has_program || is_of_program(span_after(name, root->size), root->is_polygon);
    }
    find_examples(catalog, roots, &folders, examples);
}

void roots_find(struct roots *roots, const struct catalog *catalog) {
    AUTO_FREE(names) examples = {0};
    find_roots(roots, catalog, &examples);
    if (names_count(&examples) == 0)
        return;
    roots->items.size = 0;
    free(roots->of_entry);
    roots->of_entry = NULL;
    find_roots(roots, catalog, &examples);
}

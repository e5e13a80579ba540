/* Holds a contest's problems.yaml or contest.xml against the packages that are there. */
#include "commands/load/load.h"
#include "support/base/path.h"
#include "support/base/utf8.h"
#include "support/text/escape.h"
#include "support/text/tree.h"

#define YAML_LIST "problems.yaml"
#define XML_LIST "contest.xml"

/* Appends the id and the time limit of each problem. Polygon gives only an address that ends in it.
 */
static bool add_ids(struct span text, bool is_xml, struct buffer *ids, struct error *error) {
    AUTO_FREE(arena) arena = {0};
    AUTO_FREE(names) used = {0};
    const struct tree_node *root = (is_xml ? tree_from_xml : tree_from_yaml)(text, &arena, error);
    const struct tree_node *list = is_xml ? tree_child(root, "problems") : root;
    if (!root || (!is_xml && root->kind != NODE_LIST && root->kind != NODE_NULL))
        return root && FAULT_AT(error, root->place, "found no list of problems, expected one");
    for (const struct tree_node *node = list ? list->first : NULL; node; node = node->next) {
        struct span id = path_base(span_of(tree_text(node, is_xml ? "url" : "id")));
        if (id.size == 0 && (!is_xml || node->kind == NODE_MAP))
            return FAULT_AT(error, node->place, "found a problem with no '%s', expected one",
                            is_xml ? "url" : "id");
        if (id.size == 0)
            continue;
        const char *label = tree_text(node, is_xml ? "index" : "label");
        size_t known = names_count(&used);
        if (names_add(&used, span_of(arena_printf(&arena, "/%s", id.data))) < known ||
            (*label && names_add(&used, span_of(label)) < known))
            return FAULT_AT(
                error, node->place,
                "found the name or the label of an earlier problem, expected a new one");
        list_add(ids, id);
        list_add(ids, span_of(tree_text(node, "time_limit")));
    }
    return true;
}

bool read_problem_lists(struct loader *loader, struct container *container, struct error *error) {
    AUTO_FREE(buffer) name = {0};
    AUTO_FREE(buffer) ids = {0};
    for (size_t i = 0; i < catalog_size(&container->catalog); i++, name.size = ids.size = 0) {
        const struct entry *entry = catalog_at(&container->catalog, i);
        struct span own_name = entry_name(&container->catalog, entry);
        if (!is_one_of(path_base(own_name), YAML_LIST " " XML_LIST) || entry->kind != ENTRY_FILE ||
            entry->role != ROLE_OTHER || entry->is_replaced || root_of(&container->roots, i))
            continue;
        container_add_name(container, entry, &name);
        AUTO_CLOSE(stream) stream = {0};
        bool is_xml = span_ends_with_any_case(own_name, XML_LIST);
        container_rewind(container);
        if (stream_start(&stream, container_open(container, entry, NULL, error), 0, false) &&
            (is_xml || stream_decode(&stream, error)) &&
            add_ids(without_bom(reader_peek(stream_reader(&stream), LARGEST_TREE + 1)), is_xml,
                    &ids, error)) {
            struct problem_list list = {
                arena_copy(&loader->contest->memory, buffer_span(&name)).data,
                own_name_of(container, entry),
                arena_copy(&loader->contest->memory, buffer_span(&ids))};
            buffer_append(&loader->problem_lists, &list, sizeof list);
        } else if (error->kind != ERROR_FAULT) {
            return false;
        } else if (is_in_shard(loader->selection.shard, buffer_text(&name))) {
            ids.size = 0;
            add_fault_text(&ids, error);
            packages_add_unread(&loader->contest->packages, buffer_span(&name), buffer_text(&ids));
        }
    }
    return true;
}

/* A package is called ID, or is an archive such as ID.zip or Polygon's ID-7$linux.zip. */
static bool has_id(const struct problem_list *list, struct span package, struct span id) {
    struct span folder = path_folder(span_of(list->name));
    if (package.size <= folder.size || memcmp(package.data, folder.data, folder.size) != 0)
        return false;
    struct span rest = span_after(package, folder.size);
    rest = span_after(rest, span_starts_with(rest, "problems/") ? strlen("problems/") : 0);
    struct span name = span_cut(&rest, '/');
    if (!span_starts_with(name, id.data))
        return false;
    name = span_after(name, id.size);
    return name.size == 0 || *name.data == '.' ||
           (name.size > 1 && *name.data == '-' && is_digit(name.data[1]) &&
            span_contains(name, "."));
}

/* `limit` is the list's time limit for it, or NULL if the list does not have it. */
static void hold_against_list(struct package *package, const char *file, const char *limit) {
    struct package_note note = {NOTE_DOUBT, .file = ""};
    double seconds = package->limits.seconds;
    if (!limit)
        note.text = arena_printf(
            &package->arena,
            "the contest's %s does not list this problem: add it there, or remove it", file);
    else if (*limit && seconds > 0 && strtod(limit, NULL) != seconds)
        note.text = arena_printf(
            &package->arena,
            "the contest's %s gives it a time limit of %s, and not %g s: make them agree", file,
            quote(span_of(limit)).text, seconds);
    if (note.text)
        buffer_append(&package->notes, &note, sizeof note);
}

static void hold_against_packages(struct loader *loader, const struct problem_list *list) {
    struct packages *packages = &loader->contest->packages;
    const struct names *names = &loader->package_names;
    struct span folder = path_folder(span_of(list->name));
    const char *file = list->name + folder.size;
    const char **limits = allocate(names_count(names), sizeof *limits); /* by package */
    AUTO_FREE(buffer) name = {0};
    for (struct span rest = list->ids; rest.size > 0; name.size = 0) {
        struct span id = span_cut(&rest, '\0');
        const char *limit = span_cut(&rest, '\0').data;
        bool is_there = false;
        for (size_t i = 0; i < names_count(names); i++)
            if (has_id(list, names_at(names, i), id)) {
                limits[i] = limit;
                is_there = true;
            }
        buffer_printf(&name, "%.*s%s", (int)folder.size, folder.data, id.data);
        if (!is_there && is_chosen_package(&loader->selection, buffer_text(&name), list->given))
            packages_add_unread(packages, buffer_span(&name),
                                arena_printf(&loader->contest->memory,
                                             "%s lists this problem, but found no package of it",
                                             file));
    }
    for (size_t i = 0; i < package_count(packages); i++) {
        struct package *package = package_at(packages, i)->package;
        size_t number = names_find(names, span_of(package->name));
        if (!package->has_fault && number != NOT_FOUND &&
            strncmp(package->name, folder.data, folder.size) == 0)
            hold_against_list(package, file, limits[number]);
    }
    free(limits);
}

void check_problem_lists(struct loader *loader) {
    for (size_t i = 0; i < BUFFER_COUNT(&loader->problem_lists, struct problem_list); i++)
        hold_against_packages(loader,
                              &BUFFER_ITEMS(&loader->problem_lists, struct problem_list)[i]);
}

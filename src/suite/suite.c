#include "suite/suite.h"

#include "suite/pairing.h"
#include "suite/path_list.h"

static bool list_paths(struct suite *suite, struct error *error) {
    const struct selection *selection = suite->selection;
    bool has_standard_input =
        selection->answers_path && strcmp(selection->answers_path, STANDARD_INPUT) == 0;
    for (size_t i = 0; i < selection->paths.count; i++) {
        const char *path = selection->paths.items[i];
        bool is_standard = strcmp(path, STANDARD_INPUT) == 0;
        if (is_standard && has_standard_input)
            return FAILURE(error, "standard input can be read only once");
        has_standard_input |= is_standard;
        if (!disk_list(&suite->disk, path, &suite->view, error))
            return false;
    }
    suite->count = catalog_size(&suite->disk);
    return true;
}

/* A file that has gone since must not simply drop out of the report. */
static bool read_manifest(struct suite *suite, const struct io *io, struct error *error) {
    const struct selection *selection = suite->selection;
    struct buffer paths = {0};
    bool ok = read_path_list(selection->manifest_path, selection->outputs, io, &paths, error);
    suite->view.has_manifest = true;
    for (struct span rest = buffer_span(&paths); ok && rest.size > 0;) {
        struct span path = span_cut(&rest, '\0');
        struct stat status;
        ok = names_add(&suite->view.manifest, path, error) != NOT_FOUND &&
             (lstat(path.data, &status) == 0 ||
              SYSTEM_FAILURE(error, "%s, in the manifest", path.data));
    }
    buffer_free(&paths);
    return ok;
}

/* A great many plain inputs and nothing else is common, and needs no index. */
static bool names_affect_each_other(const struct suite *suite) {
    for (size_t i = 0; i < suite->count; i++) {
        const struct entry *entry = catalog_at(&suite->disk, i);
        size_t from = 0;
        if (entry->role != ROLE_INPUT || next_telltale(entry_name(&suite->disk, entry), &from))
            return true;
    }
    return suite->selection->wants_answers;
}

bool suite_open(struct suite *suite, const struct selection *selection, struct io *io,
                struct error *error) {
    *suite = (struct suite){.selection = selection};
    if (!guard_open(&suite->view.guard, selection->outputs, error) ||
        (selection->manifest_path && !read_manifest(suite, io, error)) || !list_paths(suite, error))
        return false;
    if (selection->answers_path) {
        if (!shelf_open(&suite->shelf, selection->answers_path, &suite->view, io, error))
            return false;
    } else if (selection->wants_answers &&
               !disk_list_bystanders(&suite->disk, &suite->view, error)) {
        return false;
    }
    return !names_affect_each_other(suite) ||
           (catalog_settle_roles(&suite->disk, error) && pair_entries(&suite->disk, error));
}

static bool add_names(const struct catalog *catalog, struct buffer *out, struct error *error) {
    for (size_t i = 0; i < catalog_size(catalog); i++) {
        const struct entry *entry = catalog_at(catalog, i);
        struct span name = entry_name(catalog, entry);
        bool is_idle =
            entry->kind == ENTRY_BYSTANDER ? !entry->is_claimed : entry->role == ROLE_LITTER;
        if (entry->kind != ENTRY_NAMED && (is_idle || entry->is_output))
            continue;
        if (strpbrk(name.data, "\r\n") || (entry->kind == ENTRY_NAMED && !entry->is_regular))
            return FAILURE(error, "%s cannot stand in a list of files", quote(name).text);
        buffer_printf(out, "%s\n", name.data);
    }
    return true;
}

bool suite_add_manifest(const struct suite *suite, struct buffer *out, struct error *error) {
    return add_names(&suite->disk, out, error) && add_names(&suite->shelf.disk, out, error);
}

uint64_t suite_size(const struct suite *suite) {
    uint64_t size = 0;
    for (size_t i = 0; i < catalog_size(&suite->disk); i++) {
        const struct entry *entry = catalog_at(&suite->disk, i);
        const char *path = entry_name(&suite->disk, entry).data;
        if (entry->kind == ENTRY_NAMED && !entry->is_regular)
            return 0;
        bool is_read = entry->is_claimed ? suite->selection->wants_answers
                                         : entry->kind == ENTRY_NAMED || entry->role >= ROLE_INPUT;
        struct stat status;
        if (is_read && stat_input(path, &status))
            size += (uint64_t)status.st_size;
    }
    return size;
}

void suite_close(struct suite *suite) {
    buffer_free(&suite->view.guard.files);
    names_free(&suite->view.manifest);
    catalog_free(&suite->disk);
    shelf_close(&suite->shelf);
}

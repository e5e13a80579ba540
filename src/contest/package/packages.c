#include "contest/package/packages.h"

#include <sys/stat.h>

#include "files/package_rules.h"
#include "support/io/read/file_source.h"

struct collector {
    struct packages *packages;
    struct container *container;
    struct package **by_root; /* NULL for one that is passed over */
    struct extent *copies;    /* by entry: where a member is in the store, if its size is not 0 */
};

void add_prefix(struct buffer *out, const struct container *container, const struct root *root) {
    if (!is_disk(container))
        buffer_printf(out, "%.*s/", (int)container->name.size, container->name.data);
    buffer_append(out, catalog_name(&container->catalog, root->descriptor).data, root->size);
}

bool is_named_package(const struct container *container, const struct root *root) {
    if (is_disk(container))
        return root->is_top;
    return container->is_named && (root->is_top || root_count(&container->roots) == 1);
}

/* --- Files --- */

static bool refer_to_file(const struct container *disk, const struct entry *entry,
                          struct stored_file *file, struct error *error) {
    const char *path = entry_name(&disk->catalog, entry).data;
    struct stat status;
    if (entry->kind != ENTRY_FILE)
        return FAULT(error, "%s",
                     entry->kind == ENTRY_BROKEN ? entry_detail(&disk->catalog, entry)
                                                 : NOT_A_FILE);
    if (stat(path, &status) != 0)
        return SYSTEM_FAULT(error, "cannot open the file");
    file->content =
        (struct content){path, disk->opener.io, .extent.size = (uint64_t)status.st_size};
    file->is_executable = status.st_mode & S_IXUSR;
    return true;
}

/* Links to one member share one copy. */
static bool copy_member(const struct collector *self, size_t index, struct stored_file *file,
                        struct error *error) {
    const struct catalog *catalog = &self->container->catalog;
    const struct entry *entry = catalog_at(catalog, index);
    size_t holder = entry->same_as != NOT_FOUND ? entry->same_as : index;
    struct spool *store = &self->packages->store;
    uint64_t start = spool_whole(store).size;
    if (self->copies[holder].size == 0) {
        if (!spool_append_source(store, container_open(self->container, entry, NULL, error), error))
            return false;
        self->copies[holder] = (struct extent){start, spool_whole(store).size - start};
    }
    file->content = (struct content){.spool = store, .extent = self->copies[holder]};
    file->is_executable = catalog_at(catalog, holder)->is_executable;
    return true;
}

/* A report may be written into a package, but not over a file that the package is read from. */
static bool may_be_output(const struct root *root, const struct entry *entry, struct span path) {
    return entry->role != ROLE_ASIDE && !is_of_program(path, root->is_polygon) &&
           !is_descriptor(path) && !span_ends_with_any_case(path, ".yaml") &&
           !span_equals(path, span_of(DOMJUDGE_SETTINGS)) &&
           !span_equals(path, span_of(DOMJUDGE_TIME_LIMIT));
}

static bool add_file(const struct collector *self, size_t index, struct error *error) {
    const struct container *container = self->container;
    const struct root *root = root_of(&container->roots, index);
    if (!root || root->is_passed_over)
        return true;
    const struct entry *entry = catalog_at(&container->catalog, index);
    struct span name = entry_name(&container->catalog, entry);
    struct span path = span_after(name, root->size);
    if (entry->is_output)
        return may_be_output(root, entry, path) || output_is_input(name.data, error);
    struct stored_file file = {.name = path.data};
    if (!(is_disk(container) ? refer_to_file(container, entry, &file, error)
                             : copy_member(self, index, &file, error)))
        file.fault = error->text;
    package_add_file(self->by_root[root - root_at(&container->roots, 0)], file);
    return !file.fault || error->kind == ERROR_FAULT;
}

/* --- Packages --- */

static bool comes_after(const struct found_package *a, const struct found_package *b) {
    return a->disk_index != b->disk_index ? a->disk_index > b->disk_index
                                          : natural_compare(a->package->name, b->package->name) > 0;
}

/* An insertion sort will do, since most packages come in order. */
static void insert(struct packages *packages, struct found_package found) {
    names_add(&packages->prefixes, span_of(found.package->prefix));
    struct found_package *place = buffer_push(&packages->items, sizeof found);
    for (; place > package_at(packages, 0) && comes_after(place - 1, &found); place--)
        *place = place[-1];
    *place = found;
}

static bool read_one(const struct collector *self, size_t number, struct package_origin asked,
                     struct error *error) {
    const struct container *container = self->container;
    struct root *root = root_at(&container->roots, number);
    struct package *package = self->by_root[number];
    AUTO_FREE(buffer) prefix = {0};
    add_prefix(&prefix, container, root);
    struct package_origin origin = {
        .prefix = buffer_text(&prefix),
        .is_named = is_named_package(container, root),
        .is_on_disk = is_disk(container),
        .own_name = own_name_of(container, catalog_at(&container->catalog, root->descriptor)),
        .archive_fault = container->fault.kind != ERROR_NONE ? container->fault.text : NULL,
        .store = &self->packages->store,
        .opener.io = container->opener.io,
        .selection = asked.selection,
        .inspects = asked.inspects,
        .endings = asked.endings};
    bool ok = package_read(package, &origin, error);
    insert(self->packages,
           (struct found_package){package,
                                  is_disk(container) ? root->descriptor : container->disk_index,
                                  root->is_built_in});
    self->by_root[number] = NULL; /* `packages` owns it now */
    root->is_read = true;
    return ok;
}

/* All packages get their files in one pass, since a tar can only be read in order. */
bool packages_read(struct packages *packages, struct container *container,
                   struct package_origin origin, struct error *error) {
    size_t count = root_count(&container->roots);
    if (count == 0)
        return true;
    struct collector self = {packages, container, allocate(count, sizeof(struct package *)),
                             allocate(catalog_size(&container->catalog), sizeof(struct extent))};
    for (size_t i = 0; i < count; i++)
        self.by_root[i] = root_at(&container->roots, i)->is_passed_over ? NULL : package_create();
    container_rewind(container);
    bool ok = true;
    for (size_t i = 0; ok && i < catalog_size(&container->catalog); i++)
        ok = add_file(&self, i, error);
    for (size_t i = 0; i < count; i++) {
        ok = ok && (!self.by_root[i] || read_one(&self, i, origin, error));
        package_free(self.by_root[i]);
    }
    free(self.by_root);
    free(self.copies);
    return ok;
}

void packages_add_unread(struct packages *packages, struct span name, const char *why) {
    AUTO_FREE(buffer) prefix = {0};
    buffer_printf(&prefix, "%.*s/", (int)name.size, name.data);
    if (names_find(&packages->prefixes, buffer_span(&prefix)) == NOT_FOUND)
        insert(packages,
               (struct found_package){.package = package_unread(buffer_text(&prefix), why),
                                      .disk_index = SIZE_MAX});
}

void packages_free(struct packages *packages) {
    for (size_t i = 0; i < package_count(packages); i++)
        package_free(package_at(packages, i)->package);
    buffer_free(&packages->items);
    names_free(&packages->prefixes);
    spool_free(&packages->store);
}

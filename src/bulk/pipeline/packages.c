#include "bulk/pipeline/packages.h"

#include <pthread.h>
#include <sys/stat.h>

#include "bulk/pipeline/recognise.h"
#include "contest/package/reader.h"
#include "files/naming.h"
#include "files/package_rules.h"
#include "support/base/path.h"
#include "support/io/read/file_source.h"

#define OF_ANOTHER_PROBLEM "skipped, since it is the package of another problem: "

/* Walks come to archives on any thread, and all their packages share one store. */
static pthread_mutex_t loading_lock = PTHREAD_MUTEX_INITIALIZER;

struct loaded {
    struct package *package;
    size_t disk_index; /* of its descriptor, or of the archive that it is in */
};

/* What is known of a root while its container is examined. */
struct package_plan {
    struct package_origin origin;
    struct buffer prefix;
    struct package *package; /* if it is being loaded now */
};

struct examination {
    struct packages *packages;
    struct container *container;
    struct package_plan *plans; /* by root */
    struct extent *copies;      /* by entry: where a member is in the store, if its size is not 0 */
};

static struct package_plan *plan_of(const struct examination *self, const struct root *root) {
    return &self->plans[root - root_at(&self->container->roots, 0)];
}

static bool is_selected(const void *selection, const char *name, size_t own_name) {
    struct shown_name shown = {name, own_name};
    return inclusion_of(selection, shown) != NOT_INCLUDED && !is_excluded(selection, shown);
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
static bool copy_member(const struct examination *self, size_t index, struct stored_file *file,
                        struct error *error) {
    const struct catalog *catalog = &self->container->catalog;
    const struct entry *entry = catalog_at(catalog, index);
    size_t holder = entry->same_as != NOT_FOUND ? entry->same_as : index;
    struct spool *store = &self->packages->store;
    uint64_t start = spool_whole(store).size;
    uint64_t id;
    if (self->copies[holder].size == 0) {
        if (!spool_append_source(store, container_open(self->container, entry, &id, error), error))
            return false;
        self->copies[holder] = (struct extent){start, spool_whole(store).size - start};
    }
    file->content = (struct content){.spool = store, .extent = self->copies[holder]};
    file->is_executable = catalog_at(catalog, holder)->is_executable;
    return true;
}

/* A report may be written into a package, but not over a file that the package is read from. */
static bool may_be_output(const struct root *root, const struct entry *entry, struct span path) {
    return entry->role != ROLE_ASIDE && !is_of_program(root, path) && !is_descriptor(path) &&
           !span_ends_with_any_case(path, ".yaml") &&
           !span_equals(path, span_of(DOMJUDGE_SETTINGS)) &&
           !span_equals(path, span_of(DOMJUDGE_TIME_LIMIT));
}

static bool add_file(const struct examination *self, size_t index, struct error *error) {
    const struct container *container = self->container;
    const struct root *root = root_of(&container->roots, index);
    const struct package_plan *plan = root ? plan_of(self, root) : NULL;
    if (!plan || !plan->package)
        return true;
    const struct entry *entry = catalog_at(&container->catalog, index);
    struct span name = entry_name(&container->catalog, entry);
    struct span path = span_after(name, root->size);
    if (entry->is_output)
        return may_be_output(root, entry, path) || output_is_input(name.data, error);
    if (!plan->origin.store && (entry->role == ROLE_INPUT || entry->role == ROLE_ANSWER) &&
        is_in_test_folders(path, root->is_polygon))
        return true;
    struct stored_file file = {.name = path.data};
    if (!(is_disk(container) ? refer_to_file(container, entry, &file, error)
                             : copy_member(self, index, &file, error)))
        file.fault = error->text;
    package_add_file(plan->package, file);
    return !file.fault || error->kind == ERROR_FAULT;
}

/* --- Packages --- */

static void describe(const struct examination *self, const struct root *root) {
    const struct container *container = self->container;
    const struct entry *descriptor = catalog_at(&container->catalog, root->descriptor);
    struct package_plan *plan = plan_of(self, root);
    bool is_on_disk = is_disk(container);
    if (!is_on_disk)
        buffer_printf(&plan->prefix, "%.*s/", (int)container->name.size, container->name.data);
    buffer_append(&plan->prefix, entry_name(&container->catalog, descriptor).data, root->size);
    plan->origin = (struct package_origin){
        .prefix = buffer_text(&plan->prefix),
        .is_named = is_on_disk ? root->is_top
                               : container->is_named &&
                                     (root->is_top || root_count(&container->roots) == 1),
        .is_on_disk = is_on_disk,
        .own_name = is_on_disk ? descriptor->given : container->own_name,
        .archive_fault = container->fault.kind != ERROR_NONE ? container->fault.text : NULL,
        .opener.io = container->opener.io,
        .wants_test = self->packages->are_chosen_whole ? NULL : is_selected,
        .context = self->packages->selection};
}

/* Whether --include, --exclude and --shard take the package by its name. */
static bool is_chosen(const struct selection *selection, struct package_plan *plan) {
    struct span name = buffer_span(&plan->prefix);
    while (name.size > 1 && name.data[name.size - 1] == '/')
        name.size--;
    char after = plan->prefix.data[name.size];
    plan->prefix.data[name.size] = '\0';
    bool is_taken =
        is_selected(selection, name.data, smaller(plan->origin.own_name, path_folder(name).size)) &&
        is_in_shard(selection, name.data);
    plan->prefix.data[name.size] = after;
    return is_taken;
}

static void take_loaded(struct root *root, const struct package *package, bool is_external) {
    root->package = package;
    root->is_passed_over = is_external;
}

/* Deals with a root that needs no decision, and says whether it was one. */
static bool settle_at_once(const struct examination *self, struct root *root) {
    const struct packages *packages = self->packages;
    struct package_plan *plan = plan_of(self, root);
    size_t number = names_find(&packages->prefixes, buffer_span(&plan->prefix));
    if (number < BUFFER_COUNT(&packages->loaded, struct loaded)) {
        const struct package *package =
            BUFFER_ITEMS(&packages->loaded, struct loaded)[number].package;
        take_loaded(root, package, package->is_external);
    } else if (packages->are_chosen_whole) {
        root->is_passed_over = packages->are_all_found || !is_chosen(packages->selection, plan);
    }
    return root->package || root->is_passed_over;
}

static void start_loading(const struct examination *self, struct root *root, bool is_external) {
    struct packages *packages = self->packages;
    const struct container *container = self->container;
    struct package_plan *plan = plan_of(self, root);
    bool loads_all = packages->loading == LOAD_ALL || packages->are_all_external;
    if (packages->loading == LOAD_NONE || (is_external && !loads_all && !plan->origin.is_named)) {
        root->is_passed_over = is_external;
        if (is_external)
            root->why_skipped = packages->loading == LOAD_NONE
                                    ? OF_ANOTHER_PROBLEM "'dokubatch verify' checks it"
                                    : OF_ANOTHER_PROBLEM "name it or give -p external to run its "
                                                         "jury, or use 'dokubatch verify'";
        return;
    }
    plan->origin.is_external = is_external;
    plan->origin.store = is_external || loads_all ? &packages->store : NULL;
    struct loaded *loaded = buffer_push(&packages->loaded, sizeof *loaded);
    *loaded = (struct loaded){plan->package = package_create(),
                              is_disk(container) ? root->descriptor : container->disk_index};
    packages->has_external |= is_external;
    take_loaded(root, plan->package, is_external);
    TIDY_(plan->package && DONE_(names_add(&packages->prefixes, buffer_span(&plan->prefix))));
}

/* A package gets no warning if the user has left all its inputs out. */
static void count_skipped(const struct examination *self) {
    const struct container *container = self->container;
    struct buffer name = {0};
    for (size_t i = 0; i < catalog_size(&container->catalog); i++) {
        const struct entry *entry = catalog_at(&container->catalog, i);
        struct root *root = root_of(&container->roots, i);
        if (!root || !root->why_skipped || entry->role != ROLE_INPUT)
            continue;
        name.size = 0;
        container_add_name(container, entry, &name);
        root->skipped_count += is_selected(self->packages->selection, name.data,
                                           is_disk(container) ? entry->given : container->own_name);
    }
    for (size_t i = 0; i < root_count(&container->roots); i++) {
        struct root *root = root_at(&container->roots, i);
        if (root->input_count > 0 && root->skipped_count == 0)
            root->why_skipped = NULL;
    }
    buffer_free(&name);
}

static bool examine_roots(const struct examination *self, bool *is_external, struct error *error) {
    const struct packages *packages = self->packages;
    struct container *container = self->container;
    const struct roots *roots = &container->roots;
    size_t count = root_count(roots);
    for (size_t i = 0; i < count; i++) {
        describe(self, root_at(roots, i));
        is_external[i] =
            !settle_at_once(self, root_at(roots, i)) && !packages->selection->format.problem;
    }
    bool ok =
        packages->are_all_external || decide_which_are_external(container, is_external, error);
    for (size_t i = 0; ok && i < count; i++)
        ok = root_at(roots, i)->package || root_at(roots, i)->is_passed_over ||
             DONE_(start_loading(self, root_at(roots, i), is_external[i]));
    for (size_t i = 0; ok && i < catalog_size(&container->catalog); i++)
        ok = add_file(self, i, error);
    for (size_t i = 0; ok && i < count; i++)
        ok = !self->plans[i].package ||
             package_read(self->plans[i].package, &self->plans[i].origin, error);
    return ok && DONE_(count_skipped(self)) && DONE_(container_rewind(container));
}

bool packages_add_unread(struct packages *packages, struct span name, const char *why,
                         struct error *error) {
    struct buffer prefix = {0};
    buffer_add(&prefix, name);
    bool is_taken = is_in_shard(packages->selection, buffer_text(&prefix));
    buffer_putc(&prefix, '/');
    size_t known = names_count(&packages->prefixes);
    bool ok = true;
    if (ok && is_taken && names_find(&packages->prefixes, buffer_span(&prefix)) == NOT_FOUND) {
        struct loaded *loaded = buffer_push(&packages->loaded, sizeof *loaded);
        if (loaded)
            *loaded = (struct loaded){package_create(), SIZE_MAX};
        ok = loaded->package && names_add(&packages->prefixes, buffer_span(&prefix)) == known &&
             package_read(loaded->package,
                          &(struct package_origin){.prefix = buffer_text(&prefix),
                                                   .is_external = true,
                                                   .why_unread = why},
                          error);
    }
    buffer_free(&prefix);
    return ok;
}

/* A problem whose descriptor is missing or misnamed must not drop out of its contest unseen. */
static bool add_undescribed(struct packages *packages, const struct container *container,
                            struct error *error) {
    struct buffer name = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < catalog_size(&container->catalog); i++) {
        const struct entry *entry = catalog_at(&container->catalog, i);
        if (entry->role != ROLE_INPUT || root_of(&container->roots, i))
            continue;
        name.size = 0;
        container_add_name(container, entry, &name);
        ok = true;
        size_t given = is_disk(container) ? entry->given : container->own_name;
        size_t last_typed = smaller(given, name.size) - (given > 0); /* a slash */
        char *tests = ok ? strstr(buffer_text(&name) + last_typed, "/" SECRET_FOLDER) : NULL;
        if (!tests)
            continue;
        *tests = '\0';
        ok = !is_selected(packages->selection, name.data,
                          smaller(given, path_folder(span_of(name.data)).size)) ||
             packages_add_unread(packages, span_of(name.data),
                                 "it has secret tests, but no " ICPC_DESCRIPTOR, error);
    }
    buffer_free(&name);
    return ok;
}

static bool examine(struct package_examiner *examiner, struct container *container,
                    struct error *error) {
    struct examination self = {(struct packages *)examiner, .container = container};
    bool is_verifying = self.packages->are_chosen_whole && !self.packages->are_all_found;
    roots_find(&container->roots, &container->catalog);
    if ((is_verifying && !add_undescribed(self.packages, container, error)))
        return false;
    size_t count = root_count(&container->roots);
    if (count == 0)
        return true;
    bool loads = self.packages->loading != LOAD_NONE;
    bool *is_external = allocate(count, sizeof *is_external);
    self.plans = allocate(count, sizeof *self.plans);
    self.copies = allocate(catalog_size(&container->catalog) + 1, sizeof *self.copies);
    if (loads)
        pthread_mutex_lock(&loading_lock);
    bool ok = examine_roots(&self, is_external, error);
    if (loads)
        pthread_mutex_unlock(&loading_lock);
    for (size_t i = 0; self.plans && i < count; i++)
        buffer_free(&self.plans[i].prefix);
    free(is_external);
    free(self.plans);
    free(self.copies);
    return ok;
}

bool packages_start(struct packages *packages, struct suite *suite, struct error *error) {
    packages->examiner.examine = examine;
    packages->selection = suite->selection;
    suite->examiner = &packages->examiner;
    return examine(suite->examiner, &suite->disk, error);
}

static int compare_loaded(const void *a, const void *b) {
    const struct loaded *first = a;
    const struct loaded *second = b;
    if (first->disk_index != second->disk_index)
        return first->disk_index < second->disk_index ? -1 : 1;
    return natural_compare(first->package->name, second->package->name);
}

void packages_finish(struct packages *packages) {
    size_t count = BUFFER_COUNT(&packages->loaded, struct loaded);
    if (count == packages->count) /* so the list of job_find_packages() stays where it is */
        return;
    struct loaded *sorted = allocate(count, sizeof *sorted);
    const struct package **items = sorted ? allocate(count, sizeof(struct package *)) : NULL;
    if (items) {
        memcpy(sorted, packages->loaded.data, packages->loaded.size);
        qsort(sorted, count, sizeof *sorted, compare_loaded);
        for (size_t i = 0; i < count; i++)
            items[i] = sorted[i].package;
        free(packages->items);
        packages->items = items;
        packages->count = count;
    }
    free(sorted);
    TIDY_(items != NULL);
}

void packages_free(struct packages *packages) {
    for (size_t i = 0; i < BUFFER_COUNT(&packages->loaded, struct loaded); i++)
        package_free(BUFFER_ITEMS(&packages->loaded, struct loaded)[i].package);
    free(packages->items);
    names_free(&packages->prefixes);
    buffer_free(&packages->loaded);
    spool_free(&packages->store);
}

/* Chooses which of the packages among the user's paths are read. */
#include "bulk/pipeline/job.h"
#include "commands/load/load.h"
#include "files/naming.h"
#include "support/base/path.h"

bool is_chosen_package(const struct selection *selection, const char *name, size_t given) {
    struct shown_name shown = {name, smaller(given, path_folder(span_of(name)).size)};
    return is_selected(selection, shown) && is_in_shard(selection->shard, name);
}

static void note_name(struct loader *self, struct span package) {
    if (self->inspects)
        names_add(&self->package_names, package);
}

/* A problem whose descriptor is missing or misnamed must not drop out of its contest unseen. */
static void add_undescribed(struct loader *self, const struct container *container) {
    AUTO_FREE(buffer) name = {0};
    for (size_t i = 0; i < catalog_size(&container->catalog); i++) {
        const struct entry *entry = catalog_at(&container->catalog, i);
        if (entry->role != ROLE_INPUT || root_of(&container->roots, i))
            continue;
        name.size = 0;
        container_add_name(container, entry, &name);
        size_t given = own_name_of(container, entry);
        size_t last_typed = smaller(given, name.size) - (given > 0); /* a slash */
        char *tests = strstr(name.data + last_typed, "/" SECRET_FOLDER);
        if (!tests)
            continue;
        *tests = '\0';
        note_name(self, span_of(name.data));
        if (is_chosen_package(&self->selection, name.data, given))
            packages_add_unread(&self->contest->packages, span_of(name.data),
                                "it has secret tests, but no " ICPC_DESCRIPTOR);
    }
}

/* A second walk comes to the archives again, and two paths may lead to one package. */
static bool is_read_or_left_out(struct loader *self, const struct container *container,
                                const struct root *root) {
    AUTO_FREE(buffer) name = {0};
    add_prefix(&name, container, root);
    bool is_read = names_find(&self->contest->packages.prefixes, buffer_span(&name)) != NOT_FOUND;
    while (name.size > 1 && name.data[name.size - 1] == '/')
        name.size--;
    note_name(self, buffer_span(&name));
    size_t given = own_name_of(container, catalog_at(&container->catalog, root->descriptor));
    bool is_left_out = self->choice == WHOLE_PACKAGES &&
                       !is_chosen_package(&self->selection, buffer_text(&name), given);
    return is_read || is_left_out;
}

/* Afterwards a walk sees only the files that lie in no package. */
static bool read_packages_in(void *context, struct container *container, struct error *error) {
    struct loader *self = context;
    const struct roots *roots = &container->roots;
    bool takes_all = self->choice != OURS_AND_NAMED || self->job->is_external;
    if (self->choice == WHOLE_PACKAGES)
        add_undescribed(self, container);
    for (size_t i = 0; i < root_count(roots); i++)
        root_at(roots, i)->is_passed_over = is_read_or_left_out(self, container, root_at(roots, i));
    if (!recognise_packages(self->job, container, error))
        return false;
    for (size_t i = 0; i < root_count(roots); i++) {
        struct root *root = root_at(roots, i);
        root->is_passed_over |= root->is_built_in && self->choice == OTHERS_PACKAGES;
        if (takes_all || root->is_passed_over || root->is_built_in ||
            is_named_package(container, root))
            continue;
        root->is_passed_over = true;
        root->why_skipped = OF_ANOTHER_PROBLEM
            "name it or give -p external to run its jury, or use 'dokubatch verify'";
    }
    AUTO_FREE(buffer) endings = {0};
    languages_add_endings(self->contest->toolchain->languages, &endings);
    struct package_origin origin = {.selection =
                                        self->choice == WHOLE_PACKAGES ? NULL : &self->selection,
                                    .inspects = self->inspects,
                                    .endings = buffer_text(&endings)};
    bool ok = (!self->inspects || read_problem_lists(self, container, error)) &&
              packages_read(&self->contest->packages, container, origin, error);
    for (size_t i = 0; i < root_count(roots); i++)
        root_at(roots, i)->is_passed_over = true;
    return ok;
}

bool list_files(struct loader *loader, enum goal goal, struct error *error) {
    struct suite *suite = &loader->job->suite;
    if (!suite_open(suite, &loader->selection, goal, &loader->job->io, error))
        return false;
    loader->job->is_listed = true;
    suite->examiner = (struct package_examiner){read_packages_in, loader};
    return suite_examine(suite, &suite->disk, error);
}

bool find_packages(struct loader *loader, struct error *error) {
    struct suite *suite = &loader->job->suite;
    if (!list_files(loader, FIND_PACKAGES, error) || !disk_store_pipes(&suite->disk, error))
        return false;
    AUTO_CLOSE(walk) walk = walk_over_all(suite);
    AUTO_CLOSE(input) input = {0};
    while (walk.depth > 0) {
        if (!walk_next(&walk, NULL, &input, error))
            return false;
        /* What cannot be read may hold packages, and no later walk will follow to say so. */
        if (loader->choice == WHOLE_PACKAGES && input.test->kind == INPUT_FAULTY) {
            note_name(loader, buffer_span(&input.test->name));
            packages_add_unread(&loader->contest->packages, buffer_span(&input.test->name),
                                input.fault.text);
        }
    }
    check_problem_lists(loader);
    return true;
}

void tell_package_notes(const struct loader *loader, bool tells_ignored) {
    const struct packages *packages = &loader->contest->packages;
    AUTO_FREE(buffer) name = {0};
    for (size_t i = 0; i < package_count(packages); i++) {
        const struct package *package = package_at(packages, i)->package;
        for (size_t n = 0; n < note_count(package); n++) {
            const struct package_note *note = note_at(package, n);
            bool is_fault = note->kind == NOTE_FAULT;
            name.size = 0;
            buffer_printf(&name, "%s%s", package->prefix, note->file);
            if (is_fault || note->kind == NOTE_UNSUPPORTED ||
                (note->kind == NOTE_IGNORED && tells_ignored))
                loader->job->notify(is_fault ? NOTICE_FAULT : NOTICE_WARNING, buffer_text(&name),
                                    note->place, note->text);
            loader->job->stats.faults += is_fault;
        }
    }
}

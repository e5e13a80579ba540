/* Says which files on disk a confined solution must not read. */
#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>

#include "commands/load/load.h"
#include "support/base/path.h"

/* The kernel copies every rule for each start. This many add an eighth to the quickest one. */
enum { MOST_READABLE = 200 };

/* An input counts too, since that of an interactive problem is its secret. */
static bool may_hold_answers(const struct catalog *catalog, const struct entry *entry) {
    static const char *const collections[] = {".zip",  ".kpp",  ".7z",  ".tar", ".tgz",  ".txz",
                                              ".tzst", ".tbz2", ".csv", ".tsv", ".jsonl"};
    struct span name = path_without_compression(entry_name(catalog, entry));
    if (entry->role_by_name == ROLE_UNKNOWN &&
        path_has_ending(name, collections, COUNT_OF(collections)))
        return true;
    return entry->role_by_name == ROLE_INPUT || entry->role_by_name == ROLE_ANSWER ||
           entry->is_claimed || entry->answers != NOT_FOUND || entry->kind == ENTRY_NAMED;
}

/* The whole data/ of a package that was read is hidden, so only a link out of it needs a rule. */
static void hide_listed(struct hiding *hiding, const struct container *disk) {
    const struct catalog *catalog = &disk->catalog;
    char path[PATH_MAX];
    /* Thousands of tests share a folder, whose path is resolved once. */
    struct span last_folder = {0};
    char real[PATH_MAX] = "";
    for (size_t i = 0; i < catalog_size(catalog); i++) {
        const struct entry *entry = catalog_at(catalog, i);
        const struct root *root = root_of(&disk->roots, i);
        struct span name = entry_name(catalog, entry);
        bool is_in_data = root && !root->is_polygon && root->is_read &&
                          span_starts_with(span_after(name, root->size), ICPC_TESTS);
        bool needs_rule = is_in_data ? entry->is_behind_link : may_hold_answers(catalog, entry);
        if (!needs_rule)
            continue;
        struct span folder = path_folder(name);
        bool is_plain = entry->kind == ENTRY_FILE && !entry->is_behind_link;
        if (is_plain && (!*real || !span_equals(folder, last_folder))) {
            last_folder = folder;
            (void)snprintf(path, sizeof path, "%.*s.", (int)folder.size, folder.data);
            if (!realpath(path, real))
                *real = '\0';
        }
        if (is_plain && strlen(real) > 1 &&
            snprintf(path, sizeof path, "%s/%s", real, name.data + folder.size) < PATH_MAX)
            hiding_add_real(hiding, span_of(path));
        else
            hiding_add(hiding, name.data);
    }
}

static void hide_in_package(struct hiding *hiding, const struct package *package) {
    char path[PATH_MAX];
    if (package->format != FORMAT_POLYGON) {
        if (package->folder &&
            snprintf(path, sizeof path, "%s/" ICPC_TESTS, package->folder) < PATH_MAX)
            hiding_add(hiding, path);
        return;
    }
    for (size_t i = 0; i < 2 * package->tests.count; i++) { /* its descriptor says where they are */
        const struct package_test *test = &package->tests.items[i / 2];
        const struct stored_file *file = i % 2 ? test->answer : test->input;
        const char *stored = file ? as_stored(file, file->content).path : NULL;
        if (stored)
            hiding_add(hiding, stored);
    }
}

/* A named file stands for its folder. The home folder stays, since compilers need it. */
static void hide_named_folders(struct hiding *hiding, struct words paths) {
    const char *home = getenv("HOME");
    char real_home[PATH_MAX];
    char real[PATH_MAX];
    struct stat status;
    bool has_home = home && realpath(home, real_home);
    for (size_t i = 0; i < paths.count; i++) {
        if (!realpath(paths.items[i], real) || stat(real, &status) != 0)
            continue;
        if (!S_ISDIR(status.st_mode))
            real[larger(path_folder(span_of(real)).size - 1, 1)] = '\0';
        if (!(has_home && path_is_within(real_home, real)))
            hiding_add_real(hiding, span_of(real));
    }
}

bool hide_tests(struct hiding *hiding, const struct loader *loader, struct error *error) {
    const struct packages *packages = &loader->contest->packages;
    for (size_t i = 0; i < package_count(packages); i++)
        hide_in_package(hiding, package_at(packages, i)->package);
    hide_listed(hiding, &loader->job->suite.disk);
    if (!hiding_settle(hiding, error))
        return false;
    if (hiding->readable_count <= MOST_READABLE)
        return true;
    hide_named_folders(hiding, loader->selection.paths);
    return hiding_settle(hiding, error);
}

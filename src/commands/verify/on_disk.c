/* What only a package's own folder can show: its links, its empty folders, and editors' litter. */
#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <sys/stat.h>
#include <unistd.h>

#include "commands/verify/checks.h"
#include "files/layout.h"
#include "files/package_rules.h"
#include "support/base/path.h"

/* A package may lean on files that will not go with it to the judge. BAPCtools lets that pass. */
static void check_link(struct item *item, const char *root, const char *path, const char *name) {
    bool is_legacy = item->package->format == FORMAT_LEGACY;
    char real[PATH_MAX];
    if (realpath(path, real) && !path_is_within(real, root))
        add_row(item, is_legacy ? GRADE_FAILED : GRADE_WARNING, name,
                "Put a copy in its place before the package goes to a judge.",
                "the link leads out of the package");
    else if (is_legacy && readlink(path, real, 1) == 1 && *real == '/')
        add_row(item, GRADE_WARNING, name, "Make it relative.",
                "problemtools refuses a link with an absolute path");
}

/* Each would be a group with no test, a program with no source, or a file that is none. */
static bool must_have_files(const char *name) {
    static const char *const folders[] = {"input_validators/", "answer_validators/",
                                          "output_validator", "attachments/"};
    for (size_t i = 0; i < COUNT_OF(folders); i++)
        if (span_starts_with(span_of(name), folders[i]))
            return true;
    return path_extension(span_of(name)).size > 0 ||
           (span_starts_with(span_of(name), ICPC_TESTS) && strcmp(name, ICPC_TESTS "sample") != 0 &&
            strcmp(name, ICPC_TESTS "secret") != 0) ||
           (span_starts_with(span_of(name), "submissions/") &&
            strchr(name, '/') != strrchr(name, '/'));
}

/* The package has all other files already, and there may be very many. */
static int is_unlisted(const struct dirent *entry) {
    return entry->d_type == DT_REG ? is_litter(span_of(entry->d_name))
                                   : !is_one_of(span_of(entry->d_name), ". ..");
}

/* `path` starts with `root`. A folder that we may not read has a row already. */
static bool check_tree(struct item *item, const char *root, struct buffer *path,
                       struct error *error) {
    const struct package *package = item->package;
    size_t size = path->size;
    const char *name =
        arena_printf(&item->texts, "%s", buffer_text(path) + smaller(strlen(root) + 1, size));
    struct span base = path_base(span_of(name));
    struct dirent **entries = NULL;
    struct stat status;
    size_t files;
    if (lstat(path->data, &status) == 0 && S_ISLNK(status.st_mode)) {
        check_link(item, root, path->data, name);
        return true;
    }
    int count = is_litter(base) ? -1 : scandir(path->data, &entries, is_unlisted, alphasort);
    if (count < 0 && !is_litter(base) && errno != ENOTDIR && errno != EACCES)
        return SYSTEM_FATAL(error, "cannot read %s again", path->data);
    package_folder(package, arena_printf(&item->texts, "%s/", name), &files);
    bool is_empty = *name && count == 0 && files == 0;
    if ((is_empty || is_litter(base)) && package->format == FORMAT_LEGACY && !is_legal_name(base) &&
        strcmp(name, ".git") != 0)
        add_row(item, GRADE_WARNING, name, "Remove it.", "problemtools refuses this name");
    else if (is_empty && package->format != FORMAT_POLYGON && must_have_files(name))
        add_row(item, GRADE_WARNING, name, "Fill it, or remove it.", "the folder is empty");
    bool ok = true;
    for (int i = 0; i < count; i++, path->size = size) {
        buffer_printf(path, "/%s", entries[i]->d_name);
        free(entries[i]);
        ok = ok && check_tree(item, root, path, error);
    }
    free(entries);
    return ok;
}

bool check_on_disk(struct item *item, struct error *error) {
    const char *folder = item->package->folder;
    char root[PATH_MAX];
    if (!folder || !realpath(folder, root))
        return !folder || SYSTEM_FATAL(error, "cannot find %s again", folder);
    AUTO_FREE(buffer) path = {0};
    buffer_puts(&path, root);
    return check_tree(item, root, &path, error);
}

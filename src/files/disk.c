#include <dirent.h>

#include "files/container.h"
#include "support/base/path.h"
#include "support/io/read/file_source.h"

struct lister {
    struct catalog *catalog;
    const struct disk_rules *rules;
    bool is_for_candidates; /* only files that may hold answers are listed, and no subfolder */
    size_t given;
    struct buffer path;
    struct names listed; /* the identities of the folders so far */
    size_t repeated_names;
};

#define LEADS_TO_ITSELF "found a link that leads in a circle, expected a file or a folder"

struct child {
    size_t name; /* its offset in the listing's names */
    ino_t inode;
    unsigned char type;
    bool is_behind_link;
};

struct folder {
    struct buffer names;
    struct buffer children;
    struct stat status;
    const struct folder *parent;
    bool is_behind_link;
};

static void folder_free(struct folder *folder) {
    buffer_free(&folder->names);
    buffer_free(&folder->children);
}

static int compare_children(const void *a, const void *b, void *names) {
    return natural_compare((const char *)names + ((const struct child *)a)->name,
                           (const char *)names + ((const struct child *)b)->name);
}

/* Reads the whole folder and closes it, so that a deep tree needs one descriptor. */
static bool read_folder(const char *path, struct folder *folder, struct error *error) {
    DIR *stream = opendir(*path ? path : ".");
    if (!stream)
        return SYSTEM_FAULT(error, "cannot open the folder");
    const struct dirent *found;
    while (errno = 0, (found = readdir(stream)) != NULL) {
        if (strcmp(found->d_name, ".") == 0 || strcmp(found->d_name, "..") == 0)
            continue;
        struct child child = {folder->names.size, found->d_ino, found->d_type,
                              folder->is_behind_link};
        buffer_append(&folder->children, &child, sizeof child);
        buffer_append(&folder->names, found->d_name, strlen(found->d_name) + 1);
    }
    bool ok = (errno == 0 && fstat(dirfd(stream), &folder->status) == 0) ||
              SYSTEM_FAULT(error, "cannot read the folder");
    (void)closedir(stream);
    if (!ok)
        return false;

    for (const struct folder *above = folder->parent; above; above = above->parent)
        if (above->status.st_dev == folder->status.st_dev &&
            above->status.st_ino == folder->status.st_ino)
            return FAULT(error, LEADS_TO_ITSELF);
    if (folder->children.size > 0)
        qsort_r(folder->children.data, BUFFER_COUNT(&folder->children, struct child),
                sizeof(struct child), compare_children, folder->names.data);
    return true;
}

static bool is_outside_manifest(const struct disk_rules *rules, struct span path) {
    return rules->has_manifest && names_find(&rules->manifest, path) == NOT_FOUND;
}

/* Adds the file or the folder at `self->path`. `cause` says why it cannot be read, or is NULL. */
static void add_entry(struct lister *self, struct child child, const char *cause) {
    struct span path = span_of(buffer_text(&self->path));
    enum entry_kind kind = child.type == DT_REG ? ENTRY_FILE : ENTRY_SPECIAL;
    if (is_outside_manifest(self->rules, path) ||
        (self->is_for_candidates && (kind != ENTRY_FILE || !may_be_answer(path))))
        return;
    struct entry *entry = catalog_add(self->catalog, path, smaller(self->given, path.size),
                                      self->is_for_candidates ? ENTRY_CANDIDATE : kind);
    entry->is_regular = child.type == DT_REG;
    entry->is_behind_link = child.is_behind_link;
    entry->is_output = guard_is_output(self->rules->guard, path.data, child.inode);
    entry->is_unlisted_folder = child.type == DT_DIR;
    if (entry->is_unlisted_folder && entry->role > ROLE_ASIDE)
        entry->role = ROLE_UNKNOWN; /* whatever its name, it may hold inputs */
    if (cause)
        catalog_break(self->catalog, entry, cause);
}

/* Makes `child` what it leads to. Returns NULL, or the reason why it cannot. */
static const char *follow_link(struct lister *self, struct child *child) {
    const struct names *bounds = self->rules->bounds;
    const char *path = buffer_text(&self->path);
    char real[PATH_MAX];
    struct stat status;
    if (stat(path, &status) != 0) {
        if (errno == ENOENT || errno == ENOTDIR)
            return "found a link that leads nowhere, expected a file or a folder";
        return errno == ELOOP ? LEADS_TO_ITSELF : strerror(errno);
    }
    if (bounds && !(realpath(path, real) && names_cover_path(bounds, span_of(real))))
        return LEAVES_BOUNDS;
    child->is_behind_link = true; /* for DT_UNKNOWN too, since it may be a link */
    child->type = (unsigned char)IFTODT(status.st_mode);
    child->inode = status.st_ino;
    return NULL;
}

/* Adds what is under `self->path` in natural order. Its only fault is TOO_MANY_REPEATS. */
static bool add_folder(struct lister *self, const struct folder *parent, bool is_behind_link,
                       struct error *error) {
    struct buffer *path = &self->path;
    AUTO_FREE(folder) folder = {.parent = parent, .is_behind_link = is_behind_link};
    struct error fault;
    if (!read_folder(buffer_text(path), &folder, &fault)) {
        if (fault.kind != ERROR_FAULT)
            return FATAL(error, "%s: %s", buffer_text(path), fault.text);
        add_entry(self, (struct child){.type = DT_DIR}, fault.text);
        return true;
    }
    size_t count = BUFFER_COUNT(&folder.children, struct child);
    uint64_t identity[] = {folder.status.st_dev, folder.status.st_ino};
    size_t known = names_count(&self->listed);
    size_t number = names_add(&self->listed, (struct span){(char *)identity, sizeof identity});
    self->repeated_names += number < known ? count : 0;
    if (self->repeated_names > REPEATED_NAMES_LIMIT)
        return FAULT(error, TOO_MANY_REPEATS);

    if (path->size > 0 && path->data[path->size - 1] != '/')
        buffer_putc(path, '/');
    for (size_t i = 0, folder_size = path->size; i < count; i++) {
        struct child child = BUFFER_ITEMS(&folder.children, struct child)[i];
        path->size = folder_size;
        buffer_puts(path, folder.names.data + child.name);
        bool may_be_link = child.type == DT_LNK || child.type == DT_UNKNOWN;
        const char *cause = may_be_link ? follow_link(self, &child) : NULL;
        if (cause || child.type != DT_DIR)
            add_entry(self, child, cause);
        else if (!self->is_for_candidates && !is_litter(path_base(buffer_span(path))) &&
                 !add_folder(self, &folder, child.is_behind_link, error))
            return false;
    }
    return true;
}

/* `folder` is empty for the working folder. */
static bool list_folder(struct lister lister, struct span folder, struct error *error) {
    size_t earlier_size = lister.catalog->entries.size;
    lister.given = folder.size + (folder.size > 0 && folder.data[folder.size - 1] != '/');
    buffer_add(&lister.path, folder);
    bool ok = add_folder(&lister, NULL, false, error);
    if (!ok && error->kind == ERROR_FAULT) { /* one broken entry replaces all of the folder */
        lister.catalog->entries.size = earlier_size;
        lister.path.size = folder.size;
        add_entry(&lister, (struct child){.type = DT_DIR}, TOO_MANY_REPEATS);
        ok = true;
    }
    buffer_free(&lister.path);
    names_free(&lister.listed);
    return ok;
}

bool disk_list(struct catalog *catalog, const char *path, const struct disk_rules *rules,
               struct error *error) {
    struct stat status;
    struct span name = span_of(path);
    if (!stat_input(path, &status))
        return SYSTEM_FATAL(error, "%s", path);
    if (S_ISREG(status.st_mode) && guard_is_output(rules->guard, path, status.st_ino))
        return output_is_input(path, error);
    if (S_ISDIR(status.st_mode) && strcmp(path, STANDARD_INPUT) != 0)
        return list_folder((struct lister){.catalog = catalog, .rules = rules}, name, error);
    if (!is_outside_manifest(rules, name)) {
        struct entry *entry = catalog_add(catalog, name, path_folder(name).size, ENTRY_NAMED);
        entry->is_regular = S_ISREG(status.st_mode);
    }
    return true;
}

static bool list_once(struct lister lister, struct names *listed, struct span folder,
                      struct error *error) {
    size_t known = names_count(listed);
    return names_add(listed, folder) < known || list_folder(lister, folder, error);
}

/* Lists the folder of `wanted`. Unless that is the input's own folder, it is tried in three
 * spellings: "output", "Output" and "OUTPUT". */
static bool list_spellings(struct lister lister, struct names *listed, struct buffer *wanted,
                           bool is_own_folder, struct error *error) {
    struct span folder = path_folder(buffer_span(wanted));
    if (!list_once(lister, listed, folder, error))
        return false;
    if (is_own_folder)
        return true;
    size_t first = path_parent(folder).size;
    for (size_t i = first; i < folder.size - 1; i++) {
        if (is_lower(wanted->data[i]))
            wanted->data[i] = (char)(wanted->data[i] - 'a' + 'A');
        if ((i == first || i == folder.size - 2) && !list_once(lister, listed, folder, error))
            return false;
    }
    return true;
}

bool disk_list_candidates(struct catalog *catalog, const struct disk_rules *rules,
                          struct error *error) {
    struct lister lister = {catalog, rules, .is_for_candidates = true};
    AUTO_FREE(names) listed = {0};
    AUTO_FREE(buffer) wanted = {0};
    bool ok = true;
    for (size_t i = 0, count = catalog_size(catalog); ok && i < count; i++) {
        const struct entry input = *catalog_at(catalog, i);
        struct layout_cursor cursor = {0};
        while (ok && input.is_regular && may_be_input(&input) &&
               next_answer_name(entry_name(catalog, &input), &cursor, &wanted)) {
            struct span name = entry_name(catalog, &input);
            struct span folder = path_folder(buffer_span(&wanted));
            bool is_covered = input.kind != ENTRY_NAMED && folder.size >= input.given &&
                              memcmp(folder.data, name.data, input.given) == 0;
            ok = is_covered || list_spellings(lister, &listed, &wanted,
                                              span_equals(folder, path_folder(name)), error);
        }
    }
    return ok;
}

bool disk_store_pipes(struct container *disk, struct error *error) {
    for (size_t i = 0; i < catalog_size(&disk->catalog); i++) {
        struct entry *entry = catalog_at(&disk->catalog, i);
        bool is_standard = span_equals(entry_name(&disk->catalog, entry), span_of(STANDARD_INPUT));
        if (entry->kind != ENTRY_NAMED || (entry->is_regular && !is_standard))
            continue;
        if (!container_store(disk, entry, container_open(disk, entry, NULL, error), error))
            return false;
    }
    return true;
}

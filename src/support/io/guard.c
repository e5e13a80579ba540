#include "support/io/guard.h"

#include <dirent.h>
#include <unistd.h>

#include "support/base/path.h"
#include "support/io/write/atomic_file.h"

enum use {
    READ = 1 << 0,
    REPLACED = 1 << 1,
    APPENDED = 1 << 2, /* through a descriptor that we were given, which outputs may share */
    KEPT = 1 << 3,
};

bool stat_input(const char *path, struct stat *status) {
    return (strcmp(path, "-") == 0 ? fstat(STDIN_FILENO, status) : stat(path, status)) == 0;
}

static void add_identity(struct buffer *identity, const struct stat *status) {
    buffer_append(identity, &status->st_ino, sizeof status->st_ino);
    buffer_append(identity, &status->st_dev, sizeof status->st_dev);
}

/* A file that is not there yet is told by its folder and its name. `identity` stays empty for what
 * is not guarded. Returns the use that writing to `path` would be. */
static enum use identify_output(const char *path, struct buffer *identity) {
    AUTO_FREE(buffer) target = {0};
    struct stat status;
    int fd = find_target(path, &target);
    if (fd >= 0 ? fstat(fd, &status) == 0 : stat(path, &status) == 0) {
        if (S_ISREG(status.st_mode) || S_ISDIR(status.st_mode))
            add_identity(identity, &status);
    } else if (fd < 0) {
        AUTO_FREE(buffer) folder = {0};
        while (target.size > 1 && target.data[target.size - 1] == '/')
            target.size--;
        buffer_add(&folder, path_folder(buffer_span(&target)));
        buffer_putc(&folder, '.');
        if (stat(buffer_text(&folder), &status) == 0) {
            add_identity(identity, &status);
            buffer_add(identity, path_base(buffer_span(&target)));
        }
    }
    return fd >= 0 ? APPENDED : REPLACED;
}

static unsigned uses_of(const struct guard *guard, struct span identity) {
    size_t file = names_find(&guard->files, identity);
    return file != NOT_FOUND ? (unsigned)guard->uses.data[file] : 0;
}

bool output_is_input(const char *name, struct error *error) {
    return FATAL(error, "%s is both an input and an output", name);
}

static bool check_use(const struct guard *guard, const struct buffer *identity, enum use use,
                      const char *path, struct error *error) {
    unsigned uses = uses_of(guard, buffer_span(identity));
    bool is_written = uses & (REPLACED | APPENDED);
    if (use == READ ? is_written : use != KEPT && uses & READ)
        return output_is_input(path, error);
    bool is_taken = use == REPLACED ? is_written : use == APPENDED && uses & REPLACED;
    return !is_taken || FATAL(error, "%s is named for two outputs", path);
}

static bool add_use(struct guard *guard, const struct buffer *identity, enum use use,
                    const char *path, struct error *error) {
    if (!check_use(guard, identity, use, path, error))
        return false;
    if (identity->size == 0)
        return true;
    size_t file = names_add(&guard->files, buffer_span(identity));
    if (file == guard->uses.size)
        buffer_putc(&guard->uses, 0);
    guard->uses.data[file] = (char)(guard->uses.data[file] | (char)use);
    if (use != READ)
        names_add(&guard->inodes, (struct span){identity->data, sizeof(ino_t)});
    return true;
}

static bool add_existing(struct guard *guard, const char *path, enum use use, struct error *error) {
    AUTO_FREE(buffer) identity = {0};
    struct stat status;
    if (stat_input(path, &status) && S_ISREG(status.st_mode))
        add_identity(&identity, &status);
    return add_use(guard, &identity, use, path, error);
}

bool guard_add_input(struct guard *guard, const char *path, struct error *error) {
    return add_existing(guard, path, READ, error);
}

bool guard_add_output(struct guard *guard, const char *path, struct error *error) {
    AUTO_FREE(buffer) identity = {0};
    return add_use(guard, &identity, identify_output(path, &identity), path, error);
}

bool guard_add_keep_folder(struct guard *guard, const char *path, struct error *error) {
    static const char *const endings[] = {".in", ".out", ".err", ".interaction"};
    if (!guard_add_output(guard, path, error))
        return false;
    DIR *folder = opendir(path);
    if (!folder)
        return errno == ENOENT || SYSTEM_FATAL(error, "cannot open the folder %s", path);
    AUTO_FREE(buffer) file = {0};
    bool ok = true;
    for (const struct dirent *found; ok && (errno = 0, found = readdir(folder)) != NULL;) {
        if (!path_has_ending(span_of(found->d_name), endings, COUNT_OF(endings)))
            continue;
        guard->has_kept_files = true;
        file.size = 0;
        buffer_printf(&file, "%s/%s", path, found->d_name);
        ok = add_existing(guard, buffer_text(&file), KEPT, error);
    }
    ok = ok && (errno == 0 || SYSTEM_FATAL(error, "cannot read the folder %s", path));
    (void)closedir(folder);
    return ok;
}

bool guard_check_output(const struct guard *guard, const char *path, struct error *error) {
    AUTO_FREE(buffer) identity = {0};
    return check_use(guard, &identity, identify_output(path, &identity), path, error);
}

/* The inode comes free with a folder's listing, and rules out nearly every file. */
bool guard_is_output(const struct guard *guard, const char *path, ino_t inode) {
    struct stat status;
    if (names_find(&guard->inodes, (struct span){(char *)&inode, sizeof inode}) == NOT_FOUND ||
        !stat_input(path, &status))
        return false;
    char room[sizeof status.st_ino + sizeof status.st_dev + 1];
    struct buffer identity = {.data = room, .capacity = sizeof room};
    add_identity(&identity, &status);
    return uses_of(guard, buffer_span(&identity)) & (REPLACED | APPENDED | KEPT);
}

void guard_free(struct guard *guard) {
    names_free(&guard->files);
    buffer_free(&guard->uses);
    names_free(&guard->inodes);
}

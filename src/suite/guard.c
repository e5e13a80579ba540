#include "suite/guard.h"

#include <unistd.h>

static bool look_up(const char *path, int standard_fd, struct stat *status) {
    return (strcmp(path, "-") == 0 ? fstat(standard_fd, status) : stat(path, status)) == 0;
}

bool stat_input(const char *path, struct stat *status) {
    return look_up(path, STDIN_FILENO, status);
}

bool guard_open(struct guard *guard, struct words outputs, struct error *error) {
    for (size_t i = 0; i < outputs.count; i++) {
        struct stat status;
        if (look_up(outputs.items[i], STDOUT_FILENO, &status) && S_ISREG(status.st_mode))
            buffer_append(&guard->files, &status, sizeof status);
    }
    return buffer_check(&guard->files, error);
}

/* The inode comes free with a folder's listing, and rules out nearly every file. */
bool is_guarded(const struct guard *guard, const char *path, ino_t inode) {
    const struct stat *outputs = BUFFER_ITEMS(&guard->files, struct stat);
    for (size_t i = 0; i < BUFFER_COUNT(&guard->files, struct stat); i++) {
        struct stat status;
        if (outputs[i].st_ino == inode && stat_input(path, &status) &&
            status.st_dev == outputs[i].st_dev)
            return true;
    }
    return false;
}

bool output_is_input(const char *name, struct error *error) {
    return FAILURE(error, "%s is both an input and an output", name);
}

bool guard_check(const struct guard *guard, const char *path, struct stat *status,
                 struct error *error) {
    if (!stat_input(path, status))
        return SYSTEM_FAILURE(error, "%s", path);
    return !is_guarded(guard, path, status->st_ino) || output_is_input(path, error);
}

bool guard_check_path(struct words outputs, const char *path, struct error *error) {
    struct guard guard = {0};
    struct stat status;
    bool ok = guard_open(&guard, outputs, error) && guard_check(&guard, path, &status, error);
    buffer_free(&guard.files);
    return ok;
}

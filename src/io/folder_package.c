/*
 * The files go to a hidden draft folder first. A new destination is that draft, renamed. One that
 * exists may be a mount point or somebody's working folder, so there the draft lies inside it and
 * its contents move up.
 */
#include <dirent.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/names.h"
#include "base/path.h"
#include "io/atomic_file.h"
#include "io/descriptor.h"
#include "io/package.h"

struct folder_package {
    struct package package;
    const char *path;
    bool existed;
    struct buffer draft;
    int draft_fd;
    int file_fd;
    struct names created; /* in the draft, each folder before what it holds */
};

static bool write_failure(const struct folder_package *self, struct error *error) {
    return SYSTEM_FAILURE(error, "cannot write %s", self->path);
}

static bool write_data(void *context, struct span bytes, struct error *error) {
    struct folder_package *self = context;
    return write_all(self->file_fd, bytes) || write_failure(self, error);
}

static bool make_folders(struct folder_package *self, const char *name, struct error *error) {
    for (const char *slash = strchr(name, '/'); slash; slash = strchr(slash + 1, '/')) {
        size_t known = names_count(&self->created);
        size_t number = names_add(&self->created, span_between(name, slash), error);
        if (number == NOT_FOUND)
            return false;
        if (number == known && mkdirat(self->draft_fd, names_at(&self->created, number).data, 0777))
            return write_failure(self, error);
    }
    return true;
}

static bool add(struct package *package, const struct package_file *file, struct error *error) {
    struct folder_package *self = (struct folder_package *)package;
    if (!make_folders(self, file->name, error) ||
        names_add(&self->created, span_of(file->name), error) == NOT_FOUND)
        return false;
    self->file_fd = openat(self->draft_fd, file->name, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC,
                           file->is_executable ? 0777 : 0666);
    if (self->file_fd < 0)
        return SYSTEM_FAILURE(error, "cannot write %s/%s", self->path, file->name);
    bool ok = spool_pour(file->spool, file->extent, write_data, self, error);
    return close(self->file_fd) == 0 ? ok : ok && write_failure(self, error);
}

static bool move_up(struct folder_package *self) {
    for (size_t i = 0; i < names_count(&self->created); i++) {
        struct span name = names_at(&self->created, i);
        char above[PATH_MAX];
        (void)snprintf(above, sizeof above, "../%s", name.data);
        if (path_folder(name).size == 0 &&
            renameat(self->draft_fd, name.data, self->draft_fd, above) != 0)
            return false;
    }
    return rmdir(buffer_text(&self->draft)) == 0;
}

static bool commit(struct package *package, struct error *error) {
    struct folder_package *self = (struct folder_package *)package;
    if (self->existed ? !move_up(self) : rename(buffer_text(&self->draft), self->path) != 0)
        return write_failure(self, error);
    discard_descriptor(&self->draft_fd);
    self->draft.size = 0;
    return true;
}

static void close_package(struct package *package) {
    struct folder_package *self = (struct folder_package *)package;
    for (size_t left = names_count(&self->created); self->draft_fd >= 0 && left > 0; left--) {
        const char *name = names_at(&self->created, left - 1).data;
        if (unlinkat(self->draft_fd, name, 0) != 0)
            (void)unlinkat(self->draft_fd, name, AT_REMOVEDIR);
    }
    discard_descriptor(&self->draft_fd);
    if (self->draft.size > 0 && !self->draft.failed)
        (void)rmdir(buffer_text(&self->draft));
    names_free(&self->created);
    buffer_free(&self->draft);
    free(self);
}

static bool check_vacant(struct folder_package *self, struct error *error) {
    DIR *folder = opendir(self->path);
    if (!folder)
        return (errno == ENOENT && *self->path) || write_failure(self, error);
    self->existed = true;
    bool is_empty = true;
    for (const struct dirent *found; is_empty && (found = readdir(folder)) != NULL;)
        is_empty = strcmp(found->d_name, ".") == 0 || strcmp(found->d_name, "..") == 0;
    (void)closedir(folder);
    return is_empty || FAILURE(error, "%s is not empty: name a new or empty folder", self->path);
}

static bool make_draft(struct folder_package *self, struct error *error) {
    struct buffer target = {0};
    buffer_puts(&target, self->path);
    while (target.size > 0 && target.data[target.size - 1] == '/')
        target.size--;
    if (self->existed)
        buffer_putc(&target, '/');
    bool ok = buffer_check(&target, error) && name_draft(&self->draft, buffer_span(&target), error);
    buffer_free(&target);
    if (ok && mkdir(buffer_text(&self->draft), 0777) == 0)
        self->draft_fd = open(buffer_text(&self->draft), O_DIRECTORY | O_RDONLY | O_CLOEXEC);
    return ok && (self->draft_fd >= 0 || write_failure(self, error));
}

struct package *folder_package_open(const char *path, struct error *error) {
    struct folder_package *self = malloc(sizeof *self);
    if (!self) {
        OUT_OF_MEMORY(error);
        return NULL;
    }
    *self = (struct folder_package){{add, commit, close_package}, path, .draft_fd = -1};
    if (check_vacant(self, error) && make_draft(self, error))
        return &self->package;
    close_package(&self->package);
    return NULL;
}

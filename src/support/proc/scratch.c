#include "support/proc/scratch.h"

#include <dirent.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "support/io/descriptor.h"
#include "support/io/spool.h"

bool scratch_create(struct buffer *path, struct error *error) {
    char real[PATH_MAX];
    bool exists = realpath(temporary_folder(), real) != NULL;
    if (exists)
        buffer_printf(path, "%s/dokubatch-XXXXXX%c", real, '\0');
    bool ok = ((exists && mkdtemp(path->data)) ||
               SYSTEM_FATAL(error, "cannot create a folder in %s", temporary_folder()));
    path->size = ok ? path->size - 1 : 0;
    return ok;
}

typedef bool entry_visitor(int parent, const char *name, const char *context);

/* Visits each entry of a folder, until `visit` fails. */
static bool visit_folder(int parent, const char *name, entry_visitor *visit, const char *context) {
    int fd = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    DIR *folder = fd >= 0 ? fdopendir(fd) : NULL;
    int code = errno;
    for (bool is_more = folder != NULL; is_more; is_more = code == 0) {
        errno = 0;
        const struct dirent *entry = readdir(folder);
        code = errno;
        if (!entry)
            break;
        bool is_dots = strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0;
        code = is_dots || visit(fd, entry->d_name, context) ? 0 : errno;
    }
    if (folder)
        (void)closedir(folder);
    else
        discard_descriptor(&fd);
    errno = code;
    return code == 0;
}

static entry_visitor remove_at;

/* A program may have taken away our right to enter its folder. */
static bool empty_at(int parent, const char *name, mode_t mode) {
    return ((mode & S_IRWXU) == S_IRWXU || fchmodat(parent, name, S_IRWXU, 0) == 0) &&
           visit_folder(parent, name, remove_at, NULL);
}

static bool remove_at(int parent, const char *name, const char *context) {
    (void)context;
    struct stat status;
    bool ok = fstatat(parent, name, &status, AT_SYMLINK_NOFOLLOW) == 0 &&
              (!S_ISDIR(status.st_mode) || empty_at(parent, name, status.st_mode)) &&
              unlinkat(parent, name, S_ISDIR(status.st_mode) ? AT_REMOVEDIR : 0) == 0;
    return ok || errno == ENOENT;
}

bool scratch_remove(const char *path) {
    return remove_at(AT_FDCWD, path, NULL);
}

/* Most programs leave their folder empty, and looking at it costs less than making another. */
bool scratch_renew(const char *path) {
    struct stat status;
    if (lstat(path, &status) == 0 && S_ISDIR(status.st_mode))
        return empty_at(AT_FDCWD, path, status.st_mode);
    return scratch_remove(path) && mkdir(path, S_IRWXU) == 0;
}

bool scratch_is_full(const char *path, uint64_t size) {
    struct statvfs disk;
    if (statvfs(path, &disk) != 0 || disk.f_blocks == 0) /* some file systems count nothing */
        return false;
    uint64_t blocks = geteuid() == 0 ? disk.f_bfree : disk.f_bavail;
    return blocks * disk.f_frsize < size || (disk.f_files > 0 && disk.f_ffree == 0);
}

bool scratch_copy_file(int from, const char *path, mode_t mode) {
    int fd = scratch_remove(path) ? open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode) : -1;
    ssize_t sent = fd >= 0 ? 1 : -1;
    for (off_t offset = 0; sent > 0;)
        sent = sendfile(fd, from, &offset, INT_MAX);
    return fd >= 0 && close(fd) == 0 && sent == 0;
}

static bool copy_at(int parent, const char *name, const char *to) {
    char path[PATH_MAX];
    struct stat status;
    errno = ENAMETOOLONG;
    if (snprintf(path, sizeof path, "%s/%s", to, name) >= PATH_MAX ||
        fstatat(parent, name, &status, AT_SYMLINK_NOFOLLOW) != 0)
        return false;
    if (S_ISDIR(status.st_mode))
        return (mkdir(path, S_IRWXU) == 0 || errno == EEXIST) &&
               visit_folder(parent, name, copy_at, path);
    errno = EINVAL;
    int fd = S_ISREG(status.st_mode) ? openat(parent, name, O_RDONLY | O_NOFOLLOW | O_CLOEXEC) : -1;
    bool ok = fd >= 0 && scratch_copy_file(fd, path, status.st_mode & S_IRWXU);
    discard_descriptor(&fd);
    return ok;
}

bool scratch_copy(const char *from, const char *to) {
    return visit_folder(AT_FDCWD, from, copy_at, to);
}

#include "support/proc/scratch.h"

#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "support/io/cleanup.h"
#include "support/io/descriptor.h"
#include "support/io/spool.h"

bool scratch_create(struct buffer *path, struct error *error) {
    char real[PATH_MAX];
    bool exists = realpath(temporary_folder(), real) != NULL;
    if (exists)
        buffer_printf(path, "%s/dokubatch-XXXXXX%c", real, '\0');
    bool ok = (exists && mkdtemp(path->data)) ||
              SYSTEM_FATAL(error, "cannot create a folder in %s", temporary_folder());
    path->size = ok ? path->size - 1 : 0;
    return ok;
}

bool scratch_remove(const char *path) {
    return remove_tree(AT_FDCWD, path);
}

/* Most programs leave their folder empty, and looking at it costs less than making another. */
bool scratch_renew(const char *path) {
    struct stat status;
    if (lstat(path, &status) == 0 && S_ISDIR(status.st_mode))
        return empty_folder(AT_FDCWD, path, status.st_mode);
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

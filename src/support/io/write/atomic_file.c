#include "support/io/write/atomic_file.h"

#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/base/clock.h"
#include "support/base/path.h"
#include "support/io/descriptor.h"

enum { LINK_LIMIT = 40, /* as in Linux */ NEW_FILE_MODE = 0666, PERMISSION_BITS = 0777 };

/* A pipe of 64 KiB makes us wait for its reader 16 times in a batch. This is the most that Linux
 * grants an ordinary user. */
enum { PIPE_SIZE = 1 << 20 };

static bool cannot_write(const struct atomic_file *file, struct error *error) {
    return SYSTEM_FATAL(error, "cannot write %s", file->name);
}

void name_draft(struct buffer *draft, struct span target) {
    draft->size = 0;
    buffer_add(draft, path_folder(target));
    buffer_printf(draft, DRAFT_PREFIX "%d-%" PRIx64 "~", (int)getpid(), wall_ns());
}

int find_target(const char *name, struct buffer *path) {
    static const char *const descriptor_folders[] = {"/proc/self/fd/", "/dev/fd/"};
    char link[PATH_MAX];
    buffer_puts(path, !name || strcmp(name, "-") == 0 ? "/dev/fd/1" : name);
    for (int hops = 0; hops < LINK_LIMIT; hops++) {
        uint64_t fd;
        for (size_t i = 0; i < COUNT_OF(descriptor_folders); i++)
            if (span_equals(path_folder(buffer_span(path)), span_of(descriptor_folders[i])) &&
                span_to_number(path_base(buffer_span(path)), &fd) && fd <= INT_MAX)
                return (int)fd;
        ssize_t size = readlink(buffer_text(path), link, sizeof link);
        if (size <= 0)
            break;
        path->size = link[0] == '/' ? 0 : path_folder(buffer_span(path)).size;
        buffer_append(path, link, (size_t)size);
    }
    return -1;
}

static void remove_draft(void *path) {
    (void)unlink(path);
}

/* Gives the open draft a name, or else creates one under that name. */
static bool make_named_draft(struct atomic_file *file, struct error *error) {
    char unnamed[32];
    (void)snprintf(unnamed, sizeof unnamed, "/proc/self/fd/%d", file->fd);
    name_draft(&file->draft, buffer_span(&file->target));
    const char *path = buffer_text(&file->draft);
    cleanup_lock();
    bool has_file = file->fd >= 0;
    if (!has_file)
        file->fd = open(path, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, NEW_FILE_MODE);
    bool ok = has_file ? linkat(AT_FDCWD, unnamed, AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0
                       : file->fd >= 0;
    if (ok)
        cleanup_add(&file->cleanup, remove_draft, file->draft.data);
    cleanup_unlock();
    return ok || cannot_write(file, error);
}

bool atomic_file_open(struct atomic_file *file, const char *path, struct error *error) {
    bool is_standard = !path || strcmp(path, "-") == 0;
    *file = (struct atomic_file){.fd = -1, .name = is_standard ? "standard output" : path};
    int inherited = find_target(path, &file->target);

    struct stat earlier;
    bool exists = inherited < 0 && stat(file->name, &earlier) == 0;
    if (inherited >= 0 || (exists && !S_ISREG(earlier.st_mode))) {
        file->target.size = 0;
        file->fd = exists ? open(file->name, O_WRONLY | O_CLOEXEC)
                          : fcntl(inherited, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
        if (file->fd < 0)
            return cannot_write(file, error);
        if (fcntl(file->fd, F_GETPIPE_SZ) < PIPE_SIZE) /* a refusal costs only time */
            (void)fcntl(file->fd, F_SETPIPE_SZ, PIPE_SIZE);
        return true;
    }
    if (exists ? access(file->name, W_OK) != 0 : errno != ENOENT || file->target.size == 0)
        return cannot_write(file, error);

    /* A file without a name leaves nothing behind, even after SIGKILL. Naming it later needs /proc,
     * and not every file system has such files. */
    AUTO_FREE(buffer) folder = {0};
    buffer_add(&folder, path_folder(buffer_span(&file->target)));
    buffer_putc(&folder, '.');
    if (access("/proc/self/fd", X_OK) == 0)
        file->fd = open(buffer_text(&folder), O_TMPFILE | O_WRONLY | O_CLOEXEC, NEW_FILE_MODE);
    if (file->fd < 0 && !make_named_draft(file, error))
        return false;
    return !exists || fchmod(file->fd, earlier.st_mode & PERMISSION_BITS) == 0 ||
           cannot_write(file, error);
}

bool atomic_file_write(struct atomic_file *file, struct span bytes, struct error *error) {
    enum { WRITEBACK_SIZE = 4 << 20 };
    if (!write_all(file->fd, bytes))
        return cannot_write(file, error);
    /* The disk works while we do, and leaves less to wait for in atomic_file_finish(). That also
     * reports any error of this. */
    file->unsynced_size += bytes.size;
    if (file->unsynced_size >= WRITEBACK_SIZE && !atomic_file_is_in_place(file)) {
        (void)sync_file_range(file->fd, 0, 0, SYNC_FILE_RANGE_WRITE);
        file->unsynced_size = 0;
    }
    return true;
}

bool atomic_file_finish(struct atomic_file *file, struct error *error) {
    if (!atomic_file_is_in_place(file)) {
        if (fdatasync(file->fd) != 0 && errno != EINVAL)
            return cannot_write(file, error);
        if (file->draft.size == 0 && !make_named_draft(file, error))
            return false;
    }
    int fd = file->fd;
    file->fd = -1;
    return close(fd) == 0 || cannot_write(file, error);
}

bool atomic_file_commit(struct atomic_file *file, struct error *error) {
    return atomic_file_is_in_place(file) ||
           rename(file->draft.data, buffer_text(&file->target)) == 0 || cannot_write(file, error);
}

void atomic_file_close(struct atomic_file *file) {
    discard_descriptor(&file->fd);
    cleanup_run(&file->cleanup);
    buffer_free(&file->draft);
    buffer_free(&file->target);
}

bool write_whole_file(const char *path, struct span bytes, struct error *error) {
    AUTO_CLOSE(atomic_file) file;
    return atomic_file_open(&file, path, error) && atomic_file_write(&file, bytes, error) &&
           atomic_file_finish(&file, error) && atomic_file_commit(&file, error);
}

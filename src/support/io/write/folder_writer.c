/*
 * The files go to a hidden draft folder first. A new destination is that draft, renamed. One that
 * exists may be a mount point or somebody's working folder, so there the draft lies inside it and
 * its contents move up. A run that is killed leaves its draft, and the next one clears it away.
 */
#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <unistd.h>

#include "support/base/names.h"
#include "support/base/path.h"
#include "support/io/descriptor.h"
#include "support/io/write/atomic_file.h"
#include "support/io/write/tree_writer.h"

/* In a draft whose contents have started to move up: their names, each ended by a NUL. */
#define MOVE_LIST DRAFT_PREFIX "moved~"

struct folder_writer {
    struct tree_writer writer;
    const char *path;
    const struct guard *guard;
    bool appends;
    bool existed;
    struct buffer draft;
    int draft_fd;
    int file_fd;
    struct names created; /* in the draft */
    struct buffer moves;  /* the text of MOVE_LIST */
    struct cleanup cleanup;
};

static bool write_failure(const struct folder_writer *self, struct error *error) {
    return SYSTEM_FATAL(error, "cannot write %s", self->path);
}

static bool write_data(void *context, struct span bytes, struct error *error) {
    struct folder_writer *self = context;
    return write_all(self->file_fd, bytes) || write_failure(self, error);
}

static bool add(struct tree_writer *writer, const struct tree_file *file, struct error *error) {
    struct folder_writer *self = (struct folder_writer *)writer;
    /* Each folder on the way is made when it is first seen. */
    for (const char *slash = strchr(file->name, '/'); slash; slash = strchr(slash + 1, '/')) {
        size_t known = names_count(&self->created);
        size_t folder = names_add(&self->created, span_between(file->name, slash));
        if (folder == known && mkdirat(self->draft_fd, names_at(&self->created, folder).data, 0777))
            return write_failure(self, error);
    }
    if (S_ISDIR(mode_of(file)))
        return true;
    names_add(&self->created, span_of(file->name));
    self->file_fd = openat(self->draft_fd, file->name, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC,
                           file->is_executable ? 0777 : 0666);
    if (self->file_fd < 0)
        return SYSTEM_FATAL(error, "cannot write %s/%s", self->path, file->name);
    bool ok = spool_pour(file->spool, file->extent, write_data, self, error);
    return close(self->file_fd) == 0 ? ok : ok && write_failure(self, error);
}

/* Removes what has moved up from a draft: each name in its list that the draft no longer has. */
static bool undo_move(int draft_fd) {
    int list = openat(draft_fd, MOVE_LIST, O_RDONLY | O_CLOEXEC);
    if (list < 0)
        return errno == ENOENT;
    char above[sizeof "../" + NAME_MAX + 1] = "../";
    char *name = above + strlen(above);
    ssize_t got = 1;
    for (uint64_t offset = 0; got > 0; offset += strlen(name) + 1) {
        got = read_at(list, name, NAME_MAX + 1, offset);
        bool is_whole = got > 0 && memchr(name, '\0', (size_t)got);
        if (is_whole && *name && !strchr(name, '/') &&
            faccessat(draft_fd, name, F_OK, AT_SYMLINK_NOFOLLOW) != 0 && errno == ENOENT &&
            !remove_tree(draft_fd, above))
            got = -1;
    }
    discard_descriptor(&list);
    return got == 0 && unlinkat(draft_fd, MOVE_LIST, 0) == 0;
}

static bool finish(struct tree_writer *writer, struct error *error) {
    struct folder_writer *self = (struct folder_writer *)writer;
    if (!self->existed)
        return true;
    AUTO_FREE(buffer) path = {0};
    for (size_t i = 0; i < names_count(&self->created); i++) {
        struct span name = names_at(&self->created, i);
        if (path_folder(name).size > 0)
            continue;
        buffer_append(&self->moves, name.data, name.size + 1);
        path.size = 0;
        buffer_printf(&path, "%s/%s", self->path, name.data);
        if (!guard_check_output(self->guard, buffer_text(&path), error))
            return false;
        if (faccessat(AT_FDCWD, buffer_text(&path), F_OK, AT_SYMLINK_NOFOLLOW) == 0)
            return FATAL(error, "%s is there already, and is not replaced", buffer_text(&path));
    }
    int fd = openat(self->draft_fd, MOVE_LIST, O_CREAT | O_WRONLY | O_CLOEXEC, 0666);
    bool ok = (fd >= 0 && write_all(fd, buffer_span(&self->moves))) || write_failure(self, error);
    return fd < 0 || close(fd) == 0 ? ok : ok && write_failure(self, error);
}

static bool move_up(struct folder_writer *self) {
    for (struct span rest = buffer_span(&self->moves); rest.size > 0;) {
        const char *name = span_cut(&rest, '\0').data;
        char above[PATH_MAX];
        (void)snprintf(above, sizeof above, "../%s", name);
        if (renameat(self->draft_fd, name, self->draft_fd, above) != 0)
            return false;
    }
    return unlinkat(self->draft_fd, MOVE_LIST, 0) == 0 && rmdir(buffer_text(&self->draft)) == 0;
}

static bool put_in_place(struct tree_writer *writer, struct error *error) {
    struct folder_writer *self = (struct folder_writer *)writer;
    cleanup_lock();
    bool ok = self->existed ? move_up(self) : rename(buffer_text(&self->draft), self->path) == 0;
    cleanup_unlock();
    return ok || write_failure(self, error);
}

/* If its move cannot be undone, the draft is left for the next run. */
static void remove_draft(void *context) {
    const struct folder_writer *self = context;
    if (!self->existed || self->draft_fd < 0 || undo_move(self->draft_fd))
        (void)remove_tree(AT_FDCWD, self->draft.data);
}

static void close_writer(struct tree_writer *writer) {
    struct folder_writer *self = (struct folder_writer *)writer;
    cleanup_run(&self->cleanup);
    discard_descriptor(&self->draft_fd);
    names_free(&self->created);
    buffer_free(&self->moves);
    buffer_free(&self->draft);
    free(self);
}

/* Whoever writes a draft holds a lock on it, which the kernel gives up if that process dies. */
static bool clear_draft(const struct folder_writer *self, DIR *folder, const char *name,
                        struct error *error) {
    int fd = openat(dirfd(folder), name, O_DIRECTORY | O_RDONLY | O_NOFOLLOW | O_CLOEXEC);
    if (fd < 0) /* the draft of a single file is in nobody's way */
        return errno == ENOTDIR || write_failure(self, error);
    bool ok = flock(fd, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK ||
              FATAL(error, "another run is writing %s", self->path);
    ok = ok && ((undo_move(fd) && remove_tree(dirfd(folder), name)) || write_failure(self, error));
    discard_descriptor(&fd);
    return ok;
}

static bool check_vacant(struct folder_writer *self, struct error *error) {
    DIR *folder = opendir(self->path);
    if (!folder)
        return (errno == ENOENT && *self->path) || write_failure(self, error);
    self->existed = true;
    bool ok = true;
    for (int pass = 0; ok && pass < (self->appends ? 1 : 2); pass++, rewinddir(folder)) {
        for (const struct dirent *found; ok && (errno = 0, found = readdir(folder)) != NULL;) {
            const char *name = found->d_name;
            if (span_starts_with(span_of(name), DRAFT_PREFIX))
                ok = pass > 0 || clear_draft(self, folder, name, error);
            else if (pass > 0 && strcmp(name, ".") != 0 && strcmp(name, "..") != 0)
                ok = FATAL(error, "%s is not empty: name a new or empty folder", self->path);
        }
        ok = ok && (errno == 0 || write_failure(self, error));
    }
    (void)closedir(folder);
    return ok;
}

static bool make_draft(struct folder_writer *self, struct error *error) {
    AUTO_FREE(buffer) target = {0};
    buffer_puts(&target, self->path);
    while (target.size > 0 && target.data[target.size - 1] == '/')
        target.size--;
    if (self->existed)
        buffer_putc(&target, '/');
    name_draft(&self->draft, buffer_span(&target));
    cleanup_lock();
    if (mkdir(buffer_text(&self->draft), 0777) == 0) {
        cleanup_add(&self->cleanup, remove_draft, self);
        self->draft_fd = open(buffer_text(&self->draft), O_DIRECTORY | O_RDONLY | O_CLOEXEC);
    }
    cleanup_unlock();
    if (self->draft_fd < 0)
        return write_failure(self, error);
    (void)flock(self->draft_fd, LOCK_EX); /* not every file system has locks */
    return true;
}

struct tree_writer *folder_writer_open(const char *path, const struct guard *guard, bool appends,
                                       struct error *error) {
    struct folder_writer *self = allocate_raw(sizeof *self);
    static const struct tree_writer functions = {add, finish, put_in_place, close_writer};
    *self = (struct folder_writer){functions, path, guard, appends, .draft_fd = -1};
    if (check_vacant(self, error) && make_draft(self, error))
        return &self->writer;
    close_writer(&self->writer);
    return NULL;
}

#include "support/io/read/file_source.h"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include "support/base/hash.h"
#include "support/io/descriptor.h"

enum { CANCEL_CHECK_MS = 100 }; /* soon enough for a person who has pressed Ctrl-C */

struct file_source {
    struct source source;
    struct io *io;
    int fd;
    struct stat opened;
    uint64_t taken;
};

static ssize_t end_file(const struct file_source *file, struct error *error) {
    const struct stat *opened = &file->opened;
    if (!S_ISREG(opened->st_mode))
        return 0;
    return check_unchanged(file->fd, (uint64_t)opened->st_size, opened->st_mtim, error) ? 0 : -1;
}

static ssize_t file_read(struct source *source, char *out, size_t size, struct error *error) {
    struct file_source *file = (struct file_source *)source;
    bool is_regular = S_ISREG(file->opened.st_mode);
    /* This spares each small file a system call. A file in /proc has the size 0. */
    if (is_regular && file->taken > 0 && file->taken == (uint64_t)file->opened.st_size)
        return end_file(file, error);
    while (!*file->io->cancel) {
        struct pollfd watched = {.fd = file->fd, .events = POLLIN};
        if (!is_regular && poll(&watched, 1, CANCEL_CHECK_MS) <= 0)
            continue;
        ssize_t got = read(file->fd, out, size);
        if (got == 0)
            return end_file(file, error);
        if (got > 0) {
            file->taken += (uint64_t)got;
            file->io->bytes_read += (uint64_t)got;
            return got;
        }
        if (errno != EINTR && errno != EAGAIN) {
            SYSTEM_FAULT(error, "cannot read the file");
            return -1;
        }
    }
    INTERRUPTED(error);
    return -1;
}

static void file_close(struct source *source) {
    struct file_source *file = (struct file_source *)source;
    if (file->fd != STDIN_FILENO)
        discard_descriptor(&file->fd);
    free(file);
}

struct source *file_source_open(const char *path, bool is_regular, struct io *io,
                                struct error *error) {
    struct file_source *file = allocate_raw(sizeof *file);
    /* Opening what has become a pipe would otherwise wait for a writer. */
    int flags = O_RDONLY | O_CLOEXEC | (is_regular ? O_NONBLOCK : 0);
    int fd = strcmp(path, STANDARD_INPUT) == 0 ? STDIN_FILENO : open(path, flags);
    *file = (struct file_source){{file_read, file_close}, io, .fd = fd};
    if (fd < 0 || fstat(fd, &file->opened) != 0)
        SYSTEM_FAULT(error, "cannot open the file");
    else if (is_regular && !S_ISREG(file->opened.st_mode))
        FAULT(error, NOT_A_FILE);
    else
        return &file->source;
    file_close(&file->source);
    return NULL;
}

static const struct file_source *as_regular_file(const struct source *source) {
    const struct file_source *file = (const struct file_source *)source;
    return source && source->read == file_read && S_ISREG(file->opened.st_mode) ? file : NULL;
}

uint64_t file_source_id(const struct source *source) {
    const struct file_source *file = as_regular_file(source);
    return file ? hash_mix(file->opened.st_dev + HASH_STEP) + file->opened.st_ino : 0;
}

bool file_source_view(const struct reader *reader, struct spool *view, struct error *error) {
    const struct file_source *file = as_regular_file(reader->source);
    if (!file || lseek(file->fd, 0, SEEK_CUR) != (off_t)reader->end_offset)
        return true;
    int fd = fcntl(file->fd, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    *view = (struct spool){(uint64_t)file->opened.st_size, .fd = fd, .owns_file = true,
                           .io = file->io, .modified = file->opened.st_mtim};
    return fd >= 0 || SYSTEM_FATAL(error, "cannot open an archive");
}

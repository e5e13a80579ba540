#include "io/file_source.h"

#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "io/descriptor.h"

enum { CANCEL_CHECK_MS = 100 };

struct file_source {
    struct source source;
    struct io *io;
    int fd;
    bool is_regular;
};

static bool is_ready(const struct file_source *file) {
    struct pollfd watched = {.fd = file->fd, .events = POLLIN};
    return file->is_regular || poll(&watched, 1, CANCEL_CHECK_MS) > 0;
}

static ssize_t file_read(struct source *source, char *out, size_t size, struct error *error) {
    struct file_source *file = (struct file_source *)source;
    while (!*file->io->cancel) {
        if (!is_ready(file))
            continue;
        ssize_t got = read(file->fd, out, size);
        if (got > 0)
            file->io->bytes_read += (uint64_t)got;
        if (got >= 0)
            return got;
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
    struct file_source *file = malloc(sizeof *file);
    if (!file) {
        OUT_OF_MEMORY(error);
        return NULL;
    }
    int fd = strcmp(path, "-") == 0 ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0) {
        SYSTEM_FAULT(error, "cannot open the file");
        free(file);
        return NULL;
    }
    *file = (struct file_source){{file_read, file_close}, io, fd, is_regular};
    return &file->source;
}

int file_source_seekable(const struct source *source, uint64_t offset, uint64_t *size) {
    if (source->read != file_read)
        return -1;
    int fd = ((const struct file_source *)source)->fd;
    struct stat status;
    if (fstat(fd, &status) != 0 || !S_ISREG(status.st_mode) ||
        lseek(fd, 0, SEEK_CUR) != (off_t)offset)
        return -1;
    *size = (uint64_t)status.st_size;
    return fd;
}

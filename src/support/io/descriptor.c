#include "support/io/descriptor.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <stdio.h>
#include <unistd.h>

bool write_all(int fd, struct span bytes) {
    while (bytes.size > 0) {
        ssize_t written = write(fd, bytes.data, bytes.size);
        if (written >= 0)
            bytes = span_after(bytes, (size_t)written);
        else if (errno == EAGAIN) /* whoever shares the pipe made it non-blocking */
            (void)poll(&(struct pollfd){.fd = fd, .events = POLLOUT}, 1, -1);
        else if (errno != EINTR)
            return false;
    }
    return true;
}

bool empty_file(int fd) {
    return ftruncate(fd, 0) == 0 && lseek(fd, 0, SEEK_SET) == 0;
}

ssize_t read_at(int fd, char *out, size_t size, uint64_t offset) {
    ssize_t got;
    do
        got = pread(fd, out, size, (off_t)offset);
    while (got < 0 && errno == EINTR);
    return got;
}

bool check_unchanged(int fd, uint64_t size, struct timespec modified, struct error *error) {
    struct stat now;
    if (fstat(fd, &now) != 0)
        return SYSTEM_FAULT(error, "cannot read the file");
    return ((uint64_t)now.st_size == size && now.st_mtim.tv_sec == modified.tv_sec &&
            now.st_mtim.tv_nsec == modified.tv_nsec) ||
           FAULT(error, "the file changed while it was read");
}

void discard_descriptor(int *fd) {
    int code = errno;
    if (*fd >= 0)
        (void)close(*fd);
    *fd = -1;
    errno = code;
}

bool folder_has_entry(struct span folder, const char *name) {
    char path[PATH_MAX];
    return snprintf(path, sizeof path, "%.*s/%s", (int)folder.size, folder.data, name) < PATH_MAX &&
           access(path, F_OK) == 0;
}

struct span read_kernel_file(const char *path, char *out, size_t capacity) {
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    ssize_t got = fd >= 0 ? read_at(fd, out, capacity - 1, 0) : 0;
    discard_descriptor(&fd);
    size_t size = got > 0 ? (size_t)got : 0;
    out[size] = '\0';
    return (struct span){out, size};
}

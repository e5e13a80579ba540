/* System calls on file descriptors that go on after a signal or a short count. */
#ifndef SUPPORT_IO_DESCRIPTOR_H
#define SUPPORT_IO_DESCRIPTOR_H

#include <sys/stat.h>
#include <sys/types.h>

#include "support/base/error.h"
#include "support/base/span.h"

/* False with errno set. */
bool write_all(int fd, struct span bytes);

/* Truncates the file and goes to its start. False with errno set. */
bool empty_file(int fd);

ssize_t read_at(int fd, char *out, size_t size, uint64_t offset);

/* Faults if the file no longer has the size and the time of change that it was opened with. */
bool check_unchanged(int fd, uint64_t size, struct timespec modified, struct error *error);

/* Closes a descriptor whose contents no longer matter, so nothing can be lost. It keeps errno. */
void discard_descriptor(int *fd);

bool folder_has_entry(struct span folder, const char *name);

/* Reads a small file of /proc or /sys as a string. It is empty if the file is not there. */
struct span read_kernel_file(const char *path, char *out, size_t capacity);

#endif

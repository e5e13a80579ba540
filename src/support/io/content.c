#include "support/io/content.h"

#include <fcntl.h>
#include <unistd.h>

#include "support/base/hash.h"
#include "support/io/descriptor.h"
#include "support/io/read/file_source.h"

struct source *content_open(struct content content, struct error *error) {
    static const struct spool empty;
    if (content.path)
        return file_source_open(content.path, true, content.io, error);
    return spool_source_open(content.spool ? content.spool : &empty, content.extent);
}

static bool pour_at_most(struct content content, size_t most, spool_taker *take, void *context,
                         struct error *error) {
    char bytes[32 << 10]; /* small enough for the stack */
    struct source *source = content_open(content, error);
    ssize_t got = source ? 1 : -1;
    while (got > 0 && most > 0) {
        got = source->read(source, bytes, smaller(sizeof bytes, most), error);
        if (got > 0 && !take(context, (struct span){bytes, (size_t)got}, error))
            got = -1;
        most -= (size_t)got;
    }
    if (source)
        source->close(source);
    return got >= 0;
}

bool content_pour(struct content content, spool_taker *take, void *context, struct error *error) {
    return pour_at_most(content, SIZE_MAX, take, context, error);
}

bool content_load(struct content content, size_t most, struct buffer *out, struct error *error) {
    return pour_at_most(content, most, buffer_take, out, error);
}

static bool cannot_write(struct error *error) {
    return SYSTEM_FATAL(error, "cannot write a file in %s", temporary_folder());
}

static bool write_bytes(void *fd, struct span bytes, struct error *error) {
    return write_all(*(int *)fd, bytes) || cannot_write(error);
}

bool content_copy(struct content content, const char *path, mode_t mode, struct error *error) {
    int fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    if (fd < 0)
        return cannot_write(error);
    if (content_pour(content, write_bytes, &fd, error))
        return close(fd) == 0 || cannot_write(error);
    discard_descriptor(&fd);
    return false;
}

uint64_t content_identity(struct content content) {
    struct stat status;
    if (!content.path)
        return hash_mix(hash_mix(content.extent.offset + 1) + content.extent.size);
    return stat(content.path, &status) == 0 ? hash_mix(hash_mix(status.st_dev) + status.st_ino) : 0;
}

static bool fold_bytes(void *hash, struct span bytes, struct error *error) {
    (void)error;
    *(uint64_t *)hash = hash_fold(*(uint64_t *)hash, bytes);
    return true;
}

bool content_hash(struct content content, uint64_t *hash, struct error *error) {
    *hash = HASH_FOLD_START;
    bool ok = content_pour(content, fold_bytes, hash, error);
    *hash = hash_mix(*hash);
    return ok;
}

#include "support/io/read/file_source.h"

#include <fcntl.h>

#include "support/base/hash.h"
#include "support/io/descriptor.h"

bool pour_file(const char *path, size_t limit, spool_taker *take, void *context,
               struct error *error) {
    int fd = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    struct stat status;
    bool ok = (fd >= 0 && fstat(fd, &status) == 0) || SYSTEM_FATAL(error, "cannot read %s", path);
    if (ok) {
        struct spool view = spool_view(fd, smaller((size_t)status.st_size, limit));
        ok = spool_pour(&view, spool_whole(&view), take, context, error);
    }
    discard_descriptor(&fd);
    return ok;
}

bool read_file_if_any(const char *path, size_t limit, struct buffer *out, struct error *error) {
    return pour_file(path, limit, buffer_take, out, error) || error->code == ENOENT;
}

/* Stamps are stored, so this must never change. It goes byte by byte, so that the sizes of the
 * pieces do not count. */
static bool add_to_stamp(void *context, struct span bytes, struct error *error) {
    (void)error;
    uint64_t stamp = *(uint64_t *)context;
    for (size_t i = 0; i < bytes.size; i++)
        stamp = (stamp + (uint8_t)bytes.data[i] + 1) * HASH_STEP;
    *(uint64_t *)context = stamp;
    return true;
}

bool stamp_file(const char *path, uint64_t *stamp, struct error *error) {
    *stamp = 0;
    bool ok = pour_file(path, SIZE_MAX, add_to_stamp, stamp, error);
    *stamp = hash_mix(*stamp) | 1;
    return ok;
}

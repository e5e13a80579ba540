#include "support/io/spool.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "support/io/cleanup.h"
#include "support/io/descriptor.h"

enum {
    MEMORY_LIMIT = 512 << 10, /* holds several legal inputs, so that most spools need no file */
    POUR_SIZE = 32 << 10,     /* small enough for the stack */
    ZEROS_LIMIT = 16 << 20,   /* far more than any archive pads with */
};

struct spool spool_view(int fd, uint64_t size) {
    return (struct spool){.file_size = size, .fd = fd};
}

const char *temporary_folder(void) {
    const char *folder = getenv("TMPDIR");
    return folder && *folder ? folder : "/tmp";
}

static bool create_file(struct spool *spool, struct error *error) {
    AUTO_FREE(buffer) path = {0};
    buffer_printf(&path, "%s/dokubatch-XXXXXX%c", temporary_folder(), '\0');
    cleanup_lock(); /* while the file has a name */
    spool->fd = mkostemp(path.data, O_CLOEXEC);
    spool->owns_file = spool->fd >= 0;
    bool ok = (spool->owns_file && unlink(path.data) == 0) ||
              SYSTEM_FATAL(error, "cannot create a temporary file in %s", temporary_folder());
    cleanup_unlock();
    return ok;
}

bool spool_append(struct spool *spool, struct span bytes, struct error *error) {
    if (spool->tail.size + bytes.size < MEMORY_LIMIT) {
        buffer_add(&spool->tail, bytes);
        return true;
    }
    if (!spool->owns_file && !create_file(spool, error))
        return false;
    if (!write_all(spool->fd, buffer_span(&spool->tail)) || !write_all(spool->fd, bytes))
        return SYSTEM_FATAL(error, "cannot write a temporary file in %s", temporary_folder());
    spool->file_size += spool->tail.size + bytes.size;
    spool->tail.size = 0;
    return true;
}

bool spool_append_rest(struct spool *spool, struct reader *reader, struct error *error) {
    for (struct span bytes; (bytes = reader_take(reader)).size > 0;)
        if (!spool_append(spool, bytes, error))
            return false;
    return reader->error.kind != ERROR_FATAL || reader_check(reader, error);
}

static bool is_all_zero(struct span bytes) {
    return bytes.size == 0 ||
           (bytes.data[0] == 0 && memcmp(bytes.data, bytes.data + 1, bytes.size - 1) == 0);
}

bool spool_append_file(struct spool *spool, struct reader *reader, struct error *error) {
    uint64_t zeros = 0;
    for (struct span bytes; (bytes = reader_take(reader)).size > 0;) {
        zeros = is_all_zero(bytes) ? zeros + bytes.size : 0;
        if (zeros > ZEROS_LIMIT)
            return FAULT(error,
                         "found over %d MiB of zero bytes, as in a sparse file, expected data",
                         ZEROS_LIMIT >> 20);
        if (!spool_append(spool, bytes, error))
            return false;
    }
    return reader_check(reader, error);
}

bool spool_append_source(struct spool *spool, struct source *source, struct error *error) {
    AUTO_CLOSE(reader) reader;
    reader_open(&reader, source, false);
    return source && spool_append_file(spool, &reader, error);
}

bool spool_check_unchanged(const struct spool *spool, struct error *error) {
    return !spool->io || check_unchanged(spool->fd, spool->file_size, spool->modified, error);
}

static bool check_zeros(void *where, struct span bytes, struct error *error) {
    return is_all_zero(bytes) || FAULT(error, "found junk %s", (const char *)where);
}

bool spool_check_padding(const struct spool *spool, struct extent extent, const char *where,
                         struct error *error) {
    return extent.size == 0 || spool_pour(spool, extent, check_zeros, (void *)where, error);
}

bool spool_read(const struct spool *spool, struct extent extent, char *out, struct error *error) {
    if (spool->io && *spool->io->cancel)
        return INTERRUPTED(error);
    while (extent.size > 0 && extent.offset < spool->file_size) {
        size_t size = smaller(extent.size, spool->file_size - extent.offset);
        ssize_t got = read_at(spool->fd, out, size, extent.offset);
        if (got == 0 && !spool_check_unchanged(spool, error))
            return false;
        if (got == 0)
            errno = ENODATA;
        if (got <= 0)
            return spool->io ? SYSTEM_FAULT(error, "cannot read the file")
                             : SYSTEM_FATAL(error, "cannot read a temporary file");
        if (spool->io)
            spool->io->bytes_read += (uint64_t)got;
        out += got;
        extent.offset += (uint64_t)got;
        extent.size -= (uint64_t)got;
    }
    if (extent.size > 0)
        memcpy(out, spool->tail.data + (extent.offset - spool->file_size), extent.size);
    return true;
}

struct spool_source {
    struct source source;
    const struct spool *spool;
    struct extent left;
};

static ssize_t spool_source_read(struct source *source, char *out, size_t size,
                                 struct error *error) {
    struct spool_source *self = (struct spool_source *)source;
    struct extent piece = {self->left.offset, smaller(size, self->left.size)};
    if (!spool_read(self->spool, piece, out, error))
        return -1;
    self->left.offset += piece.size;
    self->left.size -= piece.size;
    return (ssize_t)piece.size;
}

struct source *spool_source_open(const struct spool *spool, struct extent extent) {
    struct spool_source *self = allocate_raw(sizeof *self);
    *self = (struct spool_source){{spool_source_read, source_free}, spool, extent};
    return &self->source;
}

bool spool_pour(const struct spool *spool, struct extent extent, spool_taker *take, void *context,
                struct error *error) {
    struct spool_source source = {.spool = spool, .left = extent};
    char bytes[POUR_SIZE];
    ssize_t got;
    while ((got = spool_source_read(&source.source, bytes, sizeof bytes, error)) > 0)
        if (!take(context, (struct span){bytes, (size_t)got}, error))
            return false;
    return got == 0;
}

bool spool_take(void *spool, struct span bytes, struct error *error) {
    return spool_append(spool, bytes, error);
}

bool buffer_take(void *buffer, struct span bytes, struct error *error) {
    (void)error;
    buffer_add(buffer, bytes);
    return true;
}

void spool_free(struct spool *spool) {
    if (spool->owns_file)
        discard_descriptor(&spool->fd);
    buffer_free(&spool->tail);
    *spool = (struct spool){0};
}

/* Chooses the writer by the name, and writes a tar with libarchive. */
#include "support/io/write/tree_writer.h"

#include <archive.h>
#include <archive_entry.h>

#include "support/base/path.h"
#include "support/io/libarchive.h"
#include "support/io/write/output.h"

enum { TAR_TIME = 315532800 }; /* 1980-01-01, as in our zips */

struct tar_writer {
    struct tree_writer writer;
    struct archive *archive;
    struct output output;
    struct error output_error;
    bool is_abandoned;
};

static la_ssize_t deliver(struct archive *archive, void *context, const void *data, size_t size) {
    (void)archive;
    struct tar_writer *self = context;
    /* libarchive frees its buffers only if it can end the archive, so we hide errors from it. */
    if (!self->is_abandoned)
        self->is_abandoned =
            !output_write(&self->output, (struct span){data, size}, &self->output_error);
    return (la_ssize_t)size;
}

static bool check(struct tar_writer *self, la_ssize_t status, struct error *error) {
    if (self->is_abandoned) {
        *error = self->output_error;
        return false;
    }
    if (errno == ENOMEM) /* it may drop a header that it had no memory for, and say nothing */
        out_of_memory();
    if (status >= ARCHIVE_OK)
        return true;
    const char *reason = archive_error_string(self->archive);
    if (!reason)
        out_of_memory();
    return FATAL(error, "cannot write %s: %s", self->output.file.name, reason);
}

static bool write_data(void *context, struct span bytes, struct error *error) {
    struct tar_writer *self = context;
    return check(self, archive_write_data(self->archive, bytes.data, bytes.size), error);
}

static bool add(struct tree_writer *writer, const struct tree_file *file, struct error *error) {
    struct tar_writer *self = (struct tar_writer *)writer;
    struct archive_entry *entry = archive_entry_new();
    if (!entry)
        out_of_memory();
    locale_t earlier = use_utf8_locale();
    errno = 0;
    archive_entry_copy_pathname(entry, file->name);
    archive_entry_set_mode(entry, mode_of(file));
    archive_entry_set_size(entry, (la_int64_t)file->extent.size);
    archive_entry_set_mtime(entry, TAR_TIME, 0);
    if (!archive_entry_pathname(entry))
        out_of_memory();
    bool ok = check(self, archive_write_header(self->archive, entry), error);
    uselocale(earlier);
    archive_entry_free(entry);
    return ok && spool_pour(file->spool, file->extent, write_data, self, error) &&
           check(self, archive_write_finish_entry(self->archive), error);
}

static bool finish(struct tree_writer *writer, struct error *error) {
    struct tar_writer *self = (struct tar_writer *)writer;
    errno = 0;
    return check(self, archive_write_close(self->archive), error) &&
           output_finish(&self->output, error);
}

static bool put_in_place(struct tree_writer *writer, struct error *error) {
    return atomic_file_commit(&((struct tar_writer *)writer)->output.file, error);
}

static void close_writer(struct tree_writer *writer) {
    struct tar_writer *self = (struct tar_writer *)writer;
    self->is_abandoned = true;
    if (self->archive) /* after a fatal error, freeing alone would skip this, and leak */
        (void)archive_write_close(self->archive);
    (void)archive_write_free(self->archive);
    output_close(&self->output);
    free(self);
}

static bool start(struct tar_writer *self, struct error *error) {
    errno = 0;
    struct archive *archive = self->archive = archive_write_new();
    if (!archive)
        out_of_memory();
    return check(self, archive_write_set_format_pax_restricted(archive), error) &&
           check(self, archive_write_set_bytes_in_last_block(archive, 1), error) &&
           check(self, archive_write_open(archive, self, NULL, deliver, NULL), error);
}

/* .kpp is the ICPC format's own ending for a zipped package. */
static bool names_zip(const char *path) {
    return span_ends_with_any_case(span_of(path), ".zip") ||
           span_ends_with_any_case(span_of(path), ".kpp");
}

bool names_archive(const char *path) {
    static const char *const endings[] = {".tar", ".tar.gz", ".tgz"};
    return path_has_ending(span_of(path), endings, COUNT_OF(endings)) || names_zip(path);
}

struct tree_writer *tree_writer_open(const char *path, const struct guard *guard,
                                     struct error *error) {
    if (names_zip(path))
        return zip_writer_open(path, error);
    if (!names_archive(path))
        return folder_writer_open(path, guard, false, error);

    struct tar_writer *self = allocate_raw(sizeof *self);
    *self = (struct tar_writer){.writer = {add, finish, put_in_place, close_writer}};
    if (output_open(&self->output, path, FASTEST_DEFLATER, error) && start(self, error))
        return &self->writer;
    close_writer(&self->writer);
    return NULL;
}

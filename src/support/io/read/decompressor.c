#include "support/io/read/sniff.h"

#include "support/io/libarchive.h"

/* libarchive peels xz inside xz by itself: this is our NESTING_LIMIT. */
enum { DEEPEST_FILTER = 4 };

struct decompressor {
    struct source source;
    struct libarchive library;
};

static ssize_t decompressor_read(struct source *source, char *out, size_t size,
                                 struct error *error) {
    struct libarchive *library = &((struct decompressor *)source)->library;
    bool is_empty = archive_format(library->archive) == ARCHIVE_FORMAT_EMPTY;
    ssize_t got = is_empty ? 0 : libarchive_read(library, library->what, out, size, error);
    return got != 0 || libarchive_check_nothing_follows(library, error) ? got : -1;
}

static void decompressor_close(struct source *source) {
    (void)archive_read_free(((struct decompressor *)source)->library.archive);
    free(source);
}

static int support_any_bytes(struct archive *archive) {
    int status = archive_read_support_format_empty(archive);
    return status == ARCHIVE_OK ? archive_read_support_format_raw(archive) : status;
}

static bool start(struct libarchive *library, int (*support)(struct archive *),
                  struct error *error) {
    /* ARCHIVE_WARN means that it would start an outside program. */
    if (support(library->archive) != ARCHIVE_OK)
        return FAULT(error, "found %s, which this libarchive cannot read", library->what);
    if (!libarchive_start(library, support_any_bytes, libarchive_supply_stream, error))
        return false;
    int layers = archive_filter_count(library->archive) - 1;
    if (layers < 1 || layers > DEEPEST_FILTER)
        return FAULT(error, "found a damaged or too deeply nested %s", library->what);
    struct archive_entry *entry;
    return archive_read_next_header(library->archive, &entry) >= ARCHIVE_OK ||
           libarchive_explain(library, library->what, error);
}

struct source *decompressor_open(struct reader *in, enum file_type type, struct error *error) {
    static const struct filter {
        const char *what;
        int (*support)(struct archive *);
    } xz = {"xz stream", archive_read_support_filter_xz},
      zstd = {"zstd stream", archive_read_support_filter_zstd},
      bzip2 = {"bzip2 stream", archive_read_support_filter_bzip2};
    const struct filter *filter = type == TYPE_XZ ? &xz : type == TYPE_ZSTD ? &zstd : &bzip2;
    struct decompressor *self = allocate_raw(sizeof *self);
    self->source = (struct source){decompressor_read, decompressor_close};
    libarchive_new(&self->library, filter->what, in);
    if (start(&self->library, filter->support, error))
        return &self->source;
    decompressor_close(&self->source);
    return NULL;
}

#include "support/io/libarchive.h"

#include <pthread.h>

void libarchive_new(struct libarchive *self, const char *what, struct reader *stream) {
    errno = 0;
    *self = (struct libarchive){archive_read_new(), what, .stream = stream};
    if (!self->archive || errno == ENOMEM) /* it may come back without all its parts */
        out_of_memory();
}

bool libarchive_start(struct libarchive *self, int (*support)(struct archive *),
                      archive_read_callback *supply, struct error *error) {
    errno = 0;
    if (support(self->archive) != ARCHIVE_OK)
        out_of_memory();
    return archive_read_open(self->archive, self, NULL, supply, NULL) == ARCHIVE_OK ||
           libarchive_explain(self, self->what, error);
}

ssize_t libarchive_read(struct libarchive *self, const char *what, char *out, size_t size,
                        struct error *error) {
    errno = 0;
    la_ssize_t got = archive_read_data(self->archive, out, size);
    /* A wrong checksum is only ARCHIVE_WARN, which is negative too. */
    return got >= 0 || libarchive_explain(self, what, error) ? got : -1;
}

bool libarchive_explain(struct libarchive *self, const char *what, struct error *error) {
    if (self->input_error.kind != ERROR_NONE) {
        *error = self->input_error;
        return false;
    }
    if (archive_errno(self->archive) == ENOMEM || errno == ENOMEM) /* it does not always say */
        out_of_memory();
    const char *reason = archive_error_string(self->archive);
    struct span text = span_trim(span_of(reason ? reason : "it ends too soon"));
    /* Only these words of libarchive tell a sound file that it cannot read from a damaged one. */
    if (strstr(text.data, "requires too much memory"))
        return FAULT(error, "found zstd compression with a window of over 128 MiB, which dokubatch "
                            "cannot read: unpack it with 'zstd -d --long=31' first");
    if (strstr(text.data, "encrypted"))
        return FAULT(error, "found an encrypted %s, expected one without a password", what);
    if (strcasestr(text.data, "unsupported") || strstr(text.data, "not supported") ||
        strstr(text.data, "codec") || strstr(text.data, "Invalid options") ||
        strstr(text.data, "Dictionary mismatch") || strstr(text.data, "stream initialization"))
        return FAULT(error, "found %s %s that dokubatch cannot read (%.*s): unpack it first",
                     what[0] == 'x' ? "an" : "a", what, (int)text.size, text.data);
    /* It also calls a 7z damaged or truncated if it lacks a method, alone or with a filter. */
    if (self->is_in_7z_data && !strstr(text.data, "CRC"))
        return FAULT(error,
                     "found a %s that dokubatch cannot read, for its method or a flaw in it: test "
                     "it with '7z t', and if it passes, unpack it first",
                     what);
    return FAULT(error, "found a cut or damaged %s (%.*s), expected a whole one", what,
                 (int)text.size, text.data);
}

la_ssize_t libarchive_supply_stream(struct archive *archive, void *context, const void **block) {
    (void)archive;
    struct libarchive *self = context;
    struct span bytes = reader_take(self->stream);
    size_t content = bytes.size;
    while (content > 0 && bytes.data[content - 1] == 0)
        content--;
    if (content > 0)
        self->content_end = reader_offset(self->stream) - (bytes.size - content);
    *block = bytes.data;
    if (bytes.size == 0 && !reader_check(self->stream, &self->input_error))
        return ARCHIVE_FATAL;
    return (la_ssize_t)bytes.size;
}

bool libarchive_check_nothing_follows(struct libarchive *self, struct error *error) {
    uint64_t used = (uint64_t)archive_filter_bytes(self->archive, -1);
    const void *block;
    la_ssize_t got = 1;
    while (got > 0 && self->content_end <= used)
        got = libarchive_supply_stream(self->archive, self, &block);
    if (got < 0)
        return libarchive_explain(self, self->what, error);
    return self->content_end <= used ||
           FAULT(error, "found junk after the %s, expected the end", self->what);
}

static locale_t utf8;

static void load_utf8(void) {
    utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
}

locale_t use_utf8_locale(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_utf8);
    return uselocale(utf8);
}

/* What our users of libarchive share: feeding it from a reader, and explaining its errors. */
#ifndef SUPPORT_IO_LIBARCHIVE_H
#define SUPPORT_IO_LIBARCHIVE_H

#include <archive.h>
#include <locale.h>

#include "support/io/read/reader.h"

struct libarchive {
    struct archive *archive;
    const char *what;         /* for messages */
    struct error input_error; /* from our reader: it says more than libarchive's copy */
    bool is_in_7z_data;       /* the directory of a 7z has been read, and was sound */
    struct reader *stream;
    uint64_t content_end; /* just past the last byte of `stream` so far that was not zero */
};

/* The caller frees `archive`. */
void libarchive_new(struct libarchive *self, const char *what, struct reader *stream);

/* Enables one format, since "all" takes plain text for an mtree file. `supply` gets `self`. */
bool libarchive_start(struct libarchive *self, int (*support)(struct archive *),
                      archive_read_callback *supply, struct error *error);

archive_read_callback libarchive_supply_stream;

/* Like the read() of a source, where `what` is being read. */
ssize_t libarchive_read(struct libarchive *self, const char *what, char *out, size_t size,
                        struct error *error);

/* Explains the call that has just failed, before which errno was 0. Returns false. */
bool libarchive_explain(struct libarchive *self, const char *what, struct error *error);

/* Reads to the very end, which also reaches the checksum of whatever compressed the stream. */
bool libarchive_check_nothing_follows(struct libarchive *self, struct error *error);

/* libarchive converts names to the locale's encoding, and loses them in the C locale of cron. This
 * switches the thread to UTF-8, where the system has it. Hand the result to uselocale() after. */
locale_t use_utf8_locale(void);

#endif

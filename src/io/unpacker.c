#include "io/unpacker.h"

#include <archive.h>
#include <archive_entry.h>
#include <stdlib.h>

#include "io/utf8_locale.h"

enum { ZIP_READ_SIZE = 64 << 10, DEEPEST_FILTER = 4 };

struct unpacker {
    struct source data;
    struct archive *archive;
    const char *what; /* for messages */
    struct buffer name;
    bool is_encrypted;
    struct error input_error; /* ours says more than libarchive's echo of it */

    struct reader *stream;
    uint64_t content_end; /* just past the last byte of `stream` so far that was not zero */

    const struct spool *zip;
    uint64_t zip_offset;
    struct buffer zip_block;
    bool has_lost_directory;
};

static bool report_damage(struct unpacker *self, const char *what, struct error *error) {
    if (self->input_error.kind != ERROR_NONE) {
        *error = self->input_error;
        return false;
    }
    if (archive_errno(self->archive) == ENOMEM || errno == ENOMEM) /* it does not always say */
        return OUT_OF_MEMORY(error);
    const char *reason = archive_error_string(self->archive);
    struct span text = span_trim(span_of(reason ? reason : "it ends too soon"));
    return FAULT(error, "found a cut or damaged %s (%.*s), expected a whole one", what,
                 (int)text.size, text.data);
}

static la_ssize_t supply_stream(struct archive *archive, void *context, const void **block) {
    (void)archive;
    struct unpacker *self = context;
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

/* Reading to the very end reaches the checksum of whatever compressed the stream. */
static bool check_nothing_follows(struct unpacker *self, struct error *error) {
    uint64_t used = (uint64_t)archive_filter_bytes(self->archive, -1);
    const void *block;
    la_ssize_t got = 1;
    while (got > 0 && self->content_end <= used)
        got = supply_stream(self->archive, self, &block);
    if (got < 0)
        return report_damage(self, self->what, error);
    return self->content_end <= used ||
           FAULT(error, "found junk after the %s, expected the end", self->what);
}

static la_ssize_t supply_zip(struct archive *archive, void *context, const void **block) {
    (void)archive;
    struct unpacker *self = context;
    uint64_t size = spool_whole(self->zip).size;
    uint64_t offset = smaller(self->zip_offset, size);
    struct extent extent = {offset, smaller(size - offset, ZIP_READ_SIZE)};
    if (!spool_read(self->zip, extent, self->zip_block.data, &self->input_error))
        return ARCHIVE_FATAL;
    self->zip_offset += extent.size;
    *block = self->zip_block.data;
    return (la_ssize_t)extent.size;
}

static la_int64_t seek_zip(struct archive *archive, void *context, la_int64_t offset, int whence) {
    (void)archive;
    struct unpacker *self = context;
    if (whence != SEEK_SET)
        offset += (la_int64_t)(whence == SEEK_END ? spool_whole(self->zip).size : self->zip_offset);
    if (offset < 0)
        return ARCHIVE_FATAL;
    self->zip_offset = (uint64_t)offset;
    return offset;
}

static ssize_t read_member(struct source *source, char *out, size_t size, struct error *error) {
    struct unpacker *self = (struct unpacker *)source;
    if (self->is_encrypted) {
        FAULT(error, "found an encrypted member, expected one without a password");
        return -1;
    }
    errno = 0;
    la_ssize_t got = archive_read_data(self->archive, out, size);
    /* A wrong checksum is only ARCHIVE_WARN, which is negative too. */
    return got >= 0 || report_damage(self, "member", error) ? got : -1;
}

static void leave_member(struct source *source) {
    (void)source;
}

static struct unpacker *create(const char *what, struct error *error) {
    struct unpacker *self = malloc(sizeof *self);
    errno = 0;
    if (self) {
        *self = (struct unpacker){{read_member, leave_member}, archive_read_new(), .what = what};
        if (self->archive && errno != ENOMEM) /* it may come back without all its parts */
            return self;
        unpacker_close(self);
    }
    OUT_OF_MEMORY(error);
    return NULL;
}

static struct unpacker *keep_if(bool ok, struct unpacker *self) {
    if (!ok)
        unpacker_close(self);
    return ok ? self : NULL;
}

/* Formats are enabled one by one: "all" takes plain text for an mtree file. */
static bool start(struct unpacker *self, int (*support)(struct archive *),
                  archive_read_callback *supply, struct error *error) {
    errno = 0;
    if (support(self->archive) != ARCHIVE_OK)
        return OUT_OF_MEMORY(error);
    return archive_read_open(self->archive, self, NULL, supply, NULL) == ARCHIVE_OK ||
           report_damage(self, self->what, error);
}

struct unpacker *unpacker_open_tar(struct reader *tar, struct error *error) {
    struct unpacker *self = create("tar archive", error);
    if (!self)
        return NULL;
    self->stream = tar;
    return keep_if(start(self, archive_read_support_format_tar, supply_stream, error), self);
}

static int support_zip_directory(struct archive *archive) {
    int status = archive_read_set_seek_callback(archive, seek_zip);
    return status == ARCHIVE_OK ? archive_read_support_format_zip_seekable(archive) : status;
}

struct unpacker *unpacker_open_zip(const struct spool *zip, struct error *error) {
    bool is_whole;
    struct unpacker *self =
        zip_find_directory(zip, &is_whole, error) ? create("zip archive", error) : NULL;
    if (!self)
        return NULL;
    self->zip = zip;
    self->has_lost_directory = !is_whole;
    buffer_reserve(&self->zip_block, ZIP_READ_SIZE);
    bool is_too_short_to_seek = spool_whole(zip).size < 32; /* it has no members */
    int (*support)(struct archive *) = is_whole && !is_too_short_to_seek
                                           ? support_zip_directory
                                           : archive_read_support_format_zip_streamable;
    return keep_if(buffer_check(&self->zip_block, error) && start(self, support, supply_zip, error),
                   self);
}

static bool check_end(struct unpacker *self, struct error *error) {
    if (self->zip)
        return !self->has_lost_directory ||
               FAULT(error, "found a zip archive cut short, expected its directory at the end");
    /* A tar that is cut between two members differs from a whole one only in these blocks. */
    if (archive_filter_bytes(self->archive, 0) - archive_read_header_position(self->archive) <
        TAR_BLOCK_SIZE)
        return reader_check(self->stream, error) &&
               FAULT(error, "found a tar archive cut short, expected its end blocks");
    return check_nothing_follows(self, error);
}

static struct span without_root(struct span name) {
    while (span_starts_with(name, "./") || span_starts_with(name, "/"))
        name = span_after(name, 1);
    return name;
}

static enum member_kind kind_of(struct archive_entry *entry) {
    if (archive_entry_hardlink(entry))
        return MEMBER_HARD_LINK;
    if (archive_entry_filetype(entry) == AE_IFLNK && archive_entry_symlink(entry))
        return MEMBER_SYMLINK;
    return archive_entry_filetype(entry) == AE_IFREG ? MEMBER_FILE : MEMBER_SPECIAL;
}

static void describe(struct unpacker *self, struct archive_entry *entry, struct member *member) {
    const char *name = archive_entry_pathname(entry);
    self->name.size = 0;
    buffer_puts(&self->name, name ? name : "(unreadable name)");
    for (size_t i = 0; self->zip && i < self->name.size; i++)
        if (self->name.data[i] == '\\') /* as PowerShell writes them */
            self->name.data[i] = '/';
    self->is_encrypted = archive_entry_is_encrypted(entry) != 0;

    *member = (struct member){kind_of(entry), without_root(buffer_span(&self->name)), span_of(""),
                              (archive_entry_perm(entry) & S_IXUSR) != 0};
    if (member->kind == MEMBER_HARD_LINK)
        member->link = without_root(span_of(archive_entry_hardlink(entry)));
    if (member->kind == MEMBER_SYMLINK)
        member->link = span_of(archive_entry_symlink(entry));
}

static bool find_member(struct unpacker *self, struct member *member, struct error *error) {
    for (;;) {
        struct archive_entry *entry;
        int status = archive_read_next_header(self->archive, &entry);
        if (status == ARCHIVE_EOF) {
            member->kind = MEMBER_END;
            return check_end(self, error);
        }
        if (status != ARCHIVE_OK && status != ARCHIVE_WARN)
            return report_damage(self, self->what, error);
        describe(self, entry, member);
        if (!buffer_check(&self->name, error))
            return false;
        if (archive_entry_filetype(entry) != AE_IFDIR && member->name.size > 0 &&
            !span_ends_with_any_case(member->name, "/"))
            return true;
    }
}

bool unpacker_next(struct unpacker *unpacker, struct member *member, struct error *error) {
    locale_t earlier = use_utf8_locale();
    errno = 0;
    bool ok = find_member(unpacker, member, error);
    if (errno == ENOMEM) /* libarchive may drop a name that it had no memory for, and say nothing */
        ok = OUT_OF_MEMORY(error);
    uselocale(earlier);
    return ok;
}

struct source *unpacker_data(struct unpacker *unpacker) {
    return &unpacker->data;
}

void unpacker_close(struct unpacker *unpacker) {
    if (!unpacker)
        return;
    (void)archive_read_free(unpacker->archive);
    buffer_free(&unpacker->name);
    buffer_free(&unpacker->zip_block);
    free(unpacker);
}

static ssize_t read_decompressed(struct source *source, char *out, size_t size,
                                 struct error *error) {
    struct unpacker *self = (struct unpacker *)source;
    errno = 0;
    bool is_empty = archive_format(self->archive) == ARCHIVE_FORMAT_EMPTY;
    la_ssize_t got = is_empty ? 0 : archive_read_data(self->archive, out, size);
    if (got < 0)
        report_damage(self, self->what, error);
    return got > 0 || (got == 0 && check_nothing_follows(self, error)) ? got : -1;
}

static void close_decompressed(struct source *source) {
    unpacker_close((struct unpacker *)source);
}

static int support_any_bytes(struct archive *archive) {
    int status = archive_read_support_format_empty(archive);
    return status == ARCHIVE_OK ? archive_read_support_format_raw(archive) : status;
}

static bool start_filter(struct unpacker *self, int (*support)(struct archive *),
                         struct error *error) {
    /* ARCHIVE_WARN means that it would start an outside program. */
    if (support(self->archive) != ARCHIVE_OK)
        return FAULT(error, "found %s, which this libarchive cannot read", self->what);
    if (!start(self, support_any_bytes, supply_stream, error))
        return false;
    int layers = archive_filter_count(self->archive) - 1;
    if (layers < 1 || layers > DEEPEST_FILTER)
        return FAULT(error, "found a damaged or too deeply nested %s", self->what);
    struct archive_entry *entry;
    return archive_read_next_header(self->archive, &entry) >= ARCHIVE_OK ||
           report_damage(self, self->what, error);
}

struct source *decompressor_open(struct reader *in, enum packing packing, struct error *error) {
    static const struct {
        const char *what;
        int (*support)(struct archive *);
    } filters[] = {
        {"xz stream", archive_read_support_filter_xz},
        {"zstd stream", archive_read_support_filter_zstd},
        {"bzip2 stream", archive_read_support_filter_bzip2},
    };
    size_t filter = packing - PACKING_XZ;
    struct unpacker *self = create(filters[filter].what, error);
    if (!self)
        return NULL;
    self->stream = in;
    self->data = (struct source){read_decompressed, close_decompressed};
    return keep_if(start_filter(self, filters[filter].support, error), self) ? &self->data : NULL;
}

#include "io/unpacker.h"

#include <archive_entry.h>
#include <stdlib.h>

#include "io/libarchive.h"
#include "io/utf8_locale.h"

enum { ZIP_READ_SIZE = 64 << 10 };

struct unpacker {
    struct source data;
    struct libarchive library;
    struct buffer name;
    bool is_encrypted;

    const struct spool *zip;
    uint64_t zip_offset;
    struct buffer zip_block;
    bool has_lost_directory;
};

static struct unpacker *unpacker_of(void *library) {
    return (void *)((char *)library - offsetof(struct unpacker, library));
}

static la_ssize_t supply_zip(struct archive *archive, void *context, const void **block) {
    (void)archive;
    struct unpacker *self = unpacker_of(context);
    uint64_t size = spool_whole(self->zip).size;
    uint64_t offset = smaller(self->zip_offset, size);
    struct extent extent = {offset, smaller(size - offset, ZIP_READ_SIZE)};
    if (!spool_read(self->zip, extent, self->zip_block.data, &self->library.input_error))
        return ARCHIVE_FATAL;
    self->zip_offset += extent.size;
    *block = self->zip_block.data;
    return (la_ssize_t)extent.size;
}

static la_int64_t seek_zip(struct archive *archive, void *context, la_int64_t offset, int whence) {
    (void)archive;
    struct unpacker *self = unpacker_of(context);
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
    return libarchive_read(&self->library, "member", out, size, error);
}

static void leave_member(struct source *source) {
    (void)source;
}

static struct unpacker *keep_if(bool ok, struct unpacker *self) {
    if (!ok)
        unpacker_close(self);
    return ok ? self : NULL;
}

static struct unpacker *create(const char *what, struct reader *stream, struct error *error) {
    struct unpacker *self = calloc(1, sizeof *self);
    if (!self) {
        OUT_OF_MEMORY(error);
        return NULL;
    }
    self->data = (struct source){read_member, leave_member};
    return keep_if(libarchive_new(&self->library, what, stream, error), self);
}

struct unpacker *unpacker_open_tar(struct reader *tar, struct error *error) {
    struct unpacker *self = create("tar archive", tar, error);
    if (!self)
        return NULL;
    return keep_if(libarchive_start(&self->library, archive_read_support_format_tar,
                                    libarchive_supply_stream, error),
                   self);
}

static int support_zip_directory(struct archive *archive) {
    int status = archive_read_set_seek_callback(archive, seek_zip);
    return status == ARCHIVE_OK ? archive_read_support_format_zip_seekable(archive) : status;
}

struct unpacker *unpacker_open_zip(const struct spool *zip, struct error *error) {
    bool is_whole;
    struct unpacker *self =
        zip_find_directory(zip, &is_whole, error) ? create("zip archive", NULL, error) : NULL;
    if (!self)
        return NULL;
    self->zip = zip;
    self->has_lost_directory = !is_whole;
    buffer_reserve(&self->zip_block, ZIP_READ_SIZE);
    bool is_too_short_to_seek = spool_whole(zip).size < 32; /* it has no members */
    int (*support)(struct archive *) = is_whole && !is_too_short_to_seek
                                           ? support_zip_directory
                                           : archive_read_support_format_zip_streamable;
    return keep_if(buffer_check(&self->zip_block, error) &&
                       libarchive_start(&self->library, support, supply_zip, error),
                   self);
}

static bool check_end(struct unpacker *self, struct error *error) {
    if (self->zip)
        return !self->has_lost_directory ||
               FAULT(error, "found a zip archive cut short, expected its directory at the end");
    /* A tar that is cut between two members differs from a whole one only in these blocks. */
    if (archive_filter_bytes(self->library.archive, 0) -
            archive_read_header_position(self->library.archive) <
        TAR_BLOCK_SIZE)
        return reader_check(self->library.stream, error) &&
               FAULT(error, "found a tar archive cut short, expected its end blocks");
    return libarchive_check_nothing_follows(&self->library, error);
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
        int status = archive_read_next_header(self->library.archive, &entry);
        if (status == ARCHIVE_EOF) {
            member->kind = MEMBER_END;
            return check_end(self, error);
        }
        if (status != ARCHIVE_OK && status != ARCHIVE_WARN)
            return libarchive_damage(&self->library, self->library.what, error);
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
    (void)archive_read_free(unpacker->library.archive);
    buffer_free(&unpacker->name);
    buffer_free(&unpacker->zip_block);
    free(unpacker);
}

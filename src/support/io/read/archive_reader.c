#include "support/io/read/archive_reader.h"

#include <archive_entry.h>

#include "support/io/libarchive.h"

/* A 7z opens with a header that gives the offset and the size of its directory, which ends it. */
enum { START_SIZE = 32, DIRECTORY_OFFSET_AT = 12, DIRECTORY_SIZE_AT = 20 };
enum { BLOCK_SIZE = 64 << 10 }; /* as in libarchive's own reader of files */

struct archive_reader {
    struct source data;
    struct libarchive library;
    enum file_type type;
    bool is_encrypted;
    uint64_t left;   /* of the member, by its header */
    bool is_drained; /* libarchive has no more of it */

    /* For a 7z, which is read with seeks. */
    const struct spool *bytes;
    uint64_t offset;
    uint64_t end;
    char *block;
};

static ssize_t read_member(struct source *source, char *out, size_t size, struct error *error) {
    struct archive_reader *self = (struct archive_reader *)source;
    if (self->is_encrypted) {
        FAULT(error, ENCRYPTED_MEMBER);
        return -1;
    }
    ssize_t got =
        self->is_drained ? 0 : libarchive_read(&self->library, "member", out, size, error);
    self->is_drained = got == 0;
    if (got == 0 && self->type == TYPE_TAR) { /* libarchive drops a hole that ends a sparse file */
        got = (ssize_t)smaller(size, self->left);
        memset(out, 0, (size_t)got);
    }
    self->left -= got > 0 ? smaller((size_t)got, self->left) : 0;
    return got;
}

static struct archive_reader *create(enum file_type type, struct reader *stream) {
    static const char *const names[] = {
        [TYPE_ZIP] = "zip archive", [TYPE_7Z] = "7z archive", [TYPE_TAR] = "tar archive"};
    struct archive_reader *self = allocate(1, sizeof *self);
    self->data = (struct source){read_member, source_close_nothing};
    self->type = type;
    libarchive_new(&self->library, names[type], stream);
    return self;
}

struct archive_reader *archive_reader_open(struct reader *bytes, enum file_type type,
                                           struct error *error) {
    struct archive_reader *self = create(type, bytes);
    int (*support)(struct archive *) = type == TYPE_TAR
                                           ? archive_read_support_format_tar
                                           : archive_read_support_format_zip_streamable;
    if (libarchive_start(&self->library, support, libarchive_supply_stream, error))
        return self;
    archive_reader_close(self);
    return NULL;
}

static struct archive_reader *reader_of(void *library) {
    return (void *)((char *)library - offsetof(struct archive_reader, library));
}

static la_ssize_t supply_7z(struct archive *archive, void *context, const void **block) {
    (void)archive;
    struct archive_reader *self = reader_of(context);
    uint64_t offset = smaller(self->offset, self->end);
    struct extent extent = {offset, smaller(self->end - offset, BLOCK_SIZE)};
    if (!spool_read(self->bytes, extent, self->block, &self->library.input_error))
        return ARCHIVE_FATAL;
    self->offset += extent.size;
    *block = self->block;
    return (la_ssize_t)extent.size;
}

static la_int64_t seek_7z(struct archive *archive, void *context, la_int64_t offset, int whence) {
    (void)archive;
    struct archive_reader *self = reader_of(context);
    if (whence != SEEK_SET)
        offset += (la_int64_t)(whence == SEEK_END ? self->end : self->offset);
    if (offset < 0)
        return ARCHIVE_FATAL;
    self->offset = (uint64_t)offset;
    return offset;
}

static int support_7z(struct archive *archive) {
    int status = archive_read_set_seek_callback(archive, seek_7z);
    return status == ARCHIVE_OK ? archive_read_support_format_7zip(archive) : status;
}

struct archive_reader *archive_reader_open_7z(const struct spool *bytes, struct error *error) {
    uint64_t size = spool_whole(bytes).size;
    char start[START_SIZE] = "";
    if (!spool_read(bytes, (struct extent){0, smaller(size, START_SIZE)}, start, error))
        return NULL;
    struct archive_reader *self = create(TYPE_7Z, NULL);
    self->bytes = bytes;
    self->block = allocate_raw(BLOCK_SIZE);
    self->end = START_SIZE + smaller(little_endian(start + DIRECTORY_OFFSET_AT, 8), size) +
                smaller(little_endian(start + DIRECTORY_SIZE_AT, 8), size);
    if (self->end > size)
        FAULT(error, "found a 7z archive cut short, or one part of a multi-part 7z, expected "
                     "all of it in one file");
    else if (libarchive_start(&self->library, support_7z, supply_7z, error))
        return self;
    archive_reader_close(self);
    return NULL;
}

static bool check_end(struct archive_reader *self, struct error *error) {
    if (self->type == TYPE_ZIP)
        return FAULT(error, "found a zip archive cut short, expected its directory at the end");
    if (self->type == TYPE_7Z) {
        struct extent rest = {self->end, spool_whole(self->bytes).size - self->end};
        return spool_check_padding(self->bytes, rest, "after the 7z archive, expected the end",
                                   error);
    }
    /* A tar that is cut between two members differs from a whole one only in its end blocks. */
    struct archive *tar = self->library.archive;
    if (archive_filter_bytes(tar, 0) - archive_read_header_position(tar) < TAR_BLOCK_SIZE)
        return reader_check(self->library.stream, error) &&
               FAULT(error, "found a tar archive cut short, expected its end blocks");
    return libarchive_check_nothing_follows(&self->library, error);
}

static enum member_kind kind_of(struct archive_entry *entry) {
    if (archive_entry_hardlink(entry))
        return MEMBER_HARD_LINK;
    if (archive_entry_filetype(entry) == AE_IFLNK && archive_entry_symlink(entry))
        return MEMBER_SYMLINK;
    if (archive_entry_filetype(entry) == AE_IFDIR)
        return MEMBER_FOLDER;
    return archive_entry_filetype(entry) == AE_IFREG ? MEMBER_FILE : MEMBER_SPECIAL;
}

static bool read_header(struct archive_reader *self, struct member *member, struct error *error) {
    struct archive_entry *entry;
    int status = archive_read_next_header(self->library.archive, &entry);
    member->kind = MEMBER_END;
    if (status == ARCHIVE_EOF)
        return check_end(self, error);
    if (status != ARCHIVE_OK && status != ARCHIVE_WARN)
        return libarchive_explain(&self->library, self->library.what, error);
    self->library.is_in_7z_data = self->type == TYPE_7Z;
    const char *name = archive_entry_pathname(entry);
    if (!name)
        return FAULT(error, "found a member whose name cannot be decoded, expected UTF-8");
    self->is_encrypted = archive_entry_is_encrypted(entry) != 0;
    self->left = kind_of(entry) == MEMBER_FILE ? (uint64_t)archive_entry_size(entry) : 0;
    self->is_drained = false;
    *member = (struct member){kind_of(entry), span_of(name), span_of(""),
                              (archive_entry_perm(entry) & S_IXUSR) != 0};
    if (member->kind == MEMBER_HARD_LINK)
        member->link = span_of(archive_entry_hardlink(entry));
    if (member->kind == MEMBER_SYMLINK)
        member->link = span_of(archive_entry_symlink(entry));
    return true;
}

bool archive_reader_next(struct archive_reader *reader, struct member *member,
                         struct error *error) {
    locale_t earlier = use_utf8_locale();
    errno = 0;
    bool ok = read_header(reader, member, error);
    if (errno == ENOMEM) /* libarchive may drop a name that it had no memory for, and say nothing */
        out_of_memory();
    uselocale(earlier);
    return ok;
}

struct source *archive_reader_data(struct archive_reader *reader) {
    return &reader->data;
}

void archive_reader_close(struct archive_reader *reader) {
    if (!reader)
        return;
    (void)archive_read_free(reader->library.archive);
    free(reader->block);
    free(reader);
}

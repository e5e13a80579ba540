#include "support/io/read/archive_reader.h"
#include "support/io/write/deflate.h"

enum { METHOD_STORED = 0, METHOD_DEFLATE = 8, METHOD_DEFLATE64 = 9 };

enum { LONG_MEMBER_SIZE = 64 << 10 }; /* beside which one more system call costs nothing */

/*
 * libarchive unpacks a member only if it is given a local header first. The real one has no sizes
 * if the zip was written to a pipe, and libarchive then fails on bzip2 and LZMA. So this source
 * puts a header of our own, with the sizes from the directory, before the data.
 */
struct headed_source {
    struct source source;
    struct source *data;
    struct span header; /* what is left of it */
    char header_bytes[64];
};

static ssize_t headed_read(struct source *source, char *out, size_t size, struct error *error) {
    struct headed_source *self = (struct headed_source *)source;
    return self->header.size > 0 ? (ssize_t)span_move(&self->header, out, size)
                                 : self->data->read(self->data, out, size, error);
}

static void headed_close(struct source *source) {
    struct source *data = ((struct headed_source *)source)->data;
    data->close(data);
}

static struct source *put_header_before(struct source *data, const struct zip_member *member,
                                        struct headed_source *self) {
    /* clang-format off */
    const struct { uint64_t value, size; } fields[] = {
        {0x04034B50, 4}, {63, 2}, {0, 2}, {member->method, 2}, /* magic, version and flags */
        {0, 4}, {member->crc, 4}, {UINT64_MAX, 8},             /* no date; the sizes come below */
        {1, 2}, {20, 2}, {'m', 1},                             /* a name of one letter */
        {1, 2}, {16, 2}, {member->plain_size, 8}, {member->data.size, 8}, /* the zip64 field */
    };
    /* clang-format on */
    *self = (struct headed_source){{headed_read, headed_close}, .data = data};
    char *end = self->header_bytes;
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        for (size_t byte = 0; byte < fields[i].size; byte++)
            *end++ = (char)(fields[i].value >> 8 * byte);
    self->header = span_between(self->header_bytes, end);
    return &self->source;
}

struct member_source {
    struct source source;
    const struct spool *zip;
    struct zip_member expected;
    struct headed_source headed;
    struct reader packed;
    struct archive_reader *library; /* for the rarer methods: bzip2, LZMA, xz, zstd and PPMd */
    struct source *plain;           /* NULL for a member that we cannot read */
    uint64_t size;
    uint32_t crc;
};

static ssize_t read_plain(struct member_source *self, char *out, size_t size, struct error *error) {
    /* libarchive may fail at the very end of a sound LZMA member, as of an empty one. So it is
     * asked for no more than the directory's size. The CRC shows whether that was all. */
    if (self->library && (size = smaller(size, self->expected.plain_size - self->size)) == 0)
        return 0;
    if (self->plain)
        return self->plain->read(self->plain, out, size, error);
    if (self->expected.is_encrypted)
        FAULT(error, ENCRYPTED_MEMBER);
    else
        FAULT(error, "found a member compressed with Deflate64, which dokubatch cannot read: "
                     "unpack the zip with 7z or unzip first");
    return -1;
}

static ssize_t member_read(struct source *source, char *out, size_t size, struct error *error) {
    struct member_source *self = (struct member_source *)source;
    ssize_t got = read_plain(self, out, size, error);
    if (got > 0) {
        self->crc = crc_more(self->crc, (struct span){out, (size_t)got});
        self->size += (uint64_t)got;
    }
    /* Whoever listed the zip looks for a change too, but does not wait for a long member. */
    if (got == 0 && self->size > LONG_MEMBER_SIZE && !spool_check_unchanged(self->zip, error))
        return -1;
    if (got != 0 || (self->crc == self->expected.crc && self->size == self->expected.plain_size))
        return got;
    FAULT(error, "found a damaged member, expected it to match its CRC and its size");
    return -1;
}

static void member_close(struct source *source) {
    struct member_source *self = (struct member_source *)source;
    if (self->plain)
        self->plain->close(self->plain);
    archive_reader_close(self->library);
    reader_close(&self->packed);
    free(self);
}

static struct source *open_plain(struct member_source *self, bool use_isal, struct error *error) {
    struct extent data = self->expected.data;
    uint16_t method = self->expected.method;
    bool is_rare = method != METHOD_STORED && method != METHOD_DEFLATE;
    if (is_rare) /* libarchive looks past the data */
        data.size = spool_whole(self->zip).size - data.offset;
    struct source *bytes = spool_source_open(self->zip, data);
    if (method == METHOD_STORED)
        return bytes;
    reader_open(&self->packed,
                is_rare ? put_header_before(bytes, &self->expected, &self->headed) : bytes, false);
    if (method == METHOD_DEFLATE)
        return deflate_source_open(&self->packed, use_isal);
    self->library = archive_reader_open(&self->packed, TYPE_ZIP, error);
    if (!self->library || !archive_reader_next(self->library, &(struct member){0}, error))
        return NULL;
    return archive_reader_data(self->library);
}

struct source *zip_open_member(const struct spool *zip, const struct zip_member *member,
                               bool use_isal, struct error *error) {
    struct member_source *self = allocate_raw(sizeof *self);
    *self = (struct member_source){{member_read, member_close}, zip, .expected = *member};
    if (member->is_encrypted || member->method == METHOD_DEFLATE64)
        return &self->source;
    self->plain = open_plain(self, use_isal, error);
    if (self->plain)
        return &self->source;
    member_close(&self->source);
    return NULL;
}

/*
 * Writes a zip with our own deflater. libarchive takes no bytes that are compressed already, and
 * its zlib is five times as slow as ISA-L. The records are those of PKWARE's APPNOTE, section 4.3.
 */
#include "support/io/write/output.h"
#include "support/io/write/tree_writer.h"

enum {
    METHOD_STORED = 0,
    METHOD_DEFLATE = 8,
    FLAG_UTF8 = 1 << 11,
    VERSION = 20,
    ZIP64_VERSION = 45,
    MADE_ON_UNIX = 3 << 8,
    FIRST_DATE = 1 << 5 | 1, /* 1980-01-01: a real one would make every run's bytes differ */
    CHUNK_SIZE = 256 << 10,  /* holds the largest legal input */
};

struct zip_writer {
    struct tree_writer writer;
    struct output output;
    uint64_t size;
    uint64_t member_count;
    struct spool directory;
    struct buffer scratch;
    struct deflated chunk;
};

struct written_member {
    const struct tree_file *file;
    uint16_t method;
    uint32_t crc;
    uint64_t size; /* as it is stored */
    uint64_t offset;
};

static void put(struct buffer *out, uint64_t value, size_t size) {
    for (; size > 0; size--, value >>= 8)
        buffer_putc(out, (char)value);
}

static bool write_bytes(void *context, struct span bytes, struct error *error) {
    struct zip_writer *self = context;
    self->size += bytes.size;
    return output_write(&self->output, bytes, error);
}

/* The header before the data or in the directory. Values past 32 bits go in an extra field. */
static void make_header(struct buffer *out, const struct written_member *member, bool is_central) {
    const struct tree_file *file = member->file;
    bool is_wide = larger(file->extent.size, member->offset) >= UINT32_MAX;
    size_t wide_size = is_central ? 24 : 16;
    out->size = 0;
    buffer_puts(out, is_central ? "PK\x01\x02" : "PK\x03\x04");
    put(out, MADE_ON_UNIX | ZIP64_VERSION, is_central ? 2 : 0);
    put(out, is_wide ? ZIP64_VERSION : VERSION, 2);
    put(out, FLAG_UTF8, 2);
    put(out, member->method, 2);
    put(out, FIRST_DATE << 16, 4);
    put(out, member->crc, 4);
    put(out, is_wide ? UINT32_MAX : member->size, 4);
    put(out, is_wide ? UINT32_MAX : file->extent.size, 4);
    put(out, strlen(file->name), 2);
    put(out, is_wide ? 4 + wide_size : 0, 2);
    if (is_central) {
        put(out, 0, 8); /* no comment, the first part, and no attributes but the mode */
        put(out, mode_of(file), 2);
        put(out, is_wide ? UINT32_MAX : member->offset, 4);
    }
    buffer_puts(out, file->name);
    if (is_wide) {
        put(out, 1 | wide_size << 16, 4);
        put(out, file->extent.size, 8);
        put(out, member->size, 8);
        put(out, member->offset, wide_size - 16);
    }
}

static bool compress_file(struct zip_writer *self, const struct tree_file *file,
                          struct spool *packed, struct gzip_totals *totals, struct error *error) {
    for (uint64_t done = 0; done < file->extent.size; done = totals->size) {
        struct extent piece = {file->extent.offset + done,
                               smaller(file->extent.size - done, CHUNK_SIZE)};
        self->scratch.size = 0;
        char *plain = buffer_reserve(&self->scratch, piece.size);
        if (!spool_read(file->spool, piece, plain, error))
            return false;
        deflate_chunk(FASTEST_DEFLATER, (struct span){plain, piece.size}, &self->chunk);
        if (!spool_append(packed, buffer_span(&self->chunk.bytes), error))
            return false;
        gzip_count(totals, &self->chunk);
    }
    return spool_append(packed, deflate_last_block(), error);
}

static bool add(struct tree_writer *writer, const struct tree_file *file, struct error *error) {
    struct zip_writer *self = (struct zip_writer *)writer;
    struct spool packed = {0};
    struct gzip_totals totals = {0};
    bool ok = compress_file(self, file, &packed, &totals, error);
    bool is_smaller = spool_whole(&packed).size < file->extent.size;
    struct extent data = is_smaller ? spool_whole(&packed) : file->extent;
    struct written_member member = {file, is_smaller ? METHOD_DEFLATE : METHOD_STORED, totals.crc,
                                    data.size, self->size};
    make_header(&self->scratch, &member, false);
    ok = ok && write_bytes(self, buffer_span(&self->scratch), error) &&
         spool_pour(is_smaller ? &packed : file->spool, data, write_bytes, self, error);
    spool_free(&packed);
    make_header(&self->scratch, &member, true);
    self->member_count++;
    return ok && spool_append(&self->directory, buffer_span(&self->scratch), error);
}

/* Writes the directory, and the end records that point to it. */
static bool finish(struct tree_writer *writer, struct error *error) {
    enum { END64_REST = 44 };
    struct zip_writer *self = (struct zip_writer *)writer;
    struct extent directory = {self->size, spool_whole(&self->directory).size};
    if (!spool_pour(&self->directory, spool_whole(&self->directory), write_bytes, self, error))
        return false;
    struct buffer *out = &self->output.pending;
    uint64_t count = self->member_count;
    if (count >= UINT16_MAX || directory.offset + directory.size >= UINT32_MAX) {
        buffer_puts(out, "PK\x06\x06");
        put(out, END64_REST, 8);
        put(out, MADE_ON_UNIX | ZIP64_VERSION | ZIP64_VERSION << 16, 4);
        put(out, 0, 8); /* there is only one part */
        put(out, count, 8);
        put(out, count, 8);
        put(out, directory.size, 8);
        put(out, directory.offset, 8);
        buffer_puts(out, "PK\x06\x07");
        put(out, 0, 4);
        put(out, directory.offset + directory.size, 8);
        put(out, 1, 4);
    }
    buffer_puts(out, "PK\x05\x06");
    put(out, 0, 4);
    put(out, smaller(count, UINT16_MAX), 2);
    put(out, smaller(count, UINT16_MAX), 2);
    put(out, smaller(directory.size, UINT32_MAX), 4);
    put(out, smaller(directory.offset, UINT32_MAX), 4);
    put(out, 0, 2); /* no comment */
    return output_finish(&self->output, error);
}

static bool put_in_place(struct tree_writer *writer, struct error *error) {
    return atomic_file_commit(&((struct zip_writer *)writer)->output.file, error);
}

static void close_writer(struct tree_writer *writer) {
    struct zip_writer *self = (struct zip_writer *)writer;
    output_close(&self->output);
    spool_free(&self->directory);
    buffer_free(&self->scratch);
    buffer_free(&self->chunk.bytes);
    free(self);
}

struct tree_writer *zip_writer_open(const char *path, struct error *error) {
    struct zip_writer *self = allocate_raw(sizeof *self);
    *self = (struct zip_writer){.writer = {add, finish, put_in_place, close_writer}};
    if (output_open(&self->output, path, DEFLATE_NONE, error))
        return &self->writer;
    close_writer(&self->writer);
    return NULL;
}

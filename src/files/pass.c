#include "files/container.h"
#include "support/pool/read_ahead.h"

/* What one chunk holds of one member. Its name, its link and its data follow each other in the
 * chunk's `bytes`. */
struct slice {
    struct member member; /* with only the sizes of its strings */
    size_t data_size;
    bool is_first;
    bool is_last;
    bool has_error; /* the chunk's: in the header if `member` is MEMBER_END, else in the data */
};

struct chunk {
    struct buffer slices;
    struct buffer bytes;
    struct error error;
};

struct pass {
    /* For whoever takes the members. */
    struct source data;
    const struct packed_archive *archive;
    struct opener opener;
    atomic_size_t members_taken; /* the data of earlier members need not be unpacked any more */
    const struct chunk *chunk;
    size_t next_slice;
    struct slice slice;
    struct span rest;   /* of the chunk's bytes */
    struct error error; /* what has ended the pass */

    /* Standing here, these large fields keep the two threads from sharing a cache line. */
    struct read_ahead ahead;
    struct chunk chunks[CHUNK_COUNT];

    /* For whoever fills a chunk. */
    struct stream stream;
    struct archive_reader *reader;
    size_t members_read;
    bool is_in_member;
};

/* Sets `data` if it has read all of the member, and otherwise `is_in_member`. */
static bool next_member(struct pass *self, struct member *member, struct span *data,
                        struct error *error) {
    enum file_type type = self->archive->type;
    if (!self->reader && type == TYPE_7Z) {
        self->reader = archive_reader_open_7z(&self->archive->bytes, error);
    } else if (!self->reader) {
        if (self->members_read == 0) {
            const struct spool *bytes = &self->archive->bytes;
            stream_start(&self->stream, spool_source_open(bytes, spool_whole(bytes)),
                         self->archive->depth, false);
            if (!stream_peel(&self->stream, &self->opener, error))
                return false;
            reader_unpin(&self->stream.layers[0]);
        }
        if (type == TYPE_TAR && plain_tar_take(stream_reader(&self->stream), member, data))
            return true;
        self->reader = archive_reader_open(stream_reader(&self->stream), type, error);
    }
    bool ok = self->reader && archive_reader_next(self->reader, member, error);
    self->is_in_member = ok && member->kind != MEMBER_END;
    return ok;
}

static void read_header(struct pass *self, struct chunk *chunk, struct slice *slice) {
    struct span data = span_of("");
    slice->is_first = true;
    slice->has_error = !next_member(self, &slice->member, &data, &chunk->error);
    if (slice->has_error || slice->member.kind == MEMBER_END) {
        slice->member = (struct member){.kind = MEMBER_END};
        return;
    }
    buffer_add(&chunk->bytes, slice->member.name);
    buffer_add(&chunk->bytes, slice->member.link);
    buffer_add(&chunk->bytes, data);
    slice->data_size = data.size;
    self->members_read++;
}

/* libarchive drops what it has read in a call that meets a cut. So every call asks for one size,
 * and what is left of a cut member does not depend on where a chunk began. */
static void read_data(struct pass *self, struct chunk *chunk, struct slice *slice) {
    while (self->is_in_member && chunk->bytes.size < CHUNK_SIZE) {
        struct source *data = archive_reader_data(self->reader);
        char *room = buffer_reserve(&chunk->bytes, CHUNK_SIZE);
        ssize_t got = data->read(data, room, CHUNK_SIZE, &chunk->error);
        chunk->bytes.size += got > 0 ? (size_t)got : 0;
        slice->data_size += got > 0 ? (size_t)got : 0;
        slice->has_error = got < 0;
        self->is_in_member = got > 0;
    }
    slice->is_last = !self->is_in_member;
}

static bool fill(void *context, size_t index) {
    enum { MOST_SLICES = 512 }; /* so many tiny members take about as long as a full chunk */
    struct pass *self = context;
    struct chunk *chunk = &self->chunks[index];
    struct slice slice = {.member.kind = MEMBER_FILE};
    chunk->slices.size = chunk->bytes.size = 0;
    self->is_in_member &= self->members_read >= self->members_taken;
    for (size_t count = 0; count < MOST_SLICES && chunk->bytes.size < CHUNK_SIZE &&
                           !slice.has_error && slice.member.kind != MEMBER_END;
         count++) {
        slice = (struct slice){.member.kind = MEMBER_FILE};
        if (!self->is_in_member)
            read_header(self, chunk, &slice);
        read_data(self, chunk, &slice);
        buffer_append(&chunk->slices, &slice, sizeof slice);
    }
    return slice.member.kind != MEMBER_END;
}

static void take_slice(struct pass *self) {
    self->rest = span_after(self->rest, self->slice.data_size);
    self->slice.data_size = 0;
    if (!self->chunk || self->next_slice >= BUFFER_COUNT(&self->chunk->slices, struct slice)) {
        self->chunk = &self->chunks[read_ahead_next(&self->ahead)];
        self->next_slice = 0;
        self->rest = buffer_span(&self->chunk->bytes);
    }
    self->slice = BUFFER_ITEMS(&self->chunk->slices, struct slice)[self->next_slice++];
}

bool pass_next(struct pass *pass, struct member *member, struct error *error) {
    pass->members_taken++;
    if (pass->error.kind == ERROR_NONE) {
        do
            take_slice(pass);
        while (!pass->slice.is_first);
        *member = pass->slice.member;
        member->name.data = pass->rest.data;
        member->link.data = pass->rest.data + member->name.size;
        pass->rest = span_after(pass->rest, member->name.size + member->link.size);
        if (member->kind != MEMBER_END || !pass->slice.has_error)
            return true;
        pass->error = pass->chunk->error;
    }
    *error = pass->error;
    return false;
}

struct span pass_peek_name(const struct pass *pass) {
    const struct buffer *slices = &pass->chunk->slices;
    if (pass->next_slice == BUFFER_COUNT(slices, struct slice))
        return span_of("");
    return (struct span){pass->rest.data + pass->slice.data_size,
                         BUFFER_ITEMS(slices, struct slice)[pass->next_slice].member.name.size};
}

struct source *pass_open_member(struct pass *pass, size_t index, struct error *error) {
    struct member member = {.kind = MEMBER_FILE};
    while (pass->members_taken <= index && member.kind != MEMBER_END)
        if (!pass_next(pass, &member, error))
            return NULL;
    if (member.kind != MEMBER_END)
        return &pass->data;
    FAULT(error, "the archive changed while it was read");
    return NULL;
}

static ssize_t read_member(struct source *source, char *out, size_t size, struct error *error) {
    struct pass *self = (struct pass *)source;
    while (self->slice.data_size == 0 && !self->slice.is_last)
        take_slice(self);
    if (self->slice.data_size == 0 && self->slice.has_error) {
        *error = self->chunk->error;
        return -1;
    }
    size = span_move(&self->rest, out, smaller(size, self->slice.data_size));
    self->slice.data_size -= size;
    return (ssize_t)size;
}

struct pass *pass_open(const struct packed_archive *archive, struct opener opener) {
    struct pass *pass = allocate(1, sizeof *pass);
    pass->data = (struct source){read_member, source_close_nothing};
    pass->archive = archive;
    pass->opener = opener;
    pass->ahead = read_ahead_of(fill, pass, opener.pool, NULL);
    pass->rest = span_of("");
    return pass;
}

void pass_close(struct pass *pass) {
    if (!pass)
        return;
    read_ahead_stop(&pass->ahead);
    archive_reader_close(pass->reader);
    stream_close(&pass->stream);
    for (size_t i = 0; i < CHUNK_COUNT; i++) {
        buffer_free(&pass->chunks[i].slices);
        buffer_free(&pass->chunks[i].bytes);
    }
    free(pass);
}

/* A source with its compression peeled off, layer by layer. */
#ifndef FILES_STREAM_H
#define FILES_STREAM_H

#include "support/io/read/sniff.h"
#include "support/io/spool.h"
#include "support/pool/pool.h"

enum { NESTING_LIMIT = 4 };

struct opener {
    struct io *io;
    struct pool *pool; /* whose free workers read ahead; may be NULL */
};

struct stream {
    size_t layer_count;
    size_t peeled;       /* layers of compression */
    unsigned depth;      /* archives and compression around the top layer */
    enum file_type type; /* of the top layer: none, or an archive */
    bool is_decoded;
    atomic_uint_least64_t ahead_ns;
    struct reader layers[NESTING_LIMIT + 2]; /* the source, what peels it, and UTF-16 */
};

/* Takes over `source`, which lies `depth` deep. From here on, stream_close() is due. False if
 * `source` is NULL, as it is when it could not be opened. */
bool stream_start(struct stream *stream, struct source *source, unsigned depth, bool timed);

/* If it finds an archive, the bottom layer stays pinned at its start, so that it can be copied. */
bool stream_peel(struct stream *stream, const struct opener *opener, struct error *error);

/* Lets free workers inflate the top layer. */
void stream_read_ahead(struct stream *stream, const struct opener *opener);

/* Adds a layer that turns UTF-16 into UTF-8, if one is needed. */
bool stream_decode(struct stream *stream, struct error *error);

/* Opens a file that is named directly and is no archive, ready to be read as text. */
bool stream_open_text(struct stream *stream, const char *path, const struct opener *opener,
                      struct error *error);

/* The same for a source that lies `depth` deep. */
bool stream_start_text(struct stream *stream, struct source *source, unsigned depth,
                       const struct opener *opener, struct error *error);

static inline struct reader *stream_reader(struct stream *stream) {
    return &stream->layers[stream->layer_count - 1];
}

/* CPU time that the stream's user has spent in reading it. */
static inline uint64_t stream_read_ns(const struct stream *stream) {
    return stream->layer_count > 0 ? stream->layers[stream->layer_count - 1].read_ns : 0;
}

/* Bytes so far, after decompression and before decoding. */
static inline uint64_t stream_inflated_size(const struct stream *stream) {
    return stream->layers[stream->peeled].end_offset;
}

/* Damaged compression yields nonsense before its checksum says so. This reads on a little, and if
 * the stream then breaks, makes that the cause of `fault`. */
void stream_blame_damage(struct stream *stream, struct error *fault);

void stream_drop_layer(struct stream *stream);
void stream_close(struct stream *stream);

#endif

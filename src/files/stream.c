#include "files/stream.h"

#include "support/io/read/file_source.h"
#include "support/pool/read_ahead.h"
#include "support/text/utf16.h"

enum { DAMAGE_SEARCH_SIZE = 4 << 20 };

static bool add_layer(struct stream *stream, struct source *source) {
    if (source)
        reader_open(&stream->layers[stream->layer_count++], source, stream->layers[0].timed);
    return source != NULL;
}

bool stream_start(struct stream *stream, struct source *source, unsigned depth, bool timed) {
    stream->layer_count = source != NULL;
    stream->peeled = 0;
    stream->depth = depth;
    stream->type = TYPE_PLAIN;
    stream->is_decoded = false;
    stream->ahead_ns = 0;
    reader_open(&stream->layers[0], source, timed);
    return source != NULL;
}

bool stream_peel(struct stream *stream, const struct opener *opener, struct error *error) {
    reader_pin(&stream->layers[0]);
    for (;; stream->depth++, stream->peeled++) {
        struct reader *top = stream_reader(stream);
        if (!sniff(top, &stream->type, error))
            return false;
        if (stream->type == TYPE_PLAIN)
            break;
        if (stream->depth == NESTING_LIMIT)
            return FAULT(error, "found archives or compression nested %d deep, expected at most %d",
                         NESTING_LIMIT + 1, NESTING_LIMIT);
        if (is_archive(stream->type))
            return true;
        if (!add_layer(stream, stream->type == TYPE_GZIP
                                   ? gzip_source_open(top, opener->io->use_isal)
                                   : decompressor_open(top, stream->type, error)))
            return false;
    }
    reader_unpin(&stream->layers[0]);
    return true;
}

void stream_read_ahead(struct stream *stream, const struct opener *opener) {
    struct reader *top = stream_reader(stream);
    if (!opener->pool || top->drained)
        return;
    top->source = read_ahead_open(top->source, opener->pool, top->timed ? &stream->ahead_ns : NULL);
}

bool stream_decode(struct stream *stream, struct error *error) {
    struct reader *top = stream_reader(stream);
    stream->is_decoded = starts_with_utf16_bom(top);
    return !stream->is_decoded || add_layer(stream, utf16_source_open(top, error));
}

bool stream_start_text(struct stream *stream, struct source *source, unsigned depth,
                       const struct opener *opener, struct error *error) {
    if (!stream_start(stream, source, depth, opener->io->timed) ||
        !stream_peel(stream, opener, error))
        return false;
    if (stream->type != TYPE_PLAIN)
        return FAULT(error, "found an archive, expected text");
    if (stream->peeled > 0)
        stream_read_ahead(stream, opener);
    return stream_decode(stream, error);
}

bool stream_open_text(struct stream *stream, const char *path, const struct opener *opener,
                      struct error *error) {
    return stream_start_text(stream, file_source_open(path, false, opener->io, error), 0, opener,
                             error);
}

void stream_blame_damage(struct stream *stream, struct error *fault) {
    if (stream->layer_count == 0 || fault->kind != ERROR_FAULT)
        return;
    struct reader *top = stream_reader(stream);
    uint64_t limit = reader_offset(top) + DAMAGE_SEARCH_SIZE;
    while (stream->depth > 0 && reader_offset(top) < limit && reader_take(top).size > 0)
        continue;
    reader_check_at(top, fault->place, fault);
}

void stream_drop_layer(struct stream *stream) {
    reader_close(&stream->layers[--stream->layer_count]);
}

void stream_close(struct stream *stream) {
    while (stream->layer_count > 0)
        stream_drop_layer(stream);
}

#include "support/io/write/output.h"

enum { SPILL_SIZE = 256 << 10 }; /* eight windows of deflate, so that a chunk compresses well */

bool output_open(struct output *output, const char *path, enum deflater deflater,
                 struct error *error) {
    struct span name = span_of(path ? path : "");
    bool is_compressed =
        span_ends_with_any_case(name, ".gz") || span_ends_with_any_case(name, ".tgz");
    *output = (struct output){.deflater = is_compressed ? deflater : DEFLATE_NONE};
    return atomic_file_open(&output->file, path, error);
}

static bool put(struct output *output, struct span plain, const struct deflated *chunk,
                struct error *error) {
    struct atomic_file *file = &output->file;
    if (output->write_to_terminal)
        return output->write_to_terminal(file->fd, plain) ||
               SYSTEM_FATAL(error, "cannot write to the terminal");
    if (output->deflater == DEFLATE_NONE)
        return atomic_file_write(file, plain, error);
    if (!output->has_header && !atomic_file_write(file, gzip_header(), error))
        return false;
    output->has_header = true;
    gzip_count(&output->totals, chunk);
    return atomic_file_write(file, buffer_span(&chunk->bytes), error);
}

bool output_flush(struct output *output, struct error *error) {
    struct span plain = buffer_span(&output->pending);
    output->pending.size = 0;
    deflate_chunk(output->deflater, plain, &output->scratch);
    return put(output, plain, &output->scratch, error);
}

bool output_spill(struct output *output, struct error *error) {
    return output->pending.size < SPILL_SIZE || output_flush(output, error);
}

bool output_write(void *output, struct span bytes, struct error *error) {
    buffer_add(&((struct output *)output)->pending, bytes);
    return output_spill(output, error);
}

bool output_write_chunk(struct output *output, struct span plain, const struct deflated *chunk,
                        struct error *error) {
    return plain.size == 0 || (output_flush(output, error) && put(output, plain, chunk, error));
}

bool output_finish(struct output *output, struct error *error) {
    if (!output_flush(output, error))
        return false;
    if (output->deflater != DEFLATE_NONE) {
        gzip_add_trailer(&output->pending, output->totals);
        if (!atomic_file_write(&output->file, buffer_span(&output->pending), error))
            return false;
    }
    return atomic_file_finish(&output->file, error);
}

void output_close(struct output *output) {
    atomic_file_close(&output->file);
    buffer_free(&output->pending);
    buffer_free(&output->scratch.bytes);
}

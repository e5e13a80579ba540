/* Where results go: an atomic file, buffered, and compressed if its name ends in .gz. */
#ifndef SUPPORT_IO_WRITE_OUTPUT_H
#define SUPPORT_IO_WRITE_OUTPUT_H

#include "support/io/write/atomic_file.h"
#include "support/io/write/deflate.h"

struct output {
    struct atomic_file file;
    enum deflater deflater;
    /* Writers may append here directly, and then call output_spill(). */
    struct buffer pending;
    struct deflated scratch;
    struct gzip_totals totals;
    bool has_header;
    /* If set, this does the writing: text for a terminal must be escaped. */
    bool (*write_to_terminal)(int fd, struct span text);
};

/* `deflater` is used if the name asks for one. Call output_close() whatever this returns. */
bool output_open(struct output *output, const char *path, enum deflater deflater,
                 struct error *error);

/* Writes what is pending once that is worth a system call. */
bool output_spill(struct output *output, struct error *error);
bool output_flush(struct output *output, struct error *error);

/* `output` is a struct output: this is a spool_taker. */
bool output_write(void *output, struct span bytes, struct error *error);

/* Writes `plain`, for which some thread has called deflate_chunk() with this output's deflater. */
bool output_write_chunk(struct output *output, struct span plain, const struct deflated *chunk,
                        struct error *error);

/* After this, atomic_file_commit() on `file` puts the output in place. */
bool output_finish(struct output *output, struct error *error);

void output_close(struct output *output);

#endif

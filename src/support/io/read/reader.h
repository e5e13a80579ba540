/*
 * A window that slides over a source. Its user takes bytes by advancing `next`.
 *
 * An error of the source is held back until the bytes before it are used up, so what a parser makes
 * of a stream never depends on where the reads happened to split it.
 */
#ifndef SUPPORT_IO_READ_READER_H
#define SUPPORT_IO_READ_READER_H

#include <stdatomic.h>
#include <sys/types.h>

#include "support/base/error.h"
#include "support/base/span.h"

/* Where bytes come from. */
struct source {
    /* Stores 1 to `size` bytes and returns their number; 0 at the end; -1 with `error` set. It is
     * not called again after 0 or -1. */
    ssize_t (*read)(struct source *source, char *out, size_t size, struct error *error);
    /* Frees the source itself too. */
    void (*close)(struct source *source);
};

/* What all the sources of a job share. */
struct io {
    bool use_isal;
    bool timed;
    const atomic_bool *cancel;
    atomic_uint_least64_t bytes_read;
};

/* For `close`: the first if the source is one block, the second if it is part of something else. */
void source_free(struct source *source);
void source_close_nothing(struct source *source);

struct reader {
    const char *next;
    const char *end;
    uint64_t end_offset; /* of `end` in the stream */

    struct source *source;
    char *window;
    size_t capacity;
    const char *pin;
    bool drained;
    bool timed;
    uint64_t read_ns;
    struct error error;
};

/* Takes over `source`. */
void reader_open(struct reader *reader, struct source *source, bool timed);

/* Reads bytes that are already in memory, and must stay there. */
void reader_open_span(struct reader *reader, struct span bytes);

void reader_close(struct reader *reader);

size_t reader_refill(struct reader *reader, size_t wanted);

/* How many bytes stand at `next`: at least `wanted`, unless the stream ends or breaks before that.
 * It may move the window, which makes every other pointer into it invalid. */
static inline size_t reader_want(struct reader *reader, size_t wanted) {
    size_t available = (size_t)(reader->end - reader->next);
    return available >= wanted ? available : reader_refill(reader, wanted);
}

/* Like wanting one byte, but it reads on if the small first window has come back full. */
size_t reader_want_plenty(struct reader *reader);

static inline struct span reader_peek(struct reader *reader, size_t wanted) {
    size_t available = reader_want(reader, wanted);
    return (struct span){reader->next, available};
}

/* Takes whatever comes next; nothing once the stream has ended or broken. */
static inline struct span reader_take(struct reader *reader) {
    struct span bytes = reader_peek(reader, 1);
    reader->next = reader->end;
    return bytes;
}

static inline uint64_t reader_offset(const struct reader *reader) {
    return reader->end_offset - (uint64_t)(reader->end - reader->next);
}

/* For a user who has run out of bytes: true at a clean end, else false with the source's error. */
bool reader_check(const struct reader *reader, struct error *error);

/* The same, for a user who knows the place in the text at which it ran out. */
bool reader_check_at(const struct reader *reader, struct place place, struct error *error);

/* Looking ahead: after reader_pin(), reader_rewind() goes back to that point. After a few megabytes
 * the pin is dropped, and a rewind then ends the stream with a fault. */
void reader_pin(struct reader *reader);
void reader_rewind(struct reader *reader);
void reader_unpin(struct reader *reader);

#endif

#include "support/io/read/reader.h"

#include "support/base/clock.h"

enum {
    FIRST_WINDOW_SIZE = 1000, /* holds a one-case file, and comes from the fastest bins of malloc */
    WINDOW_SIZE = 128 << 10,  /* holds a file of 5,000 cases, and still fits a core's own cache */
    PIN_LIMIT = 5 << 20,      /* detection looks ahead by up to four runs of white space of 1 MiB */
};

void source_free(struct source *source) {
    free(source);
}

void source_close_nothing(struct source *source) {
    (void)source;
}

void reader_open_span(struct reader *reader, struct span bytes) {
    *reader = (struct reader){.next = bytes.data,
                              .end = bytes.data + bytes.size,
                              .end_offset = bytes.size,
                              .drained = true};
}

void reader_open(struct reader *reader, struct source *source, bool timed) {
    reader_open_span(reader, span_of(""));
    reader->source = source;
    reader->drained = false;
    reader->timed = timed;
}

void reader_close(struct reader *reader) {
    if (reader->source)
        reader->source->close(reader->source);
    free(reader->window);
    reader->source = NULL;
    reader->window = NULL;
}

static size_t room_left(const struct reader *reader) {
    return reader->window ? reader->capacity - (size_t)(reader->end - reader->window) : 0;
}

/* Moves what is still needed to the front of a window that it fills no more than half. */
static void make_room(struct reader *reader) {
    if (reader->pin && reader->next - reader->pin > PIN_LIMIT)
        reader->pin = NULL;
    struct span kept = span_between(reader->pin ? reader->pin : reader->next, reader->end);
    size_t next = (size_t)(reader->next - kept.data);

    if (reader->capacity >= WINDOW_SIZE && kept.size <= reader->capacity / 2) {
        memmove(reader->window, kept.data, kept.size);
    } else {
        size_t capacity =
            reader->window ? larger(reader->capacity * 2, WINDOW_SIZE) : FIRST_WINDOW_SIZE;
        char *window = allocate_raw(capacity);
        memcpy(window, kept.data, kept.size);
        free(reader->window);
        reader->window = window;
        reader->capacity = capacity;
    }
    reader->pin = reader->pin ? reader->window : NULL;
    reader->next = reader->window + next;
    reader->end = reader->window + kept.size;
}

size_t reader_refill(struct reader *reader, size_t wanted) {
    while (!reader->drained && (size_t)(reader->end - reader->next) < wanted) {
        if (room_left(reader) <= reader->capacity / 4)
            make_room(reader);
        size_t room = room_left(reader);
        char *out = reader->window + reader->capacity - room;
        uint64_t start = thread_ns(reader->timed);
        ssize_t got = reader->source->read(reader->source, out, room, &reader->error);
        reader->read_ns += thread_ns(reader->timed) - start;
        reader->drained = got <= 0;
        if (got > 0) {
            reader->end += got;
            reader->end_offset += (uint64_t)got;
        }
    }
    return (size_t)(reader->end - reader->next);
}

size_t reader_want_plenty(struct reader *reader) {
    size_t available = reader_want(reader, 1);
    return reader->end_offset == FIRST_WINDOW_SIZE ? reader_want(reader, available + 1) : available;
}

bool reader_check(const struct reader *reader, struct error *error) {
    return reader_check_at(reader, NOWHERE, error);
}

bool reader_check_at(const struct reader *reader, struct place place, struct error *error) {
    if (reader->error.kind == ERROR_NONE)
        return true;
    *error = reader->error;
    error->place = place;
    return false;
}

void reader_pin(struct reader *reader) {
    reader->pin = reader->next;
}

void reader_rewind(struct reader *reader) {
    reader->next = reader->pin ? reader->pin : reader->end;
    if (!reader->pin) {
        reader->drained = true;
        FAULT(&reader->error, "found over %d MiB of padding, expected data", PIN_LIMIT >> 20);
    }
    reader_unpin(reader);
}

void reader_unpin(struct reader *reader) {
    reader->pin = NULL;
}

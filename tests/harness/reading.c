#include "harness/reading.h"

#include <inttypes.h>
#include <stdlib.h>

#include "bulk/cases/case_file.h"
#include "files/stream.h"

struct trickle {
    struct source source;
    struct span rest;
    size_t step;
};

static ssize_t trickle_read(struct source *source, char *out, size_t size, struct error *error) {
    (void)error;
    struct trickle *trickle = (struct trickle *)source;
    size = smaller(smaller(size, trickle->step), trickle->rest.size);
    memcpy(out, trickle->rest.data, size);
    trickle->rest = span_after(trickle->rest, size);
    return (ssize_t)size;
}

static void trickle_close(struct source *source) {
    free(source);
}

struct source *trickle_open(struct span bytes, size_t step) {
    struct trickle *trickle = malloc(sizeof *trickle);
    if (!trickle)
        abort();
    *trickle = (struct trickle){{trickle_read, trickle_close}, bytes, step};
    return &trickle->source;
}

static void add_fault(struct buffer *out, const struct error *fault) {
    buffer_printf(out, "%" PRIu64 ":%" PRIu64 ": %s\n", fault->place.line, fault->place.column,
                  fault->text);
}

static void add_cases(struct buffer *out, struct case_reader *reader, struct stream *stream,
                      bool shows_cells) {
    struct buffer cases = {0};
    for (enum row_status status = ROW_READ; status == ROW_READ || status == ROW_BAD;) {
        const struct problem *problem = reader->problem;
        struct buffer cells = {0};
        struct error error;
        size_t count;
        cases.size = 0;
        status = case_reader_read(reader, &cases, 7, &count, shows_cells ? &cells : NULL, &error);
        problem->solve(cases.data, count, fastest_kernel());
        struct span rest = buffer_span(&cells);
        for (size_t i = 0; i < count; i++) {
            add_cells(out, problem, case_at(problem, cases.data, i));
            buffer_puts(out, shows_cells ? " " : "");
            buffer_add(out, span_cut(&rest, '\n'));
            buffer_putc(out, '\n');
        }
        if (status == ROW_BROKEN)
            stream_blame_damage(stream, &error);
        if (status == ROW_BAD || status == ROW_BROKEN)
            add_fault(out, &error);
        buffer_free(&cells);
    }
    buffer_free(&cases);
}

/* Plain text skips the sniffing of archives, which would fill the window whatever the step. */
static bool open_text(struct stream *stream, struct span bytes, size_t step, struct io *io,
                      struct error *error) {
    if (span_starts_with(bytes, "\x1F\x8B"))
        return stream_start_text(stream, trickle_open(bytes, step), 0, &(struct opener){io, NULL},
                                 error);
    stream_start(stream, trickle_open(bytes, step), 0, false);
    return stream_decode(stream, error);
}

struct buffer transcript_of(struct span bytes, struct reading reading) {
    static const atomic_bool never;
    struct io io = {.use_isal = reading.use_isal, .cancel = &never};
    struct stream stream = {0};
    struct case_reader reader = {0};
    struct buffer out = {0};
    struct error error;
    bool ok = open_text(&stream, bytes, reading.step, &io, &error) &&
              case_reader_open(&reader, stream_reader(&stream), &reading.choice,
                               reading.wants_legal, &error);
    if (ok && reading.step == 1) { /* detection has filled the window, so start again */
        stream_close(&stream);
        ok = open_text(&stream, bytes, reading.step, &io, &error);
    }
    if (ok && reading.is_exact) {
        struct scanner scanner = scanner_over(stream_reader(&stream));
        uint64_t count = 0;
        ok = reader.problem->validate(&scanner, &count, &error);
    } else if (ok) {
        add_cases(&out, &reader, &stream, reading.shows_cells);
    }
    if (!ok)
        add_fault(&out, &error);
    case_reader_close(&reader);
    stream_close(&stream);
    return out;
}

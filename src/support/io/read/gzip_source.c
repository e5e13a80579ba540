/*
 * zlib reads every member's header, so that both inflaters accept the same streams, and because
 * ISA-L misreads a header that is split between two reads. The body goes to whichever was chosen.
 */
#include "support/io/read/sniff.h"

#define ZLIB_CONST
#include <zlib.h>

#include "support/io/isal.h"

enum { GZIP_WINDOW_BITS = 16 + MAX_WBITS, ZLIB_AT_BLOCK_START = 128 };

struct gzip_source {
    struct source source;
    struct reader *in;
    const char *what; /* for messages */
    bool is_bare;
    z_stream zlib;
    struct inflate_state *isal; /* NULL to use zlib alone */
    enum { BETWEEN_MEMBERS, IN_HEADER, IN_BODY, AT_END } stage;
    struct error error; /* held back until the bytes before it are delivered */
};

static enum inflation zlib_step(struct gzip_source *gzip, char **out, size_t room, int flush) {
    z_stream *zlib = &gzip->zlib;
    zlib->next_in = (const Bytef *)gzip->in->next;
    zlib->avail_in = (uInt)(gzip->in->end - gzip->in->next);
    zlib->next_out = (Bytef *)*out;
    zlib->avail_out = (uInt)room;
    int status = inflate(zlib, flush);
    gzip->in->next = (const char *)zlib->next_in;
    *out = (char *)zlib->next_out;
    switch (status) {
    case Z_OK:
    case Z_BUF_ERROR:
        return INFLATE_GOING;
    case Z_STREAM_END:
        return INFLATE_ENDED;
    case Z_MEM_ERROR:
        out_of_memory();
    default:
        return zlib->msg && strstr(zlib->msg, " check") ? INFLATE_MISMATCH : INFLATE_DAMAGED;
    }
}

static enum inflation step(struct gzip_source *gzip, char **out, size_t room) {
#ifdef HAVE_ISAL
    if (gzip->isal && gzip->stage == IN_BODY)
        return isal_inflater_step(gzip->isal, gzip->in, out, room);
    if (gzip->isal) {
        enum inflation result = zlib_step(gzip, out, room, Z_BLOCK);
        if (gzip->zlib.data_type & ZLIB_AT_BLOCK_START) {
            isal_inflater_start(gzip->isal, true);
            gzip->stage = IN_BODY;
        }
        return result;
    }
#endif
    return zlib_step(gzip, out, room, Z_NO_FLUSH);
}

static bool inflate_some(struct gzip_source *gzip, char **out, size_t room) {
    /* ISA-L builds a slower table for a final block if it has at most 4 KiB of input in hand. */
    bool has_input = reader_want_plenty(gzip->in) > 0;
    const char *start = *out;
    switch (step(gzip, out, room)) {
    case INFLATE_GOING:
        return has_input || *out != start ||
               (reader_check(gzip->in, &gzip->error) &&
                FAULT(&gzip->error, "found the %s stream cut short, expected the rest of it",
                      gzip->what));
    case INFLATE_ENDED:
        gzip->stage = BETWEEN_MEMBERS;
        return true;
    case INFLATE_MISMATCH:
        return FAULT(&gzip->error, "found damaged gzip data, expected it to match its checksum");
    default:
        return FAULT(&gzip->error, "found damaged %s data, expected a deflate stream", gzip->what);
    }
}

/* Another member may follow, or zero bytes, with which tape drives and tar pad a file. */
static bool find_member(struct gzip_source *gzip) {
    struct reader *in = gzip->in;
    if (!gzip->is_bare && span_starts_with(reader_peek(in, 2), GZIP_MAGIC)) {
        gzip->stage = IN_HEADER;
        return inflateReset(&gzip->zlib) == Z_OK || FATAL(&gzip->error, "cannot reset zlib");
    }
    for (; reader_want(in, 1) > 0; in->next++)
        if (*in->next != 0)
            return FAULT(&gzip->error, "found junk after the %s stream, expected the end",
                         gzip->what);
    gzip->stage = AT_END;
    return reader_check(in, &gzip->error);
}

static ssize_t gzip_read(struct source *source, char *out, size_t size, struct error *error) {
    struct gzip_source *gzip = (struct gzip_source *)source;
    char *next = out;
    while (gzip->stage != AT_END && next < out + size) {
        /* A pipe may take its time: deliver what there is before waiting for it. */
        if (next > out && gzip->in->next == gzip->in->end)
            break;
        bool ok = gzip->stage == BETWEEN_MEMBERS
                      ? find_member(gzip)
                      : inflate_some(gzip, &next, (size_t)(out + size - next));
        if (!ok)
            gzip->stage = AT_END;
    }
    if (next > out || gzip->error.kind == ERROR_NONE)
        return next - out;
    *error = gzip->error;
    return -1;
}

static void gzip_close(struct source *source) {
    struct gzip_source *gzip = (struct gzip_source *)source;
    (void)inflateEnd(&gzip->zlib);
    free(gzip->isal);
    free(gzip);
}

static struct source *open_source(struct reader *in, bool is_bare, bool use_isal) {
    struct gzip_source *gzip = allocate_raw(sizeof *gzip);
    *gzip = (struct gzip_source){{gzip_read, gzip_close}, in, .is_bare = is_bare};
    gzip->what = is_bare ? "zip" : "gzip";
    gzip->stage = is_bare ? IN_BODY : BETWEEN_MEMBERS;
#ifdef HAVE_ISAL
    gzip->isal = use_isal ? isal_inflater_new() : NULL;
    if (use_isal && is_bare) {
        isal_inflater_start(gzip->isal, false);
        return &gzip->source;
    }
#else
    (void)use_isal;
#endif
    if (inflateInit2(&gzip->zlib, is_bare ? -MAX_WBITS : GZIP_WINDOW_BITS) != Z_OK)
        out_of_memory();
    return &gzip->source;
}

struct source *gzip_source_open(struct reader *in, bool use_isal) {
    return open_source(in, false, use_isal);
}

struct source *deflate_source_open(struct reader *in, bool use_isal) {
    return open_source(in, true, use_isal);
}

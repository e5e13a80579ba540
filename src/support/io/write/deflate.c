#include "support/io/write/deflate.h"

#define ZLIB_CONST
#include <zlib.h>

#include "support/io/isal.h"

enum { RAW_WINDOW_BITS = -MAX_WBITS, MEMORY_LEVEL = 8, FLUSH_MARKER_ROOM = 16 };

static void zlib_deflate_blocks(struct span plain, struct buffer *out) {
    z_stream zlib = {.next_in = (const Bytef *)plain.data, .avail_in = (uInt)plain.size};
    if (deflateInit2(&zlib, Z_BEST_SPEED, Z_DEFLATED, RAW_WINDOW_BITS, MEMORY_LEVEL,
                     Z_DEFAULT_STRATEGY) != Z_OK)
        out_of_memory();
    zlib.avail_out = (uInt)deflateBound(&zlib, plain.size) + FLUSH_MARKER_ROOM;
    zlib.next_out = (Bytef *)buffer_reserve(out, zlib.avail_out);
    if (deflate(&zlib, Z_SYNC_FLUSH) != Z_OK || zlib.avail_out == 0)
        out_of_memory();
    buffer_commit(out, (char *)zlib.next_out);
    (void)deflateEnd(&zlib); /* it reports the missing last block, which is intended */
}

void deflate_chunk(enum deflater deflater, struct span plain, struct deflated *chunk) {
    chunk->bytes.size = 0;
    chunk->plain = (struct gzip_totals){.size = plain.size};
    if (plain.size == 0 || deflater == DEFLATE_NONE)
        return;
    chunk->plain.crc = crc_more(0, plain);
#ifdef HAVE_ISAL
    if (deflater == DEFLATE_ISAL) {
        isal_deflate_blocks(plain, &chunk->bytes);
        return;
    }
#endif
    zlib_deflate_blocks(plain, &chunk->bytes);
}

uint32_t crc_more(uint32_t crc, struct span bytes) {
#ifdef HAVE_ISAL
    return isal_crc(crc, bytes);
#else
    return (uint32_t)crc32_z(crc, (const Bytef *)bytes.data, bytes.size);
#endif
}

struct span deflate_last_block(void) {
    return (struct span){"\x03\0", 2}; /* it is empty */
}

struct span gzip_header(void) {
    /* Deflate, no flags, no time, written on Unix. */
    static const char header[] = "\x1F\x8B\x08\0\0\0\0\0\0\x03";
    return (struct span){header, sizeof header - 1};
}

void gzip_count(struct gzip_totals *totals, const struct deflated *chunk) {
    totals->crc = totals->size == 0 ? chunk->plain.crc
                                    : (uint32_t)crc32_combine(totals->crc, chunk->plain.crc,
                                                              (z_off_t)chunk->plain.size);
    totals->size += chunk->plain.size;
}

void gzip_add_trailer(struct buffer *out, struct gzip_totals totals) {
    buffer_add(out, deflate_last_block());
    uint64_t crc_then_size = totals.crc | totals.size << 32;
    for (int shift = 0; shift < 64; shift += 8)
        buffer_putc(out, (char)(crc_then_size >> shift));
}

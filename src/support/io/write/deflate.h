/* One gzip member made of chunks that are compressed apart, so that threads can share the work. */
#ifndef SUPPORT_IO_WRITE_DEFLATE_H
#define SUPPORT_IO_WRITE_DEFLATE_H

#include "support/base/buffer.h"

/* zlib gives the same bytes everywhere; ISA-L is faster, but its bytes depend on the processor. */
enum deflater { DEFLATE_NONE, DEFLATE_ZLIB, DEFLATE_ISAL };

#ifdef HAVE_ISAL
#define FASTEST_DEFLATER DEFLATE_ISAL
#else
#define FASTEST_DEFLATER DEFLATE_ZLIB
#endif

struct gzip_totals {
    uint32_t crc;
    uint64_t size;
};

struct deflated {
    struct buffer bytes;
    struct gzip_totals plain;
};

/* Replaces the contents of `chunk`. Any thread may call it. */
void deflate_chunk(enum deflater deflater, struct span plain, struct deflated *chunk);

/* Goes on with the CRC-32 of gzip and zip, which starts at 0. */
uint32_t crc_more(uint32_t crc, struct span bytes);

/* What ends a deflate stream that is made of chunks. */
struct span deflate_last_block(void);

struct span gzip_header(void);
void gzip_count(struct gzip_totals *totals, const struct deflated *chunk);
void gzip_add_trailer(struct buffer *out, struct gzip_totals totals);

#endif

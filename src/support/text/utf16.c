#include "support/text/utf16.h"

#include <iconv.h>

#include "support/base/utf8.h"
#include "support/text/byte_masks.h"

enum { UNIT_SIZE = 2, STEP_SIZE = 2 * BLOCK_SIZE };

static const char *const boms[] = {"\xFF\xFE", "\xFE\xFF"}; /* little-endian, big-endian */

struct utf16_source {
    struct source source;
    struct reader *in;
    bool is_big_endian;
    iconv_t converters[2]; /* in the order of `boms` */
};

bool starts_with_utf16_bom(struct reader *reader) {
    struct span start = reader_peek(reader, UNIT_SIZE);
    return span_starts_with(start, boms[0]) || span_starts_with(start, boms[1]);
}

/* Converts a few characters with iconv, and returns their end. Each BOM sets the byte order, since
 * files may have been joined. */
static char *convert(struct utf16_source *self, char *out, const char *end) {
    struct reader *in = self->in;
    struct span text = reader_peek(in, UNIT_SIZE * (size_t)2); /* a whole surrogate pair */
    self->is_big_endian ^= span_starts_with(text, boms[!self->is_big_endian]);
    size_t size = 0;
    while (size < STEP_SIZE && size + UNIT_SIZE <= text.size &&
           memcmp(text.data + size, boms[!self->is_big_endian], UNIT_SIZE) != 0)
        size += UNIT_SIZE;
    char *next = (char *)text.data;
    (void)iconv(self->converters[self->is_big_endian], &next, &size, &out,
                &(size_t){(size_t)(end - out)});
    bool is_character = next > text.data;
    in->next = is_character ? next : text.data + smaller(text.size, UNIT_SIZE);
    return is_character ? out : utf8_encode(REPLACEMENT_CHARACTER, out);
}

/* The fast path, many times as fast as iconv: copies blocks of ASCII for as long as they come and
 * fit, and returns their end. */
static char *copy_ascii(const struct utf16_source *self, char *out, const char *end) {
    typedef uint16_t units __attribute__((vector_size(2 * BLOCK_SIZE)));
    typedef uint64_t words __attribute__((vector_size(2 * BLOCK_SIZE)));
    struct reader *in = self->in;
    const char *next = in->next;
    int shift = self->is_big_endian == (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__) ? 0 : 8;
    const uint64_t beyond_ascii = ~(UINT64_C(0x007F007F007F007F) << shift);
    size_t blocks = smaller((size_t)(in->end - next) / 2, (size_t)(end - out)) / BLOCK_SIZE;
    for (units block; blocks > 0; blocks--, next += sizeof block, out += BLOCK_SIZE) {
        memcpy(&block, next, sizeof block);
        words all = (words)block;
        if ((all[0] | all[1] | all[2] | all[3]) & beyond_ascii)
            break;
        byte_block ascii = __builtin_convertvector(block >> shift, byte_block);
        memcpy(out, &ascii, sizeof ascii);
    }
    in->next = next;
    return out;
}

/* A reader always offers far more room than one character needs. */
static ssize_t utf16_read(struct source *source, char *out, size_t size, struct error *error) {
    struct utf16_source *self = (struct utf16_source *)source;
    if (reader_want(self->in, 2) < 2 && !reader_check(self->in, error))
        return -1;
    char *next = out;
    if (self->in->next == self->in->end)
        return 0;
    do
        next = copy_ascii(self, convert(self, next, out + size), out + size);
    while (self->in->end - self->in->next >= 2 && out + size - next >= UTF8_LONGEST);
    return next - out;
}

static bool is_open(iconv_t converter) {
    return (intptr_t)converter != -1;
}

static void utf16_close(struct source *source) {
    struct utf16_source *self = (struct utf16_source *)source;
    for (size_t i = 0; i < COUNT_OF(self->converters); i++)
        if (is_open(self->converters[i]))
            (void)iconv_close(self->converters[i]);
    free(self);
}

struct source *utf16_source_open(struct reader *in, struct error *error) {
    struct utf16_source *self = allocate_raw(sizeof *self);
    *self = (struct utf16_source){
        {utf16_read, utf16_close},
        in,
        .converters = {iconv_open("UTF-8", "UTF-16LE"), iconv_open("UTF-8", "UTF-16BE")}};
    if (is_open(self->converters[0]) && is_open(self->converters[1]))
        return &self->source;
    SYSTEM_FATAL(error, "cannot load iconv's converter from UTF-16");
    utf16_close(&self->source);
    return NULL;
}

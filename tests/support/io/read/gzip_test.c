#define ZLIB_CONST
#include <zlib.h>

#include "harness/reading.h"
#include "harness/test.h"
#include "support/base/random.h"
#include "support/io/isal.h"
#include "support/io/read/sniff.h"
#include "support/io/write/deflate.h"

#define FOR_EACH_INFLATER() for (int use_isal = 0; use_isal <= (int)ISAL_IS_BUILT_IN; use_isal++)

static const char sample[] =
    "3\n0\n12..\n....\n....\n....\n1\n112.\n....\n.3..\n....\n16\n1111\n....\n....\n...4\n";

/* With every optional field of the header, as BGZF and `gzip -N` use them. */
static void add_member(struct buffer *out, struct span text, int level) {
    z_stream zlib = {.next_in = (const Bytef *)text.data, .avail_in = (uInt)text.size};
    gz_header header = {.extra = (Bytef *)"BC\2\0..",
                        .extra_len = 6,
                        .name = (Bytef *)"a.in",
                        .comment = (Bytef *)"a comment",
                        .hcrc = level == 9};
    deflateInit2(&zlib, level, Z_DEFLATED, 16 + MAX_WBITS, 8, Z_DEFAULT_STRATEGY);
    deflateSetHeader(&zlib, &header);
    zlib.avail_out = (uInt)text.size * 2 + 200;
    zlib.next_out = (Bytef *)buffer_reserve(out, zlib.avail_out);
    EXPECT_EQUAL(deflate(&zlib, Z_FINISH), Z_STREAM_END);
    buffer_commit(out, (char *)zlib.next_out);
    deflateEnd(&zlib);
}

static bool inflate_all(struct span bytes, size_t step, bool use_isal, struct buffer *out,
                        struct error *error) {
    struct reader in;
    struct reader plain;
    reader_open(&in, trickle_open(bytes, step), false);
    reader_open(&plain, gzip_source_open(&in, use_isal), false);
    out->size = 0;
    for (struct span piece; (piece = reader_take(&plain)).size > 0;)
        buffer_add(out, piece);
    bool ok = reader_check(&plain, error);
    reader_close(&plain);
    reader_close(&in);
    return ok;
}

static struct buffer random_text(size_t size) {
    struct random random = {size};
    struct buffer text = {0};
    while (text.size < size)
        buffer_putc(&text, "1234.\n"[random_below(&random, 6)]);
    return text;
}

TEST(gzip, reads_members_of_every_kind_wherever_the_reads_split) {
    static const size_t steps[] = {1, 2, 7, 4096, WHOLE};
    struct buffer text = random_text(300000);
    struct buffer packed = {0};
    struct buffer out = {0};
    struct error error;
    add_member(&packed, (struct span){text.data, 10}, 9);
    add_member(&packed, span_of(""), 6);
    add_member(&packed, (struct span){text.data + 10, 70000}, 0);
    add_member(&packed, span_after(buffer_span(&text), 70010), 1);
    add_member(&packed, span_of(""), 6);
    buffer_push(&packed, 100);
    FOR_EACH_INFLATER ()
        for (size_t i = 0; i < COUNT_OF(steps); i++) {
            EXPECT(inflate_all(buffer_span(&packed), steps[i], use_isal, &out, &error));
            EXPECT(span_equals(buffer_span(&out), buffer_span(&text)));
        }
    buffer_free(&text);
    buffer_free(&packed);
    buffer_free(&out);
}

TEST(gzip, faults_when_cut_at_any_byte) {
    struct buffer packed = {0};
    struct buffer out = {0};
    struct error error;
    add_member(&packed, span_of(sample), 6);
    FOR_EACH_INFLATER ()
        for (size_t size = 2; size < packed.size; size++) {
            EXPECT(!inflate_all((struct span){packed.data, size}, WHOLE, use_isal, &out, &error));
            EXPECT_PART(error.text, "cut short");
            EXPECT(span_starts_with(span_of(sample), buffer_text(&out)));
        }
    buffer_free(&packed);
    buffer_free(&out);
}

TEST(gzip, a_flipped_bit_is_a_fault_or_changes_nothing) {
    struct buffer packed = {0};
    struct buffer out = {0};
    struct error error;
    add_member(&packed, (struct span){sample, 30}, 6);
    add_member(&packed, span_of(sample + 30), 9);
    for (size_t bit = 16; bit < 8 * packed.size; bit++) {
        bool is_whole[2];
        ((uint8_t *)packed.data)[bit / 8] ^= (uint8_t)(1 << bit % 8);
        FOR_EACH_INFLATER () {
            is_whole[use_isal] = inflate_all(buffer_span(&packed), WHOLE, use_isal, &out, &error);
            if (is_whole[use_isal])
                EXPECT_TEXT(buffer_text(&out), sample);
            EXPECT_EQUAL(is_whole[use_isal], is_whole[0]);
        }
        ((uint8_t *)packed.data)[bit / 8] ^= (uint8_t)(1 << bit % 8);
    }
    buffer_free(&packed);
    buffer_free(&out);
}

TEST(gzip, junk_after_the_stream_is_a_fault_and_the_text_is_kept) {
    const struct span endings[] = {BYTES("x"), BYTES("\0\0x"), BYTES("\x1F"), BYTES("\n")};
    struct buffer out = {0};
    struct error error;
    FOR_EACH_INFLATER ()
        for (size_t i = 0; i < COUNT_OF(endings); i++) {
            struct buffer packed = {0};
            add_member(&packed, span_of(sample), 6);
            buffer_add(&packed, endings[i]);
            EXPECT(!inflate_all(buffer_span(&packed), WHOLE, use_isal, &out, &error));
            EXPECT_PART(error.text, "junk after");
            EXPECT_TEXT(buffer_text(&out), sample);
            buffer_free(&packed);
        }
    buffer_free(&out);
}

TEST(gzip, half_a_token_before_a_cut_is_no_case) {
    struct buffer packed = {0};
    add_member(&packed, span_of("1 0 1234 .... .... ....5"), 0);
    packed.size -= 9;
    struct buffer found = transcript_of(buffer_span(&packed), (struct reading){.step = WHOLE});
    EXPECT_TEXT(buffer_text(&found),
                "1:24: found the gzip stream cut short, expected the rest of it\n");
    buffer_free(&found);
    buffer_free(&packed);
}

TEST(gzip, chunks_compressed_apart_make_one_stream) {
    struct buffer text = random_text(500000);
    for (size_t i = 100000; i < 300000; i++) /* nothing can compress this part */
        text.data[i] = (char)hash_mix(i);
    FOR_EACH_INFLATER () {
        struct buffer packed = {0};
        struct buffer out = {0};
        struct deflated chunk = {0};
        struct gzip_totals totals = {0};
        struct error error;
        buffer_add(&packed, gzip_header());
        for (size_t done = 0, size = 0; done < text.size;
             done += size, size = smaller(size * 3 + 1, text.size - done)) {
            deflate_chunk(use_isal ? DEFLATE_ISAL : DEFLATE_ZLIB,
                          (struct span){text.data + done, size}, &chunk);
            gzip_count(&totals, &chunk);
            buffer_add(&packed, buffer_span(&chunk.bytes));
        }
        gzip_add_trailer(&packed, totals);
        EXPECT(inflate_all(buffer_span(&packed), WHOLE, false, &out, &error));
        EXPECT(span_equals(buffer_span(&out), buffer_span(&text)));
        buffer_free(&packed);
        buffer_free(&out);
        buffer_free(&chunk.bytes);
    }
    buffer_free(&text);
}

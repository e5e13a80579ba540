#include "harness/expect_reading.h"
#include "support/text/utf16.h"

#define EXPECT_DECODED(literal, expected)                                                          \
    expect_decoded((struct span){literal, sizeof(literal) - 1}, expected)
#define BOM "\xEF\xBB\xBF"
#define REPLACED "\xEF\xBF\xBD"

/* Wherever the reads split it, and wherever it stands among the blocks of the fast path. */
static void expect_decoded(struct span utf16, const char *expected) {
    for (size_t spaces = 0; spaces < 40; spaces++) {
        struct buffer bytes = repeated("\xFF\xFE", "", 0, "");
        for (size_t i = 0; i < spaces; i++)
            buffer_append(&bytes, " ", 2);
        buffer_add(&bytes, utf16);
        struct buffer whole = repeated(BOM, " ", spaces, expected);
        for (size_t step = 1; step < 1000; step *= 3) {
            struct reader in;
            struct reader out;
            struct buffer found = {0};
            reader_open(&in, trickle_open(buffer_span(&bytes), step), false);
            reader_open(&out, utf16_source_open(&in, &(struct error){0}), false);
            while (reader_want(&out, 1) > 0)
                buffer_add(&found, reader_take(&out));
            EXPECT_TEXT(buffer_text(&found), buffer_text(&whole));
            reader_close(&out);
            reader_close(&in);
            buffer_free(&found);
        }
        buffer_free(&bytes);
        buffer_free(&whole);
    }
}

TEST(utf16, decodes_pairs_and_joined_files_and_replaces_what_is_no_character) {
    EXPECT_DECODED("\xE9\0\x3D\xD8\x00\xDEz\0", "\xC3\xA9\xF0\x9F\x98\x80z");
    EXPECT_DECODED("x\0\xFE\xFF\0y\xFF\xFEz\0", "x" BOM "y" BOM "z");
    EXPECT_DECODED("\x3D\xD8z\0\x00\xDE\x3D\xD8", REPLACED "z" REPLACED REPLACED);
    EXPECT_DECODED("z\0z", "z" REPLACED);
}

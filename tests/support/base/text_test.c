#include "harness/test.h"
#include "support/base/names.h"
#include "support/base/path.h"
#include "support/base/random.h"
#include "support/base/utf8.h"

TEST(span, orders_names_naturally) {
    static const char *const ordered[] = {
        "",  "02", "2",   "2a",   "10", "99999999999999999999998", "99999999999999999999999",
        "a", "a2", "a10", "a10b", "b"};
    for (size_t i = 0; i < COUNT_OF(ordered); i++)
        for (size_t j = 0; j < COUNT_OF(ordered); j++) {
            int order = natural_compare(ordered[i], ordered[j]);
            EXPECT_EQUAL((order > 0) - (order < 0), (i > j) - (i < j));
        }
}

TEST(span, reads_numbers_up_to_64_bits) {
    uint64_t number;
    EXPECT(span_to_number(span_of("18446744073709551615"), &number) && number == UINT64_MAX);
    static const char *const refused[] = {"18446744073709551616", "", "-1", "+1", "1 ", "1e3"};
    for (size_t i = 0; i < COUNT_OF(refused); i++)
        EXPECT(!span_to_number(span_of(refused[i]), &number));
}

TEST(utf8, round_trips_every_character_and_refuses_surrogates) {
    for (uint32_t character = 0; character <= 0x10FFFF; character++) {
        char bytes[UTF8_LONGEST];
        uint32_t decoded = 0;
        struct span text = span_between(bytes, utf8_encode(character, bytes));
        size_t size = utf8_decode(text, &decoded);
        bool is_surrogate = character >= 0xD800 && character <= 0xDFFF;
        if (!EXPECT(is_surrogate ? size == 0 : size == text.size && decoded == character))
            return;
    }
    uint32_t ignored;
    EXPECT_EQUAL(utf8_decode(span_of("\xC0\xAF"), &ignored), 0);
}

TEST(error, never_cuts_a_character_in_half) {
    struct buffer name = {0};
    for (int lead = 0; lead < 3; lead++) {
        name.size = 0;
        buffer_printf(&name, "%*s", lead, "");
        for (int i = 0; i < 300; i++)
            buffer_puts(&name, "\xE2\x82\xAC");
        struct error error;
        FAULT(&error, "%s", buffer_text(&name));
        EXPECT_EQUAL((strlen(error.text) - (size_t)lead) % 3, 0);
    }
    buffer_free(&name);
}

TEST(error, running_out_is_never_the_fault_of_the_data) {
    struct error error;
    errno = EMFILE;
    SYSTEM_FAULT(&error, "cannot open");
    EXPECT_EQUAL(error.kind, ERROR_FATAL);
    errno = EACCES;
    SYSTEM_FAULT(&error, "cannot open");
    EXPECT_EQUAL(error.kind, ERROR_FAULT);
}

TEST(path, resolving_never_leaves_the_root) {
    static const struct {
        const char *path;
        const char *resolved;
        bool stays_inside;
    } rows[] = {{"a/./b//c", "a/b/c", true}, {"a/b/../c", "a/c", true},
                {"/etc/x", "etc/x", true},   {"../x", "x", false},
                {"a/../../x", "x", false},   {"..a/b..", "..a/b..", true}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        struct buffer out = {0};
        EXPECT_EQUAL(path_add_resolved(&out, span_of(rows[i].path)), rows[i].stays_inside);
        EXPECT_TEXT(buffer_text(&out), rows[i].resolved);
        buffer_free(&out);
    }
}

TEST(names, numbers_each_name_once) {
    struct names names = {0};
    for (size_t round = 0; round < 2; round++)
        for (size_t i = 0; i < 5000; i++)
            EXPECT_EQUAL(names_add(&names, (struct span){(const char *)&i, sizeof i}), i);
    EXPECT_EQUAL(names_find(&names, span_of("other")), NOT_FOUND);
    names_free(&names);
}

/* The published first outputs of SplitMix64 from the seed 1234567, and FNV-1a of "a". */
TEST(hash, has_the_published_values) {
    struct random random = {1234567};
    EXPECT(random_next(&random) == UINT64_C(6457827717110365317));
    EXPECT(random_next(&random) == UINT64_C(3203168211198807973));
    EXPECT(hash_name(span_of("a")) == hash_mix(UINT64_C(0xAF63DC4C8601EC8C)));
}

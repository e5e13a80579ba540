#include "harness/reading.h"
#include "harness/test.h"
#include "support/text/document.h"
#include "support/text/escape.h"
#include "support/text/prose.h"

TEST(csv_writer, quotes_only_where_needed_and_disarms_formulas) {
    static const char *const rows[][3] = {
        {"a b.in", "a b.in", "a b.in"},
        {"a,b", "\"a,b\"", "\"a,b\""},
        {"say \"x\"", "\"say \"\"x\"\"\"", "\"say \"\"x\"\"\""},
        {"two\nlines", "\"two\nlines\"", "\"two\nlines\""},
        {"=1+1", "./=1+1", "'=1+1"},
        {"-a,b", "\"./-a,b\"", "\"'-a,b\""},
        {"+1", "./+1", "'+1"},
        {"@x", "./@x", "'@x"},
        {"\tx", "./\tx", "'\tx"},
        {"\rx", "\"./\rx\"", "\"'\rx\""},
        {"", "", ""},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        struct buffer name = {0};
        struct buffer text = {0};
        add_name_cell(&name, span_of(rows[i][0]));
        add_text_cell(&text, span_of(rows[i][0]));
        EXPECT_TEXT(buffer_text(&name), rows[i][1]);
        EXPECT_TEXT(buffer_text(&text), rows[i][2]);
        buffer_free(&name);
        buffer_free(&text);
    }
}

TEST(escape, leaves_only_text) {
    static const char *const expected[] = {
        [ESCAPE_INVALID] = "<\"\xC3\xA9&\x1B\n\\xFF\xEF\xBF\xBE",
        [ESCAPE_CONTROLS] = "<\"\xC3\xA9&\\x1B\\x0A\\xFF\\xEF\\xBF\\xBE",
        [ESCAPE_LINES] = "<\"\xC3\xA9&\\x1B\n\\xFF\\xEF\\xBF\\xBE",
        [ESCAPE_MARKUP] = "&lt;&quot;\xC3\xA9&amp;\\x1B\\x0A\\xFF\\xEF\\xBF\\xBE",
    };
    for (enum escape escape = 0; escape < COUNT_OF(expected); escape++) {
        struct buffer out = {0};
        add_escaped(&out, BYTES("<\"\xC3\xA9&\x1B\n\xFF\xEF\xBF\xBE"), escape);
        EXPECT_TEXT(buffer_text(&out), expected[escape]);
        buffer_free(&out);
    }
}

TEST(escape, shortens_a_quotation_between_characters) {
    struct buffer text = {0};
    for (int i = 0; i < 100; i++)
        buffer_puts(&text, "\xE2\x82\xAC");
    struct phrase phrase = quote(buffer_span(&text));
    EXPECT_EQUAL((strlen(phrase.text) - strlen("''...")) % 3, 0);
    EXPECT_PART(phrase.text, "\xAC'...");
    buffer_free(&text);
}

TEST(document, writes_any_bytes_as_json) {
    struct document json = {0};
    struct buffer out = {0};
    document_open_array(&json, "names");
    document_text(&json, NULL, "a\"\n\xFF");
    document_close(&json);
    document_finish(&json, &out);
    EXPECT_TEXT(buffer_text(&out), "{\n  \"names\": [\n    \"a\\\"\\n\\\\xFF\"\n  ]\n}\n");
    buffer_free(&out);
}

TEST(prose, groups_digits) {
    EXPECT_TEXT(grouped(999).text, "999");
    EXPECT_TEXT(grouped(1000).text, "1,000");
    EXPECT_TEXT(grouped(UINT64_MAX).text, "18,446,744,073,709,551,615");
}

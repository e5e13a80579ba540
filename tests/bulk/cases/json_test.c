#include <jansson.h>

#include "bulk/cases/table.h"
#include "harness/expect_reading.h"
#include "support/base/random.h"

#define ROW_P "{\"puzzle\": \"" P "\"}"
#define ROW_Q "{\"puzzle\": \"" Q "\"}"
#define OPEN_P "{\"puzzle\": \"" P "\", "
#define PLAIN ((struct reading){0})

TEST(json, reads_rows_however_they_are_held) {
    EXPECT_READ("[" ROW_P "," ROW_Q "]", READ_P READ_Q);
    EXPECT_READ("[\r\n\t{\r\"puzzle\"\n:\n\"" P "\"\n}\n,{},\n" ROW_Q "\n]\n", READ_P READ_Q);
    EXPECT_READ("{\"puzzles\": [\n" ROW_P ",\n" ROW_Q "\n]}", READ_P READ_Q);
    EXPECT_READ("{\"puzzles\": [" ROW_P "]}", READ_P);
    EXPECT_READ("{\"by\": [{\"name\": 1}], \"set\": {\"n\": [2], \"a\": [" ROW_P
                "]}, \"b\": [" ROW_Q "]}",
                READ_P);
    EXPECT_READ("{\n\"puzzle\": \"" P "\"\n}\n{\n\"puzzle\": \"" Q "\"\n}\n", READ_P READ_Q);
    EXPECT_READ("[" ROW_P "]\xEF\xBB\xBF{\"a\": [" ROW_Q "]}\x1A", READ_P READ_Q);
    EXPECT_READ("[{\"grid\": [\"Z1\", \"3F\"]}]", ",Z1|3F,Z13F|3FZ1|13FZ|FZ13\n");
    EXPECT_READ("```json\n[\n  // the first\n" ROW_P "\n# no more\n]\n```\n", READ_P);
    EXPECT_READ("```jsonl\n" ROW_P "\n // more\n" ROW_Q "\n```", READ_P READ_Q);
}

TEST(json, an_object_with_a_puzzle_key_is_a_row) {
    EXPECT_READ("{\"examples\": [" ROW_Q "], \"puzzle\": \"" P "\"}", READ_P);
    EXPECT_READ("{\n\"examples\": [\n" ROW_Q "\n],\n\"puzzle\": \"" P "\"}", READ_P);
    struct buffer text = repeated("{\"examples\": [" ROW_Q "], \"x\": [", "1,", 600000,
                                  "1], \"puzzle\": \"" P "\"}");
    expect_whole_reading(&text, PLAIN,
                         READ_Q "1:1: found an object with the key 'puzzle', and so a row, of over "
                                "1 MiB, expected a shorter one (--records names an array of rows "
                                "in it)\n");
}

TEST(json, records_names_the_array) {
    EXPECT_READING("{\"grid\": 4, \"a\": [" ROW_P "], \"in\": {\"B\": [" ROW_Q "]}}", READ_Q,
                   .choice.records = "b");
    EXPECT_READING("[" ROW_P "]", READ_P, .choice.records = "b");
    EXPECT_READING(ROW_P "\n" ROW_Q "\n", READ_P READ_Q, .choice.records = "b");
    EXPECT_READING("{\"a\": [" ROW_P "]}",
                   "1:1: found no array named 'b', expected the one that --records names\n",
                   .choice.records = "b");
    struct buffer text =
        repeated("{\"a\": [", ROW_P ",", 200000, "{}], \"b\": [{\"grid\": \"Z1|3F\"}]}");
    expect_whole_reading(&text, (struct reading){.choice.records = "b"},
                         ",Z1|3F,Z13F|3FZ1|13FZ|FZ13\n");
}

TEST(json, names_the_place_and_the_cause_of_a_fault) {
    EXPECT_READ("{\"a\": [\n  {\"id\": 1},\n  7,\n  " ROW_P "], \"b\": [" ROW_Q "]}",
                "2:3: found no puzzle, expected a key named 'puzzle'\n"
                "3:3: found another value, expected a JSON object for each row\n" READ_P);
    EXPECT_READ("[" ROW_P ",\n {\"puzzle\" 1}, " ROW_Q "]", READ_P
                "2:12: found bad JSON: ':' expected near '1', expected a well-formed document\n");
    EXPECT_READ("{\"a\": [" ROW_P "]\n",
                READ_P "2:1: found bad JSON: '}' expected near end of file, expected a well-formed "
                       "document\n");
    EXPECT_READ("[" ROW_P "]\n{\"a\": 1}", READ_P
                "2:1: found JSON with no rows, expected objects with a key named 'puzzle'\n");
    EXPECT_READ("[]", "1:1: found '[]', expected an array of JSON objects with a column named "
                      "'puzzle' (--puzzle-column names another)\n");
}

TEST(json, allows_oddities_only_in_keys_that_it_ignores) {
    EXPECT_READ(OPEN_P
                "\"a\": NaN, \"a\": [-Infinity, 1e999], \"\\ud83d\\u0000\": \"\\udc00\xE9\"}",
                READ_P);
    EXPECT_READ(OPEN_P "\"answer\": NaN, \"answer\": 1}", READ_P);
    EXPECT_READ(OPEN_P "\"k\": NaN}\n" OPEN_P "\"k\": 0.96}\n" OPEN_P "\"puzzle\": \"" Q "\"}",
                "1:1: found 'NaN', expected k, a number from 0 to 999\n"
                "2:1: found '0.96', expected k, a number from 0 to 999\n"
                "3:39: found bad JSON: duplicate object key near '\"puzzle\"', expected a JSON "
                "object on each line\n");
    EXPECT_READING("{\"\\u0070uzzle\": \"12..\\n....\\/....\\t....\", \"id\": 1e30, \"k\": -0, "
                   "\"answer\": \"\\ud83d\\ude00\\ud83d\"}",
                   "0,12..|....|....|....,24 \xF0\x9F\x98\x80\xEF\xBF\xBD\n", .shows_cells = true);
}

TEST(json, has_exact_limits) {
    struct buffer closing = repeated("", "]", 2047, "}");
    struct buffer text = repeated(OPEN_P "\"x\": ", "[", 2047, buffer_text(&closing));
    expect_whole_reading(&text, PLAIN, READ_P);
    text = repeated(ROW_P "\n{\"x\": ", "[", 2048, buffer_text(&closing));
    expect_whole_reading(&text, PLAIN,
                         READ_P "2:2054: found bad JSON: maximum parsing depth reached near '[', "
                                "expected a JSON object on each line\n");
    buffer_free(&closing);

    text = repeated("{\"x\": \"", "x", 1 << 20, "\", \"rows\": [" ROW_P "]}");
    expect_whole_reading(
        &text, PLAIN, "1:6: found a row, a string or white space of over 1 MiB, expected less\n");
    text = repeated("[" ROW_P ", {\"x\": \"", "x", 1 << 20, "\"}]");
    expect_whole_reading(
        &text, PLAIN,
        READ_P "1:39: found a row, a string or white space of over 1 MiB, expected less\n");
    text = repeated(ROW_P "\n{\"k\":0", ",\"k\":0", 16384, "}");
    expect_whole_reading(
        &text, PLAIN,
        READ_P "2:98308: found over 16384 keys that name a column, expected each name once\n");
}

/* jansson reads the whole line here, and is the oracle for what is JSON and for where it is not. */
TEST(json, finds_the_mistakes_that_jansson_finds) {
    static const char row[] =
        OPEN_P "\"a\": [1, -2.5e+3, [true, null], {}], \"bc\": {\"d\": \"e\\n\\u00e9\"}}";
    static const char others[] = "{}[],:\"\\ \t0-.eu";
    struct random random = {9};
    for (int round = 0; round < 3000; round++) {
        char line[sizeof row];
        memcpy(line, row, sizeof row);
        size_t at = sizeof OPEN_P - 1 + random_below(&random, sizeof row - sizeof OPEN_P);
        line[at] = others[random_below(&random, sizeof others)];
        json_error_t trouble;
        json_t *value = json_loads(line, JSON_ALLOW_NUL, &trouble);
        struct buffer expected = repeated(READ_Q, READ_P, value != NULL, "");
        if (!value)
            buffer_printf(&expected,
                          "2:%d: found bad JSON: %s, expected a JSON object on each line\n",
                          trouble.position, trouble.text);
        struct buffer text = repeated(ROW_Q "\n", line, 1, "\n");
        expect_whole_reading(&text, PLAIN, buffer_text(&expected));
        buffer_free(&expected);
        json_decref(value);
    }
}

TEST(json, the_fast_path_reads_what_the_scanner_does) {
#define ROW                                                                                        \
    "{\"k\": 0, \"x\": [{\"y\": 1.5}], \"grid\": [[1,2],[\"3\",\"F\"]], \"answer\": \"a\\n\"}"
    const struct reading reading = {.shows_cells = true};
    struct buffer text = repeated("", OPEN_P "\"k\": 10, \"answer\": [2, null]}\r\n", 3, "");
    expect_fast_paths_agree(&text, reading, "\n \"\\0e]");
    text = repeated("[", ROW ",\n ", 4, "7, " ROW "]");
    expect_fast_paths_agree(&text, reading, "\n\"0,}");
}

TEST(json, rows_of_one_shape_take_the_fast_path) {
    struct buffer text = repeated("[", "\n {\"id\": 7, \"puzzle\": [1,\n2]},", 100, "{}]");
    struct reader reader;
    struct error error;
    struct format_choice choice = {0};
    reader_open_span(&reader, buffer_span(&text));
    struct json_reader json =
        json_reader_at(json_start_of(&reader, true), columns_in_json(&choice));
    for (uint64_t row = 1; row <= 50; row++) {
        EXPECT_EQUAL(json_reader_next(&json, &error), ROW_READ);
        EXPECT_EQUAL(json.has_same_keys, row > 2);
        EXPECT_EQUAL(json.place.line, 2 * row);
        EXPECT(span_equals(json.values.cells[0], span_of("1 2")));
    }
    json_reader_free(&json);
    buffer_free(&text);
}

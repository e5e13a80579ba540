#include "contest/programs/languages.h"

#include "harness/test.h"

static const char *name_for(const struct languages *languages, const char *file) {
    const struct language *language = language_of(languages, span_of(file), 0);
    return language ? language->name.data : "none";
}

TEST(languages, are_chosen_by_extension) {
    static const char *const expected[][2] = {
        {"a.c", "c"},       {"a.C", "c++"},     {"a.b.cpp", "c++"},     {"A.PAS", "pascal"},
        {"a.py", "python"}, {"a.java", "java"}, {"a.rs", "rust"},       {"a.go", "go"},
        {"a.c/b", "none"},  {"a.h", "none"},    {"a.js", "javascript"}, {"c", "none"}};
    struct languages languages = {0};
    struct error error;
    EXPECT(languages_add_built_in(&languages, &error));
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        EXPECT_TEXT(name_for(&languages, expected[i][0]), expected[i][1]);
    languages_free(&languages);
}

TEST(languages, those_of_the_user_replace_the_built_in_ones) {
    struct languages languages = {0};
    struct error error;
    EXPECT(languages_add_built_in(&languages, &error));
    EXPECT(languages_add(
        &languages,
        span_of("\xEF\xBB\xBF{\"pypy\": {\"extensions\": [\"py\"], \"run\": [\"pypy3\"]},"
                "\"C++\": {\"extensions\": [\".cpp\"], \"run\": [\"x\"]}}"),
        &error));
    EXPECT_TEXT(name_for(&languages, "a.py"), "pypy");
    EXPECT_TEXT(name_for(&languages, "a.py3"), "python");
    EXPECT_TEXT(name_for(&languages, "a.cpp"), "C++");
    EXPECT_TEXT(name_for(&languages, "a.cc"), "none");
    languages_free(&languages);
}

TEST(languages, a_variant_or_a_replacement_starts_as_quickly_as_its_original) {
    struct languages languages = {0};
    struct error error;
    EXPECT(languages_add_built_in(&languages, &error));
    EXPECT(language_named(&languages, "c++ in ICPC")->starts_quickly);
    EXPECT(!language_named(&languages, "pypy")->starts_quickly);
    EXPECT(languages_add(&languages,
                         span_of("{\"c\": {\"extensions\": [\".c\"], \"run\": [\"x\"]}}"), &error));
    EXPECT(language_named(&languages, "c")->starts_quickly);
    languages_free(&languages);
}

TEST(languages, a_user_cannot_set_the_keys_of_the_built_in_table) {
    struct languages languages = {0};
    struct error error;
    EXPECT(languages_add_built_in(&languages, &error));
    EXPECT(!languages_add(&languages, span_of("{\"x\": {\"lists_headers\": 1}}"), &error));
    EXPECT(span_starts_with(span_of(error.text), "found the key 'lists_headers'"));
    EXPECT(span_ends_with_any_case(span_of(error.text), "runtime_mib or accepts_with"));
    languages_free(&languages);
}

TEST(languages, only_the_known_placeholders_are_filled_in) {
    struct buffer values[PLACEHOLDERS] = {0};
    struct buffer out = {0};
    buffer_puts(&values[PLACEHOLDER_SOURCE], "{main}.c");
    add_filled_in(&out, span_of("-Xmx{memory_mib}m {source} ${x} {source"), values,
                  &(struct limits){.memory_kib = 256 << 10});
    EXPECT_TEXT(buffer_text(&out), "-Xmx256m {main}.c ${x} {source");
    buffer_free(&values[PLACEHOLDER_SOURCE]);
    buffer_free(&out);
}

TEST(languages, are_found_by_the_codes_of_packages) {
    static const char *const expected[][2] = {{"cpp", "c++"},
                                              {"cpp.g++17", "c++17"},
                                              {"cpp.g++", "c++98"},
                                              {"cpp.gcc14-64-msys2-g++23", "c++23"},
                                              {"cpp.gcc11-64-winlibs-g++20", "c++"},
                                              {"c.gcc", "c"},
                                              {"python3", "python"},
                                              {"python.2", "python2"},
                                              {"python.pypy3-64", "pypy"},
                                              {"java11", "java"},
                                              {"javascript", "javascript"},
                                              {"pas.dpr", "delphi"},
                                              {"prolog", "none"}};
    struct languages languages = {0};
    struct error error;
    EXPECT(languages_add_built_in(&languages, &error));
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        const struct language *language = language_named(&languages, expected[i][0]);
        EXPECT_TEXT(language ? language->name.data : "none", expected[i][1]);
    }
    languages_free(&languages);
}

#include "contest/programs/build.h"

#include "harness/test.h"

static void expect_names(const char *source, const char *expected, int line) {
    struct buffer names = {0};
    struct buffer main_class = {0};
    add_java_names(span_of(source), span_of("File"), &names, &main_class);
    buffer_printf(&names, " %s", buffer_text(&main_class));
    test_expect_text(buffer_text(&names), expected, false, __FILE__, line);
    buffer_free(&names);
    buffer_free(&main_class);
}

#define EXPECT_NAMES(source, file_and_main) expect_names(source, file_and_main, __LINE__)

TEST(java_names, the_file_is_named_after_the_public_class) {
    EXPECT_NAMES("public class A { public static void main(String[] a) {} }", "A A");
    EXPECT_NAMES("class B { public class C {} } final public class A<T> { static void main() {} }",
                 "A A");
    EXPECT_NAMES("public record Point(int x) {} class B { static void main() {} }", "Point B");
    EXPECT_NAMES("class Solution { static public void\nmain(String... a) {} }", "Main Solution");
}

TEST(java_names, the_main_class_has_its_full_name) {
    EXPECT_NAMES("package a . b;\nimport x.y; public class A { void main() {} }", "A a.b.A");
    EXPECT_NAMES("public class A { enum E {} static class B { void main() {} } }", "A A$B");
    EXPECT_NAMES("class Test { void main() {} } public class A { void main() {} }", "A A");
    EXPECT_NAMES("class A { Object c = A.class; int record; { } void main() {} }", "Main A");
}

TEST(java_names, comments_and_literals_are_passed_over) {
    EXPECT_NAMES("// public class X {\n/* package y; */ class A { char c = '}', q = '\\'';"
                 "String s = \"\\\"}\", t = \"\"\"\n \" } \"\"\"; void main() {} }",
                 "Main A");
}

TEST(java_names, a_source_that_is_cut_anywhere_gets_some_name) {
    static const char source[] =
        "package p; /* c */ public class A { char c = '\\\\'; void main() {} }}}";
    for (size_t size = 0; size < sizeof source; size++) {
        struct buffer file_class = {0};
        struct buffer main_class = {0};
        add_java_names((struct span){source, size}, span_of("File"), &file_class, &main_class);
        const char *name = buffer_text(&file_class);
        EXPECT(strcmp(name, "A") == 0 || strcmp(name, "Main") == 0);
        EXPECT(main_class.size > 0);
        buffer_free(&file_class);
        buffer_free(&main_class);
    }
}

TEST(java_names, kotlin_names_a_class_after_the_file_and_its_package) {
    static const char *const expected[][3] = {
        {"fun main() {}", "main", "MainKt"},
        {"// package no\npackage a.b\nimport c.d", "my-2", "a.b.My_2Kt"},
        {"", "2", "_2Kt"}};
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        struct buffer name = {0};
        add_kotlin_main(span_of(expected[i][0]), span_of(expected[i][1]), &name);
        EXPECT_TEXT(buffer_text(&name), expected[i][2]);
        buffer_free(&name);
    }
}

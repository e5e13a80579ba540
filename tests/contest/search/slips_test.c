#include "contest/search/mutants/slips.h"

#include "harness/test.h"
#include "support/base/random.h"

static struct source_code code_of(enum dialect dialect, const char *text) {
    struct source_code code = {.dialect = dialect};
    buffer_puts(&code.text, text);
    buffer_text(&code.text);
    source_code_split(&code);
    return code;
}

/* `expected` has the source of each mutant, and " | " between them. */
static void expect_mutants(enum dialect dialect, const char *text, const char *expected) {
    AUTO_FREE(source_code) code = code_of(dialect, text);
    AUTO_FREE(buffer) slips = {0};
    AUTO_FREE(buffer) found = {0};
    find_slips(&code, &slips);
    for (size_t i = 0; i < BUFFER_COUNT(&slips, struct slip); i++) {
        buffer_puts(&found, i > 0 ? " | " : "");
        add_with_slip(&code, &slips, &BUFFER_ITEMS(&slips, struct slip)[i], &found);
    }
    EXPECT_TEXT(buffer_text(&found), expected);
}

TEST(slips, move_a_comparison_by_one) {
    expect_mutants(C_OR_CPP, "c <= 'z'", "c < 'z'");
    expect_mutants(JAVA, "a>b", "a>=b");
    expect_mutants(PYTHON, "a < b >= c", "a <= b >= c | a < b > c");
    expect_mutants(PYTHON, "range(a, f(n))", "range(a, f(n) - 1)");
}

TEST(slips, leave_templates_shifts_and_arrows_alone) {
    expect_mutants(C_OR_CPP, "map<int, vector<int>> m; cin >> p->a; cout << a;", "");
    expect_mutants(JAVA, "List<int[]> a = new ArrayList<>();", "");
    expect_mutants(C_OR_CPP, "f(a < b); g(c > d);", "f(a <= b); g(c > d); | f(a < b); g(c >= d);");
}

TEST(slips, leave_comments_and_strings_alone) {
    expect_mutants(C_OR_CPP,
                   "// a < 1 \\\n b < 2\n/* 3 */ f(\"\\\" < 4\", '<', R\"x(\" )\" < 5)x\")", "");
    expect_mutants(JAVA, "s = \"\"\"\n \" 1 < 2 \"\"\"; // 3", "");
    expect_mutants(PYTHON, "# 1\nf('''\n' 2''', \"3\", f'{a < 4}')", "");
    expect_mutants(PYTHON, "a // b # <", "a / b # <");
    expect_mutants(C_OR_CPP, "f(\"1 < 2", "");
}

TEST(slips, leave_lines_alone_that_have_no_say) {
    expect_mutants(C_OR_CPP, "#include <a.h>\n#define UNUSED 5\ntypedef long t;\nassert(n < 9);",
                   "");
    expect_mutants(C_OR_CPP, "{ f(); return 0; }", "");
    expect_mutants(C_OR_CPP, "#define N 9\nN", "#define N 10\nN | #define N 8\nN");
}

TEST(slips, narrow_a_type_in_one_place_or_in_all) {
    expect_mutants(C_OR_CPP, "long long a; long b;",
                   "int a; long b; | long long a; int b; | int a; int b;");
    expect_mutants(JAVA, "long a = nextLong()",
                   "int a = nextLong() | long a = nextInt() | int a = nextInt()");
    expect_mutants(C_OR_CPP, "1LL * a", "1 * a | 2LL * a | 0LL * a");
    expect_mutants(C_OR_CPP, "double x;", "float x;");
}

TEST(slips, change_sizes_infinities_and_tolerances) {
    expect_mutants(C_OR_CPP, "int a[1000];", "int a[500]; | int a[999];");
    expect_mutants(C_OR_CPP, "x(1e18)", "x(1000000000.0)");
    expect_mutants(PYTHON, "x(1e-9)", "x(0) | x(0.01)");
    expect_mutants(C_OR_CPP, "x(0x3f, 1'000'000)", "");
}

TEST(slips, drop_a_special_case_or_a_sign) {
    expect_mutants(C_OR_CPP, "if (f(a) || b) g();", "if (0) g(); | if (f(a) ) g();");
    expect_mutants(JAVA, "if (a) Math.abs(b);", "if (false) Math.abs(b); | if (a) (b);");
    expect_mutants(PYTHON, "if a[:b]: x = y if z else w", "if False: x = y if z else w");
    expect_mutants(C_OR_CPP, "a * b % m", "a * b ");
}

TEST(slips, drop_a_reset_but_no_declaration) {
    expect_mutants(C_OR_CPP, "{ v[i].clear(); memset(a, b, c); s = t; }",
                   "{ ; memset(a, b, c); s = t; } | { v[i].clear(); ; s = t; }");
    expect_mutants(C_OR_CPP, "{ int s = 0; }", "{ int s = 1; }");
    expect_mutants(PYTHON, "s = []\nwhile a:\n  s = []\n", "s = []\nwhile a:\n  pass\n");
}

TEST(slips, have_their_place_in_a_file_from_windows) {
    AUTO_FREE(source_code) code = code_of(C_OR_CPP, "\xEF\xBB\xBF/*\r\n*/\r\n  a < b");
    AUTO_FREE(buffer) slips = {0};
    find_slips(&code, &slips);
    if (EXPECT_EQUAL(BUFFER_COUNT(&slips, struct slip), 1)) {
        EXPECT_EQUAL(BUFFER_ITEMS(&slips, struct slip)->line, 3);
        EXPECT_EQUAL(BUFFER_ITEMS(&slips, struct slip)->column, 5);
    }
}

TEST(slips, any_mix_of_tokens_is_taken) {
    static const char *const parts[] = {
        "if", "(",  ")",    "<",  ">>",    ">",     "\n", " ",       ";",  "=",
        "0",  "1e", "long", "\"", "'",     "%",     "#",  "{",       "}",  "&&",
        ":",  "R",  ".",    "a",  "range", "clear", "/*", "typedef", "\\", "define"};
    for (uint64_t seed = 0; seed < 3000; seed++) {
        struct random random = random_sequence(1, seed);
        AUTO_FREE(buffer) text = {0};
        AUTO_FREE(buffer) slips = {0};
        for (unsigned left = random_below(&random, 14); left > 0; left--)
            buffer_puts(&text, parts[random_below(&random, COUNT_OF(parts))]);
        AUTO_FREE(source_code) code = code_of(1 << seed % 3, buffer_text(&text));
        find_slips(&code, &slips);
        for (size_t i = 0; i < BUFFER_COUNT(&slips, struct slip); i++) {
            const struct slip *slip = &BUFFER_ITEMS(&slips, struct slip)[i];
            AUTO_FREE(buffer) mutant = {0};
            add_with_slip(&code, &slips, slip, &mutant);
            EXPECT(slip->is_everywhere ||
                   mutant.size == text.size - slip->from.size + strlen(slip->to));
        }
    }
}

TEST(constants, are_the_numbers_above_one_and_the_characters) {
    AUTO_FREE(source_code) code = code_of(C_OR_CPP, "f(0, 1, 613LL, 1e5, 'z', \"word\") // 7");
    AUTO_FREE(buffer) found = {0};
    add_constants(&code, &found);
    EXPECT_TEXT(buffer_text(&found), "613 100000 'z ");
}

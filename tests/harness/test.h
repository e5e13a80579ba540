/* Tests are C. Each registers itself here, and shim.cc hands them to GoogleTest. */
#ifndef HARNESS_TEST_H
#define HARNESS_TEST_H

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

struct test_entry {
    const char *suite;
    const char *name;
    const char *file;
    int line;
    void (*run)(void);
    struct test_entry *next;
};

void test_register(struct test_entry *entry);

/* Each reports a failure unless it holds, and returns whether it does. */
bool test_expect(bool holds, const char *text, const char *file, int line);
bool test_expect_equal(long long found, long long expected, const char *text, const char *file,
                       int line);
bool test_expect_text(const char *found, const char *expected, bool is_part, const char *file,
                      int line);

/* A test that cannot do its work here calls this before it returns, so that it does not pass. */
void test_skip(const char *reason);

#ifdef __cplusplus
}
#else

#define TEST(suite, name)                                                                          \
    static void suite##_##name(void);                                                              \
    __attribute__((constructor)) static void register_##suite##_##name(void) {                     \
        static struct test_entry entry = {#suite, #name, __FILE__, __LINE__, suite##_##name, 0};   \
        test_register(&entry);                                                                     \
    }                                                                                              \
    static void suite##_##name(void)

#define EXPECT(condition) test_expect(condition, #condition, __FILE__, __LINE__)
#define EXPECT_EQUAL(found, expected)                                                              \
    test_expect_equal((long long)(found), (long long)(expected), #found, __FILE__, __LINE__)
#define EXPECT_TEXT(found, expected) test_expect_text(found, expected, false, __FILE__, __LINE__)
#define EXPECT_PART(found, part) test_expect_text(found, part, true, __FILE__, __LINE__)

#endif
#endif

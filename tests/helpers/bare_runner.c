/* Runs unit tests without GoogleTest, for a cross build that has only a C compiler. */
#include <stdio.h>
#include <string.h>

#include "harness/test.h"

static struct test_entry *entries;
static int failures;

void test_register(struct test_entry *entry) {
    entry->next = entries;
    entries = entry;
}

bool test_expect(bool holds, const char *text, const char *file, int line) {
    if (!holds)
        printf("%s:%d: %s\n", file, line, text);
    failures += !holds;
    return holds;
}

bool test_expect_equal(long long found, long long expected, const char *text, const char *file,
                       int line) {
    return test_expect(found == expected, text, file, line);
}

bool test_expect_text(const char *found, const char *expected, bool is_part, const char *file,
                      int line) {
    return test_expect(is_part ? strstr(found, expected) != NULL : strcmp(found, expected) == 0,
                       found, file, line);
}

void test_skip(const char *reason) {
    test_expect(false, reason, __FILE__, __LINE__);
}

int main(void) {
    for (const struct test_entry *entry = entries; entry; entry = entry->next) {
        printf("%s.%s\n", entry->suite, entry->name);
        entry->run();
    }
    return !entries || failures > 0;
}

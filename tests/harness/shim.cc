#include <cstdio>
#include <cstring>

#include <gtest/gtest.h>

#include "harness/test.h"

namespace {

test_entry *entries;

class CTest : public testing::Test {
  public:
    explicit CTest(void (*run)()) : run_(run) {
    }
    void TestBody() override {
        run_();
    }

  private:
    void (*run_)();
};

} // namespace

void test_register(test_entry *entry) {
    entry->next = entries;
    entries = entry;
}

bool test_expect(bool holds, const char *text, const char *file, int line) {
    if (!holds)
        ADD_FAILURE_AT(file, line) << "expected " << text;
    return holds;
}

bool test_expect_equal(long long found, long long expected, const char *text, const char *file,
                       int line) {
    if (found != expected)
        ADD_FAILURE_AT(file, line) << text << " is " << found << ", expected " << expected;
    return found == expected;
}

bool test_expect_text(const char *found, const char *expected, bool is_part, const char *file,
                      int line) {
    bool holds =
        is_part ? std::strstr(found, expected) != nullptr : std::strcmp(found, expected) == 0;
    if (!holds)
        ADD_FAILURE_AT(file, line) << "found:\n"
                                   << found << "\nexpected" << (is_part ? " in it" : "") << ":\n"
                                   << expected;
    return holds;
}

int main(int argc, char **argv) {
    testing::InitGoogleTest(&argc, argv);
    for (const test_entry *entry = entries; entry != nullptr; entry = entry->next)
        testing::RegisterTest(entry->suite, entry->name, nullptr, nullptr, entry->file, entry->line,
                              [entry]() -> testing::Test * { return new CTest(entry->run); });
    int status = RUN_ALL_TESTS();
    const testing::UnitTest &tests = *testing::UnitTest::GetInstance();
    std::printf("unit: %d passed, %d failed\n", tests.successful_test_count(),
                tests.failed_test_count());
    return tests.test_to_run_count() > 0 ? status : 1;
}

#include <cstdio>
#include <cstring>

#include <gtest/gtest.h>

#include "harness/test.h"

namespace {

constexpr int SKIPPED = 77; // as tests/run.sh knows it

test_entry *entries;
const char *skip_reason;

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

void test_skip(const char *reason) {
    skip_reason = reason;
}

int main(int argc, char **argv) {
    testing::InitGoogleTest(&argc, argv);
    for (const test_entry *entry = entries; entry != nullptr; entry = entry->next)
        testing::RegisterTest(entry->suite, entry->name, nullptr, nullptr, entry->file, entry->line,
                              [entry]() -> testing::Test * { return new CTest(entry->run); });
    if (RUN_ALL_TESTS() != 0 || testing::UnitTest::GetInstance()->test_to_run_count() == 0)
        return 1;
    if (skip_reason != nullptr)
        std::printf("%s\n", skip_reason);
    return skip_reason != nullptr ? SKIPPED : 0;
}

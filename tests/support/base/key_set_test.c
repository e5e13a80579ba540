#include "support/base/key_set.h"

#include "harness/test.h"
#include "support/base/hash.h"

#define LARGEST_VALUE ((UINT64_C(1) << KEY_VALUE_BITS) - 1)

/* Each key gets its own value, and must keep it however the table has grown since. */
static void expect_kept(const uint64_t *keys, size_t count) {
    struct key_set set = {0};
    uint64_t old_value = 0;
    for (size_t i = 0; i < count; i++) {
        EXPECT_EQUAL(key_set_get(&set, keys[i]), 0);
        old_value = key_set_add(&set, keys[i], LARGEST_VALUE - i);
        EXPECT(old_value == 0);
    }
    for (size_t i = 0; i < count; i++) {
        old_value = key_set_add(&set, keys[i], 1);
        EXPECT_EQUAL(old_value, LARGEST_VALUE - i);
        EXPECT_EQUAL(key_set_get(&set, keys[i]), LARGEST_VALUE - i);
        key_set_put(&set, keys[i], (uint64_t)(i % 255 + 1) << 32);
        EXPECT_EQUAL(key_set_get(&set, keys[i]) >> 32, i % 255 + 1);
    }
    EXPECT_EQUAL(set.count, count);
    key_set_free(&set);
}

TEST(key_set, keeps_every_key_as_it_grows) {
    static uint64_t keys[50000];
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        keys[i] = i;
    expect_kept(keys, COUNT_OF(keys));
}

TEST(key_set, keeps_keys_that_crowd_at_either_end_of_the_table) {
    static uint64_t keys[2000];
    for (uint64_t top_byte = 0; top_byte <= 0xFF; top_byte += 0xFF) {
        for (uint64_t key = 0, count = 0; count < COUNT_OF(keys); key++)
            if (hash_mix(key) >> 56 == top_byte)
                keys[count++] = key;
        expect_kept(keys, COUNT_OF(keys));
    }
}

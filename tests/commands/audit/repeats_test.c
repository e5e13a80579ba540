#include "commands/audit/audit.h"

#include "harness/test.h"
#include "support/base/random.h"

enum { FILES = 30, CASES = 12, KEYS_A_CLASS = 3 };

static uint64_t keys[FILES][CASES];

/* The first case of `file` that has the key, or else its class; from 1, or 0 for none. */
static struct leak naive_leak(uint32_t file, uint64_t key) {
    for (uint64_t divisor = 1; divisor <= KEYS_A_CLASS; divisor += KEYS_A_CLASS - 1)
        for (size_t i = 0; i < CASES; i++)
            if (keys[file][i] / divisor == key / divisor)
                return (struct leak){file, i + 1, divisor == 1};
    return (struct leak){file, 0, false};
}

static void expect_leaks(const struct repeats *repeats, uint32_t later, uint64_t key) {
    const struct leak *found = BUFFER_ITEMS(&repeats->leaks, struct leak);
    size_t left = BUFFER_COUNT(&repeats->leaks, struct leak);
    for (uint32_t file = 0; file < later; file++) {
        struct leak leak = naive_leak(file, key);
        if (leak.case_number > 0 && EXPECT(left-- > 0))
            EXPECT(found[left].file == file && found[left].case_number == leak.case_number &&
                   found[left].is_same == leak.is_same);
    }
    EXPECT_EQUAL(left, 0);
}

static struct overlap naive_overlap(uint32_t earlier, uint32_t later) {
    struct overlap overlap = {earlier, later, 0, 0};
    for (size_t i = 0; i < CASES; i++) {
        struct leak leak = naive_leak(earlier, keys[later][i]);
        *(leak.is_same ? &overlap.same : &overlap.symmetric) += leak.case_number > 0;
    }
    return overlap;
}

static void expect_overlaps(const struct repeats *repeats) {
    const struct overlap *listed = BUFFER_ITEMS(&repeats->counts.overlaps, struct overlap);
    size_t count = BUFFER_COUNT(&repeats->counts.overlaps, struct overlap);
    uint64_t least = CASES;
    for (size_t i = 0; i < count; i++) {
        struct overlap naive = naive_overlap(listed[i].earlier, listed[i].later);
        EXPECT(listed[i].same == naive.same && listed[i].symmetric == naive.symmetric);
        EXPECT(naive.same + naive.symmetric <= least);
        least = naive.same + naive.symmetric;
    }
    size_t pairs = 0;
    size_t larger_pairs = 0;
    for (uint32_t later = 0; later < FILES; later++)
        for (uint32_t earlier = 0; earlier < later; earlier++) {
            struct overlap naive = naive_overlap(earlier, later);
            pairs += naive.same + naive.symmetric > 0;
            larger_pairs += naive.same + naive.symmetric > least;
        }
    EXPECT_EQUAL(repeats->counts.overlap_count, pairs);
    EXPECT_EQUAL(count, smaller(pairs, MOST_OVERLAPS));
    EXPECT(larger_pairs < count &&
           listed[larger_pairs].same + listed[larger_pairs].symmetric == least);
}

TEST(repeats, agree_with_comparing_every_pair_of_cases) {
    for (uint64_t seed = 0; seed < 20; seed++) {
        struct random random = {seed};
        struct repeats repeats = {.keeps_case_numbers = seed % 2};
        struct error error;
        for (uint32_t file = 0; file < FILES; file++)
            for (size_t i = 0; i < CASES; i++) {
                uint64_t key = keys[file][i] = random_below(&random, 20 + 15 * seed * seed);
                EXPECT(repeats_add(
                    &repeats, &(struct keyed_case){file, i + 1, key, key / KEYS_A_CLASS}, &error));
                if (repeats.keeps_case_numbers)
                    expect_leaks(&repeats, file, key);
            }
        repeats_finish(&repeats);
        EXPECT(!repeats.counts.is_undercounted);
        expect_overlaps(&repeats);
        repeats_free(&repeats);
    }
}

TEST(repeats, say_when_a_case_is_in_too_many_files_to_count_every_pair) {
    struct repeats repeats = {0};
    struct error error;
    for (uint32_t file = 0; file < 3 * MOST_FILES_A_CASE; file++) {
        EXPECT(repeats_add(&repeats, &(struct keyed_case){file, 1, 7, 7}, &error));
        EXPECT_EQUAL(repeats.counts.is_undercounted, file >= MOST_FILES_A_CASE);
    }
    EXPECT_EQUAL(repeats.counts.leaked_same, 3 * MOST_FILES_A_CASE - 1);
    EXPECT_EQUAL(repeats.counts.shared, 1);
    repeats_free(&repeats);
}

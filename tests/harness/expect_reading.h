#ifndef HARNESS_EXPECT_READING_H
#define HARNESS_EXPECT_READING_H

#include "harness/reading.h"
#include "harness/test.h"

/* The transcript must be `expected` for reads of one byte, of a few, and of everything. */
void expect_reading(struct span bytes, struct reading reading, const char *expected,
                    const char *file, int line);

#define EXPECT_READING(literal, expected, ...)                                                     \
    expect_reading(BYTES(literal), (struct reading){.step = 0, __VA_ARGS__}, expected, __FILE__,   \
                   __LINE__)
#define EXPECT_READ(literal, expected) EXPECT_READING(literal, expected, .is_exact = false)
#define EXPECT_EXACT(literal, expected) EXPECT_READING(literal, expected, .is_exact = true)

#endif

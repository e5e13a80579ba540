/* Tests 16 bytes at once, for the fast paths. In a mask, bit i stands for byte i. */
#ifndef SUPPORT_TEXT_BYTE_MASKS_H
#define SUPPORT_TEXT_BYTE_MASKS_H

#include "support/base/span.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

/* For the steps of a hot loop, and for a loop that is compiled once for each of a few constants. */
#define ALWAYS_INLINE __attribute__((always_inline)) static inline

enum { BLOCK_SIZE = 16 };
typedef uint8_t byte_block __attribute__((vector_size(BLOCK_SIZE)));

/* The result of comparing a block: each byte is 0 or -1. */
typedef signed char byte_tests __attribute__((vector_size(BLOCK_SIZE)));

static inline byte_block block_at(const char *text) {
    byte_block block;
    memcpy(&block, text, sizeof block);
    return block;
}

static inline uint64_t mask_of(byte_tests tests) {
#ifdef __SSE2__
    return (uint32_t)_mm_movemask_epi8((__m128i)tests);
#else
    /* Gives each byte its own bit, and adds up the bytes of each half by a multiplication. */
    const byte_block bits = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
    const uint64_t ones = UINT64_MAX / 0xFF;
    byte_block chosen = (byte_block)tests & bits;
    uint64_t halves[2];
    memcpy(halves, &chosen, sizeof halves);
    return halves[0] * ones >> 56 | halves[1] * ones >> 56 << 8;
#endif
}

/* The places of the lowest and the highest bit of a mask that is not 0. */
static inline size_t first_in(uint64_t mask) {
    return (size_t)__builtin_ctzll(mask);
}

static inline size_t last_in(uint64_t mask) {
    return 63 - (size_t)__builtin_clzll(mask);
}

#endif

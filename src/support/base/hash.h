/* Digests, shards and seeds rest on hash_mix() and hash_name(): their values must never change. */
#ifndef SUPPORT_BASE_HASH_H
#define SUPPORT_BASE_HASH_H

#include "support/base/span.h"

/* 2^64 divided by the golden ratio: an odd step that spreads consecutive numbers evenly. */
#define HASH_STEP UINT64_C(0x9E3779B97F4A7C15)

/* The finaliser of SplitMix64. It is one-to-one. */
static inline uint64_t hash_mix(uint64_t value) {
    value = (value ^ value >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    value = (value ^ value >> 27) * UINT64_C(0x94D049BB133111EB);
    return value ^ value >> 31;
}

/* 64-bit FNV-1a, which can be taken piece by piece. */
#define HASH_FOLD_START UINT64_C(0xCBF29CE484222325)
static inline uint64_t hash_fold(uint64_t hash, struct span bytes) {
    for (size_t i = 0; i < bytes.size; i++)
        hash = (hash ^ (uint8_t)bytes.data[i]) * UINT64_C(0x100000001B3);
    return hash;
}

/* The same, mixed so that its low bits are as good as its high ones. */
static inline uint64_t hash_name(struct span name) {
    return hash_mix(hash_fold(HASH_FOLD_START, name));
}

/* Folds bytes into a running hash, a word at a time. It depends on byte order: never store it. */
static inline uint64_t hash_more(uint64_t hash, struct span bytes) {
    uint64_t word;
    for (; bytes.size >= sizeof word; bytes = span_after(bytes, sizeof word)) {
        memcpy(&word, bytes.data, sizeof word);
        hash = hash_mix(hash + word + HASH_STEP);
    }
    word = bytes.size;
    for (size_t i = 0; i < bytes.size; i++)
        word = word << 8 | (uint8_t)bytes.data[i];
    return hash_mix(hash + word + HASH_STEP);
}

/* A file's digest is a sum of these. So batches can be added up separately, yet order counts. */
static inline uint64_t digest_term(uint64_t case_number, uint64_t case_hash) {
    return hash_mix(case_hash + case_number * HASH_STEP);
}

static inline uint64_t digest_of_sum(uint64_t sum) {
    return hash_mix(sum + HASH_STEP);
}

#endif

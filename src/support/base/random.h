/* SplitMix64: the same numbers on every machine. */
#ifndef SUPPORT_BASE_RANDOM_H
#define SUPPORT_BASE_RANDOM_H

#include "support/base/hash.h"

struct random {
    uint64_t state;
};

/* One of many unrelated sequences under a seed, so that work can be split in any way. */
static inline struct random random_sequence(uint64_t seed, uint64_t index) {
    return (struct random){hash_mix(hash_mix(seed + HASH_STEP) + index)};
}

static inline uint64_t random_next(struct random *random) {
    random->state += HASH_STEP;
    return hash_mix(random->state);
}

static inline unsigned random_below(struct random *random, size_t bound) {
    return (unsigned)((random_next(random) >> 32) * bound >> 32);
}

/* From `least` to `most`, both included. */
static inline unsigned random_between(struct random *random, unsigned least, unsigned most) {
    return least + random_below(random, most - least + 1);
}

static inline void random_shuffle(struct random *random, void *bytes, size_t count) {
    uint8_t *items = bytes;
    for (size_t left = count; left > 1; left--) {
        unsigned chosen = random_below(random, left);
        uint8_t item = items[chosen];
        items[chosen] = items[left - 1];
        items[left - 1] = item;
    }
}

#endif

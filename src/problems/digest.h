#ifndef PROBLEMS_DIGEST_H
#define PROBLEMS_DIGEST_H

#include "base/hash.h"

/* A file's digest is a sum of these, so batches can be added up in any split, yet order counts. */
static inline uint64_t digest_term(uint64_t case_number, uint64_t case_hash) {
    return hash_mix(case_hash + case_number * HASH_STEP);
}

#endif

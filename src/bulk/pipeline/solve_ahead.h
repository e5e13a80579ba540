/*
 * The previews of a walk: an input is solved while its tar is listed, and only a hash of its right
 * answers is kept. Like every fast path, this only accepts or declines. If the answers in the tar
 * have another hash, the input is read again and judged as usual.
 */
#ifndef BULK_PIPELINE_SOLVE_AHEAD_H
#define BULK_PIPELINE_SOLVE_AHEAD_H

#include "bulk/pipeline/detect.h"

/* What a preview holds. */
struct solved_input {
    const struct problem *problem;
    uint64_t cases;
    uint64_t seed; /* differs from run to run, so that no wrong answers can be made to fit */
    uint64_t answers_hash;
    uint64_t digest;
    uint64_t bytes_inflated;
    uint64_t parse_ns;
    uint64_t solve_ns;
};

struct solving_detector {
    struct case_detector base;
    enum kernel kernel;
    bool wants_digests;
    uint64_t spent_ns; /* on previews; its user may reset it */
};

/* The `preview` of a solving_detector. It declines all but faultless judge text of a problem whose
 * cases have one answer each. */
bool solve_ahead(struct detector *detector, struct candidate candidate, struct spool *out,
                 struct error *error);

/* Returns a fault unless `answers` holds just the right tokens. */
bool confirm_answers(const struct solved_input *solved, struct reader *answers,
                     struct error *error);

#endif

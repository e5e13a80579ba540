/* Finds how weak the tests of an external package are: which slips they accept, and their gaps. */
#ifndef CONTEST_SEARCH_STRENGTH_H
#define CONTEST_SEARCH_STRENGTH_H

#include "contest/search/mutants/mutants.h"
#include "contest/search/search.h"

struct strength {
    /* The caller sets these, and zeroes the rest. */
    struct contest *contest;
    const struct judged_problem *problem;
    struct rounds rounds; /* their time is for all but the first builds */
    struct loop_progress *progress;
    struct search_report report; /* with its `saved` */
    bool wants_gap_tests;

    const char *why_unmutated; /* these two may be NULL */
    const char *why_unsearched;
    struct mutants mutants;
    size_t by_state[MUTANT_STATES];
    size_t solutions_unmutated; /* for want of time */
    struct gaps gaps;
    struct search_summary summary;
    uint64_t inputs_tried;
    struct new_tests found; /* they break the survivors, and close the gaps */

    /* The rest is private. */
    struct accepted accepted;
    uint64_t start_ns;
};

/* Call strength_free() whatever it returns. */
bool measure_strength(struct strength *strength, struct error *error);
void strength_free(struct strength *strength);

static inline size_t tried_count(const struct strength *strength) {
    const size_t *by_state = strength->by_state;
    return by_state[MUTANT_CAUGHT] + by_state[MUTANT_UNDECIDED] + by_state[MUTANT_SURVIVOR];
}

/* Otherwise the lack of a survivor means nothing at all. */
static inline bool was_audited(const struct strength *strength) {
    return strength->inputs_tried > 0 && tried_count(strength) > 0;
}

static inline bool has_weakness(const struct strength *strength) {
    return strength->by_state[MUTANT_SURVIVOR] + gap_count(&strength->gaps) > 0;
}

/* --- What strength.c shares with survivors.c --- */

/* In hundredths of the time. */
enum {
    LAST_NEW_SOLUTION = 25,
    LAST_NEW_MUTANT = 50,
    LAST_BOUND = 62,
    LAST_ROUND = 97,
    LAST_START = 105,
    MOST_FOR_HANGS = 20,
};

static inline uint64_t time_at(const struct strength *strength, unsigned hundredths) {
    return strength->start_ns + strength->rounds.ns / 100 * hundredths;
}

bool search_survivors(struct strength *self, struct error *error);

#endif

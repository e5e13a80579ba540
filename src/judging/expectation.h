/* The verdicts that the folder of a solution promises, as the ICPC package format defines them. */
#ifndef JUDGING_EXPECTATION_H
#define JUDGING_EXPECTATION_H

#include "cases/outcome.h"

struct expectation {
    const char *folder; /* NULL for a solution in no such folder, which is expected to pass */
    const char *wanted; /* for messages */
    unsigned required;  /* some test gets one of these, unless it is empty */
    unsigned allowed;   /* no test gets any other failure */
};

/* By the innermost folder of `solution` that has one of the format's names. */
struct expectation expectation_for(struct span solution, bool is_icpc_2025);

static inline bool expectation_allows(struct expectation expectation, enum verdict verdict) {
    return !(VERDICT_BIT(verdict) & SOLUTION_FAILURES & ~expectation.allowed);
}

static inline bool expectation_holds(struct expectation expectation, unsigned verdicts) {
    return !(verdicts & SOLUTION_FAILURES & ~expectation.allowed) &&
           (!expectation.required || (verdicts & expectation.required));
}

#endif

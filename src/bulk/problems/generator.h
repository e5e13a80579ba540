/* Makes new cases of a problem, and makes given ones simpler. A seed gives the same bytes
 * everywhere, so never draw random numbers in two arguments of one call: compilers order those
 * differently. */
#ifndef BULK_PROBLEMS_GENERATOR_H
#define BULK_PROBLEMS_GENERATOR_H

#include "bulk/problems/problem.h"
#include "support/base/random.h"

/* When two cases count as alike: if they are equal, equal under symmetry, or have one solution. */
enum likeness { BY_CASE, BY_CLASS, BY_SOLUTION };

struct recipe {
    const struct profile *profile;
    uint64_t seed;
    unsigned clues;   /* 0 unless the user fixed them */
    bool is_distinct; /* the caller drops each case that is like an earlier one */
    enum likeness likeness;
};

/* A case depends only on its recipe and its position, so any thread can make any case. */
struct position {
    uint64_t file; /* both from 0 */
    uint64_t index;
};

/* The number of tests in a whole set, unless the user asks for another. */
enum { TESTS_IN_SET = 20 };

struct profile {
    const char *name;
    void (*make)(const struct recipe *recipe, struct position position, void *one);

    /* Only for the profile that makes a whole set of tests. It makes one legal input and returns
     * its number of cases; `cases` has room for the largest. Test 0 is the sample, and the first
     * TESTS_IN_SET kill every mutant and leave no gap. `make` replaces cases that are dropped. */
    size_t (*make_test)(uint64_t seed, uint64_t number, void *cases);

    /* Only for a profile with so few cases that they can be listed. Starting from a `*cursor` of 0,
     * it makes a case like each of them, in an order set by the seed, and then returns false. */
    bool (*list_next)(const struct recipe *recipe, uint64_t *cursor, void *one);

    /* Whether so few files and cases come out nearly the same for every seed. May be NULL. */
    bool (*hardly_varies)(uint64_t files, uint64_t cases);

    /* Each puzzle has one solution, and a table holds that solution instead of the count. */
    bool has_solutions;
    /* The range of --clues, and the reason for it. Both are 0 if the profile takes no --clues. */
    unsigned fewest_clues;
    unsigned most_clues;
    const char *clues_reason;
};

struct generator {
    const struct profile *profiles; /* the first is the default, and starts with the corner cases */
    size_t profile_count;

    /* Equal for cases that are alike. */
    uint64_t (*key)(const void *one, enum likeness likeness);

    /* Writes the rows "puzzle,k,answer", or "puzzle,solution". */
    char *(*write_table)(const void *cases, size_t count, bool has_solutions, char *out);

    /* Each step is one way to simplify a case. It sets `simpler` to a legal case, which may equal
     * `one`. Step 0 gives the simplest case of all. Returns false if there is no such step. */
    bool (*simplify)(const void *one, size_t step, void *simpler);

    /* Makes one legal input of a kind that breaks subtle mistakes and is rare in the profiles, and
     * returns its number of cases. Only searches use it, so its bytes may change. May be NULL. */
    size_t (*make_hard_input)(struct random *random, void *cases);
};

static inline bool need_generator(const struct problem *problem, struct error *error) {
    return problem->generator ||
           FATAL(error, "%s has no generator, so no case of it can be made", problem->name);
}

static inline struct random random_at(const struct recipe *recipe, struct position position) {
    return random_sequence(random_sequence(recipe->seed, position.file).state, position.index);
}

/* The functions below leave their cases unsolved. */

/* Makes `count` consecutive cases. */
void generate(const struct problem *problem, const struct recipe *recipe, struct position first,
              void *cases, size_t count);

/* Each makes one legal input and returns its number of cases; `cases` has room for the largest.
 * The input depends only on the arguments. A test is one of a whole set, or of the default profile
 * if the problem has no such set. A round is one try in a search for an input that breaks a
 * program. */
size_t generate_test(const struct problem *problem, uint64_t seed, uint64_t number, void *cases);
size_t generate_round(const struct problem *problem, uint64_t seed, uint64_t round, void *cases);

#endif

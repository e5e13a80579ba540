#include "bulk/problems/generator.h"

void generate(const struct problem *problem, const struct recipe *recipe, struct position first,
              void *cases, size_t count) {
    for (size_t i = 0; i < count; i++, first.index++)
        recipe->profile->make(recipe, first, case_at(problem, cases, i));
}

static const struct profile *richest_profile(const struct generator *generator) {
    for (size_t i = 0; i < generator->profile_count; i++)
        if (generator->profiles[i].make_test)
            return &generator->profiles[i];
    return generator->profiles;
}

static size_t generate_input(const struct problem *problem, const struct profile *profile,
                             uint64_t seed, uint64_t file, size_t wanted, void *cases) {
    size_t count = smaller(wanted, problem->most_cases);
    generate(problem, &(struct recipe){.profile = profile, .seed = seed},
             (struct position){file, 0}, cases, count);
    return count;
}

size_t generate_test(const struct problem *problem, uint64_t seed, uint64_t number, void *cases) {
    const struct profile *profile = richest_profile(problem->generator);
    return profile->make_test ? profile->make_test(seed, number, cases)
                              : generate_input(problem, profile, seed, number, SIZE_MAX, cases);
}

size_t generate_round(const struct problem *problem, uint64_t seed, uint64_t round, void *cases) {
    /* Small inputs are cheap, and in a large one a mistake can hide behind the case before it. */
    static const enum {
        CORNERS,
        WHOLE_TEST,
        SMALL,
        HARD
    } kinds[] = {CORNERS, WHOLE_TEST, SMALL, SMALL, HARD, WHOLE_TEST, SMALL, HARD};
    /* An odd number of them, so that each comes up in all of the small rounds. */
    static const size_t sizes[] = {1, 2, 1, 3, 10, 1, 2, 30, 1, 300, 1, 5, 1};
    enum { CORNER_CASES = 100 };
    const struct generator *generator = problem->generator;
    unsigned kind = kinds[round % COUNT_OF(kinds)];
    if (kind == CORNERS)
        return generate_input(problem, generator->profiles, seed, round / COUNT_OF(kinds),
                              CORNER_CASES, cases);
    if (kind == WHOLE_TEST)
        return generate_test(problem, seed, round / 4 + 1, cases);
    if (kind == HARD && generator->make_hard_input) {
        struct random random = random_sequence(seed, round);
        return generator->make_hard_input(&random, cases);
    }
    return generate_input(problem, richest_profile(generator), seed, round,
                          sizes[round % COUNT_OF(sizes)], cases);
}
